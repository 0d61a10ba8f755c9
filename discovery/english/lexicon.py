"""What WordNet knows of English words: base forms, classes and derivations."""

import lzma
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files

import msgspec
from msgspec import Struct

WORDS_CACHED = 100_000


class NounClass(StrEnum):
    PERSON = "person"
    GROUP = "group"
    PLACE = "place"
    THING = "thing"
    BODY = "body"
    EVENT = "event"
    TIME = "time"
    QUANTITY = "quantity"
    ABSTRACT = "abstract"


class Noun(Struct, frozen=True, array_like=True, gc=False):
    """Shares are of the noun's uses: as something that happens, and as people."""

    noun_class: NounClass
    event_share: float = 0
    people_share: float = 0
    verb: str | None = None
    uses: int = 0


class Sense(Struct, frozen=True, array_like=True, gc=False):
    synset: int
    share: float
    broader: tuple[int, ...]


class Verb(Struct, frozen=True, array_like=True, gc=False):
    field: str
    senses: tuple[Sense, ...] = ()
    opposites: tuple[str, ...] = ()
    act: str | None = None
    uses: int = 0


class Lexicon(Struct, frozen=True):
    nouns: dict[str, Noun]
    verbs: dict[str, Verb]
    modifiers: frozenset[str]
    noun_forms: dict[str, str]
    verb_forms: dict[str, str]
    places: frozenset[str]
    demonyms: dict[str, str]


# WordNet ranks senses by their use in 1961. These nouns mostly mean something else in the news.
_PRESENT_DAY = {
    NounClass.PERSON: "ceo cfo coo cto mp mla gp boss head star chair exec co-founder co-owner "
    "influencer youtuber teenager youth male female juvenile minor duo pair couple trio rep "
    "forward guard back great legend icon veteran staffer scammer cybercriminal ace national dad "
    "mom mum dead governor people personnel staff other crew family",
    NounClass.GROUP: "group startup start-up authority bank board side force giant chain brand "
    "airline regulator watchdog hospital maker automaker carmaker fintech unit fund studio office "
    "agency franchise outlet publisher nonprofit provider military business venture subsidiary",
    NounClass.THING: "app smartphone website platform model product feature version game phone "
    "malware ransomware botnet vulnerability flaw bug patch update data information record film "
    "movie album book song series",
    NounClass.ABSTRACT: "job role post position share stake price rate point life record title "
    "spot place seat way part number case service",
    NounClass.EVENT: "meeting talks protest rally summit",
}
_NOUN_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"))
_VERB_ENDINGS = (
    ("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""),
)  # fmt: skip
_PARTICLES = ("over", "off", "out", "down", "up", "in")
_ACT_ENDINGS = ("ment", "ing", "ation", "ion", "al")
_SHORTEST_STEM = 4


@cache
def lexicon() -> Lexicon:
    packed = files(__package__).joinpath("lexicon.json.xz").read_bytes()
    words = msgspec.json.decode(lzma.decompress(packed), type=Lexicon)
    for noun_class, nouns in _PRESENT_DAY.items():
        for word in nouns.split():
            known = words.nouns.get(word, Noun(noun_class))
            words.nouns[word] = msgspec.structs.replace(
                known,
                noun_class=noun_class,
                event_share=float(noun_class is NounClass.EVENT),
                people_share=float(noun_class in (NounClass.PERSON, NounClass.GROUP)),
            )
    return words


def _stems(word: str, endings: tuple[tuple[str, str], ...]) -> list[str]:
    return [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]


@lru_cache(WORDS_CACHED)
def singular(plural: str) -> str:
    nouns = lexicon().nouns
    if plural in ("data", "media", "talks") or plural.endswith("ss"):
        return plural
    stems = [lexicon().noun_forms.get(plural, ""), *_stems(plural, _NOUN_ENDINGS), plural]
    known = [stem for stem in stems[:-1] if stem in nouns]
    fallback = plural if plural in nouns else plural.removesuffix("s")
    return max(known, key=lambda stem: nouns[stem].uses, default=fallback)


@lru_cache(WORDS_CACHED)
def base_verb(inflected: str) -> str:
    verbs = lexicon().verbs
    if inflected in lexicon().verb_forms:
        return lexicon().verb_forms[inflected]
    known = (stem for stem in _stems(inflected, _VERB_ENDINGS) if stem in verbs)
    return next(known, inflected)


def _regular_verb(lemma: str) -> str | None:
    """WordNet leaves out many regular derivations, such as "sentencing" and "takeover"."""
    stems = [lemma.removesuffix(ending) for ending in _ACT_ENDINGS if lemma.endswith(ending)]
    verbs = [stem + e for stem in stems if len(stem) >= _SHORTEST_STEM for e in ("", "e")]
    verbs += [f"{lemma.removesuffix(p)}_{p}" for p in _PARTICLES if lemma.endswith(p)]
    return next((verb for verb in verbs if verb in lexicon().verbs), None)


@lru_cache(WORDS_CACHED)
def noun(lemma: str) -> Noun | None:
    """Look a noun up, reading an unlisted compound ("airstrike") by its last part."""
    nouns = lexicon().nouns
    entry = nouns.get(lemma)
    if entry and (entry.verb or entry.noun_class is not NounClass.EVENT):
        return entry
    if verb := _regular_verb(lemma):
        return msgspec.structs.replace(entry or Noun(NounClass.EVENT, 1), verb=verb)
    cuts = range(3, len(lemma) - _SHORTEST_STEM + 1)
    last_parts = (nouns[lemma[i:]] for i in cuts if lemma[i:] in nouns and lemma[:i] in nouns)
    return entry or next((msgspec.structs.replace(part, verb=None) for part in last_parts), None)


def noun_class(lemma: str) -> NounClass | None:
    entry = noun(lemma)
    return entry.noun_class if entry else None


def verb_of(lemma: str) -> str | None:
    """The verb that a noun stands for: "acquisition" for acquire."""
    entry = noun(lemma)
    return entry.verb if entry else None


@lru_cache(WORDS_CACHED)
def is_common_word(word: str) -> bool:
    """Whether a lower-case word is a form of some noun, verb, adjective or adverb."""
    words = lexicon()
    return (
        word in words.nouns
        or word in words.modifiers
        or singular(word) in words.nouns
        or word in words.verbs
        or base_verb(word) in words.verbs
    )
