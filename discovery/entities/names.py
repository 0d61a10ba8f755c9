"""Whether two spellings name the same thing."""

import re
import unicodedata
from functools import lru_cache

from discovery.english.lexicon import WORDS_CACHED, is_common_word, lexicon
from discovery.english.words import COMPANY_SUFFIXES, FUNCTION_WORDS, HONORIFICS
from discovery.records import Kind

NameWords = tuple[str, ...]

_DROPPED = COMPANY_SUFFIXES | HONORIFICS | {"the"}
_MOST_WORDS_DROPPED = 3
_GENERATIONS = frozenset({"jr", "sr", "ii", "iii", "iv"})


@lru_cache(WORDS_CACHED)
def name_words(name: str) -> NameWords:
    """A name without accents, case, punctuation, honorifics or company suffixes."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = re.findall(r"\w+", re.sub(r"'s\b|[.']", "", plain.casefold()))
    return tuple(word for word in words if word not in _DROPPED) or tuple(words)


@lru_cache(WORDS_CACHED)
def acronyms(name: str) -> frozenset[NameWords]:
    words = [word for word in re.findall(r"\w+", name.casefold()) if word != "the"]
    forms = (words, name_words(name), [word for word in words if word not in FUNCTION_WORDS])
    return frozenset(("".join(word[0] for word in form),) for form in forms if len(form) > 1)


def is_acronym(name: str) -> bool:
    return name.isupper() and len(name_words(name)) == 1


def is_short_for(short: str, full: str, kind: Kind) -> bool:
    """Whether one story would use `short` for the thing of this kind that it also calls `full`."""
    few, many = name_words(short), name_words(full)
    if few == many or (is_acronym(short) and few in acronyms(full)):
        return True
    if not 0 < len(many) - len(few) <= _MOST_WORDS_DROPPED or not few:
        return False
    if kind is Kind.PERSON:
        many = many[:-1] if many[-1] in _GENERATIONS else many
        remaining = iter(many)
        in_order = all(word in remaining for word in few)
        return in_order and (few[-1] == many[-1] or few == many[: len(few)])
    # "Ohio" is not "Ohio Supreme Court", nor "Virginia" "West Virginia".
    if short in lexicon().places:
        return kind is not Kind.PLACE and few == many[:-1] and not _is_institution(many[-1])
    if few == many[: len(few)]:
        return kind is not Kind.PLACE or len(few) > 1 or not is_common_word(few[0])
    return few == many[-len(few) :] and kind is not Kind.PLACE and "of" not in many


def _is_institution(word: str) -> bool:
    """Of "Ohio Court" and "Ohio Bobcats", only a team goes by the name of its place."""
    return word in lexicon().nouns and word not in ("united", "city", "town", "athletic")
