"""Whether two spellings name the same thing."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Generic, TypeVar

from discovery.english.lexicon import WORDS_CACHED, is_common_word, lexicon, singular
from discovery.english.name_heads import RANKS
from discovery.english.words import (
    COMPANY_SUFFIXES,
    FUNCTION_WORDS,
    GENERATIONS,
    HONORIFICS,
    PREPOSITIONS,
    without_accents,
    word_set,
)
from discovery.entities.shapes import country_of
from discovery.records import Kind

NameWords = tuple[str, ...]
Bearer = TypeVar("Bearer")

_OPENINGS = HONORIFICS | {"the", "fc"}
_SOUNDS = (("y", "i"), ("ou", "u"), ("ph", "f"), ("kh", "h"), ("ı", "i"))
_UNIT_OF = re.compile(r"\b(department|ministry) of (.+)")
_DOUBLED = re.compile(r"([a-z])\1+")
_SHORTEST_CLIPPING = 3
_SHORTEST_MISSPELT = 11
_SPELT_ALIKE = 0.92
_MOST_WORDS_DROPPED = 3
# These are named after something else: "Acme Foundation" is not Acme.
_OFFSHOOTS = word_set(
    "office department police committee commission council board court courthouse foundation fund "
    "trust institute school hospital museum library stadium arena award awards prize act plan "
    "program programme project festival cup championship day academy"
)
_TEAM_ENDINGS = word_set("united city town athletic")
_MOST_NAMESAKES = 50
_TITLES = {"mr": "mr", "mrs": "ms", "ms": "ms", "miss": "ms"}


@lru_cache(WORDS_CACHED)
def name_words(name: str) -> NameWords:
    """A name without accents, case, punctuation, honorifics or company suffixes."""
    words = re.findall(r"\w+", re.sub(r"['’]s\b|[.'’]", "", without_accents(name).casefold()))
    start, end = 0, len(words)
    # The Lady Kites are not the Kites.
    is_team = words[:1] == ["lady"] and singular(words[-1]) != words[-1]
    while start < end - 1 and words[start] in _OPENINGS and not is_team:
        start += 1
    # "Ohio AG" is no firm called Ohio.
    while start < end - 1 and words[end - 1] in COMPANY_SUFFIXES:
        if words[end - 1] == "ag" and " ".join(words[start : end - 1]).title() in lexicon().places:
            break
        end -= 1
    return tuple(word for word in words[start:end] if word != "the") or tuple(words)


def spelling(name: str) -> str:
    return " ".join(name_words(name))


@lru_cache(WORDS_CACHED)
def sound(spelt: str) -> str:
    """The same for two transcriptions of one name, or for one written with and without a space."""
    demonyms = lexicon().demonyms
    words = _UNIT_OF.sub(r"\2 \1", spelt.replace("united states ", "us ")).split()
    letters = " ".join(demonyms.get(w.title(), w) for w in words if w != "and").casefold()
    for written, heard in _SOUNDS:
        letters = letters.replace(written, heard)
    return "".join(w if w in GENERATIONS else _DOUBLED.sub(r"\1", w) for w in letters.split())


def title_of(name: str) -> str:
    """ "mr" or "ms" before a lone surname, where nothing else tells a man from his wife."""
    first, _, rest = name.casefold().replace(".", "").partition(" ")
    return _TITLES.get(first, "") if len(name_words(rest)) == 1 else ""


@lru_cache(WORDS_CACHED)
def acronyms(name: str) -> frozenset[NameWords]:
    words = [word for word in re.findall(r"\w+", name.casefold()) if word != "the"]
    forms = (words, name_words(name), [word for word in words if word not in FUNCTION_WORDS])
    return frozenset(("".join(word[0] for word in form),) for form in forms if len(form) > 1)


def is_acronym(name: str) -> bool:
    return name.isupper() and len(name_words(name)) == 1


def _is_acronym_of(short: str, full: str) -> bool:
    return is_acronym(short) and name_words(short) in acronyms(full)


def are_variants(one: str, other: str) -> bool:
    """An acronym, or any slip in a long name: "Steven Okoro-Lee" for "Steve Okoro-Lee".

    It is for two fillers of one role. Over a whole archive, only names of one `sound` are safe.
    """
    short, full = sorted((one, other), key=len)
    if is_acronym(short):
        return _is_acronym_of(short, full)
    ours, theirs = ("".join(name_words(name)) for name in (one, other))
    if len(ours) < _SHORTEST_MISSPELT or not (ours + theirs).isalpha():
        return ours == theirs
    match = SequenceMatcher(None, ours, theirs)
    return match.quick_ratio() >= _SPELT_ALIKE and match.ratio() >= _SPELT_ALIKE


def abbreviates(short: str, full: str) -> bool:
    """Whether the letters are taken from the full name in order, as in "Opec" or "UNICEF"."""
    letters, spelled = "".join(name_words(short)), "".join(name_words(full))
    remaining = iter(re.sub(r"\W", "", full.casefold()))
    shorter = 1 < len(letters) < len(spelled) and letters[0] == spelled[0]
    return shorter and all(letter in remaining for letter in letters)


def looks_personal(name: str) -> bool:
    """Whether a person could be so called: "Kevon Oduya", but not "City Ventures" or "BP"."""
    words = name.casefold().replace(".", "").split() or [""]
    last = words[-1]
    ordinary = is_common_word(last) and (singular(last) != last or is_common_word(words[0]))
    is_body = last in COMPANY_SUFFIXES | _OFFSHOOTS or "of" in words or name.isupper()
    return not (ordinary or is_body)


def _is_short_for_person(few: NameWords, many: NameWords) -> bool:
    many = many[:-1] if many[-1] in GENERATIONS else many
    remaining = iter(many)
    in_order = all(word in remaining for word in few)
    return in_order and (few[-1] == many[-1] or few == many[: len(few)])


def _is_respelt(few: NameWords, many: NameWords) -> bool:
    """Whether one word is clipped or transcribed otherwise: "Man City", "Chris Okoro"."""
    differing = [pair for pair in zip(few, many, strict=True) if pair[0] != pair[1]]
    if len(few) < 2 or len(differing) != 1:
        return False
    own, other = map(sound, differing[0])
    is_clipped = len(own) >= _SHORTEST_CLIPPING and len(other) - len(own) > 1 and few[0] != many[0]
    return own == other or (is_clipped and other.startswith(own))


def is_short_for(short: str, full: str, kind: Kind) -> bool:
    """Whether one story would use `short` for the thing of this kind that it also calls `full`."""
    few, many = name_words(short), name_words(full)
    if few == many or _is_acronym_of(short, full):
        return True
    if len(few) == len(many):
        return _is_respelt(few, many) and short not in lexicon().places
    if not 0 < len(many) - len(few) <= _MOST_WORDS_DROPPED or not few:
        return False
    if kind is Kind.PERSON:
        return _is_short_for_person(few, many)
    # "Virginia" is not "West Virginia", and only a team goes by the name of its place.
    if short in lexicon().places:
        is_team = many[-1] in _TEAM_ENDINGS or many[-1] not in lexicon().nouns
        return kind is Kind.ORGANIZATION and few == many[:-1] and is_team
    if few == many[: len(few)]:
        rest = many[len(few) :]
        if _OFFSHOOTS.intersection(rest) or rest[-1].isdigit():
            return False
        return len(few) > 1 or kind is Kind.ORGANIZATION or not is_common_word(few[0])
    is_one_phrase = PREPOSITIONS.isdisjoint(many[: -len(few)])
    return few == many[-len(few) :] and kind is not Kind.PLACE and is_one_phrase


def may_be_parent(short: str, full: str) -> bool:
    """As Tom Varga may be of Tom Varga Jr."""
    few, many = name_words(short), name_words(full)
    is_junior = many[-1] in ("jr", "ii", "iii") and many[0] not in RANKS
    return is_junior and len(few) > 1 and few[-1] not in GENERATIONS


class FullNames(Generic[Bearer]):
    """Finds who may bear a name, without comparing it with every other."""

    def __init__(self) -> None:
        self._exact: dict[NameWords, Bearer] = {}
        self._by_word: dict[str, list[tuple[str, Kind, Bearer]]] = defaultdict(list)

    def add(self, name: str, kind: Kind, bearer: Bearer) -> None:
        self._exact.setdefault(name_words(name), bearer)
        for word in {*name_words(name), *(initials for (initials,) in acronyms(name))}:
            self._by_word[word].append((name, kind, bearer))

    def exactly(self, name: str) -> Bearer | None:
        return self._exact.get(name_words(name))

    def longer(self, name: str, kind: Kind) -> list[Bearer]:
        """The bearers of the names that this one may be short for."""
        words = name_words(name)
        near = min(filter(None, (self._by_word[word] for word in words)), key=len, default=[])
        # Ann Lee is not the Ann Lee Band, and Avon County is not Avon County Water.
        keeps_kind = kind in (Kind.PERSON, Kind.PLACE) and len(words) > 1
        # Nor is a country the minister who is called after it.
        is_country = kind is not Kind.PERSON and country_of(name)
        return [
            bearer
            for full, full_kind, bearer in (near if len(near) <= _MOST_NAMESAKES else [])
            if is_short_for(name, full, full_kind) and (full_kind is kind or not keeps_kind)
            if not (is_country and full_kind is Kind.PERSON)
        ]
