"""What a name's own words say of the kind of thing that it names."""

import re
from functools import lru_cache

from discovery.english import name_heads as heads
from discovery.english.lexicon import (
    WORDS_CACHED,
    NounClass,
    is_common_word,
    noun_class,
    singular,
    verb_of,
)
from discovery.english.words import COMPANY_SUFFIXES, GENERATIONS
from discovery.places import gazetteer
from discovery.places.gazetteer import Level
from discovery.records import Kind

# Nearly every word is the name of some village.
_KNOWN_TOWN = 15_000
_MOST_WORDS_OF_PLACE = 3
_AFTER_THE_HEAD = re.compile(r" (?:of|for|on|at|in|against) .*|(?: \d+)+$")
_HEADS = {
    **dict.fromkeys(heads.BODIES, Kind.ORGANIZATION),
    **dict.fromkeys(heads.PLACES, Kind.PLACE),
    **dict.fromkeys(heads.THINGS, Kind.THING),
}


@lru_cache(WORDS_CACHED)
def country_of(name: str, level: Level = Level.COUNTRY) -> str | None:
    """One name for "UK" and "Britain", and at the level of peoples for "British"."""
    found = gazetteer.places(gazetteer.spelling(name))
    codes = {place.location.country for place in found if place.level is level}
    code = codes.pop() if len(codes) == 1 else None
    return gazetteer.countries()[code].name if code and name != "Us" else None


@lru_cache(WORDS_CACHED)
def is_known_place(name: str, least: float = _KNOWN_TOWN) -> bool:
    found = gazetteer.places(gazetteer.spelling(name))
    return any(each.weight >= least and each.level is not Level.PEOPLE for each in found)


def is_town(spelt: str) -> bool:
    """Whether only the story can tell a place from its team: "leeds", "leeds city"."""
    return is_known_place(spelt) or is_known_place(re.sub(r" (?:city|town)$", "", spelt))


def after_place(spelt: str) -> tuple[str, str]:
    """The place that a name begins with, if it does, and the rest."""
    words = spelt.split()
    for count in range(min(len(words) - 1, _MOST_WORDS_OF_PLACE), 0, -1):
        place = " ".join(words[:count])
        if is_known_place(place) or country_of(place, Level.PEOPLE):
            return place, " ".join(words[count:])
    return "", spelt


def is_office(name: str) -> bool:
    """ "Pope" and "Kenyan President" name whoever holds the office, but "Don King" does not."""
    *before, last = name.split() or [""]
    if not before:
        return last.lower() in heads.RANKS | heads.OFFICES
    return last.lower() in heads.OFFICES and all(
        is_common_word(word.lower()) or gazetteer.places(gazetteer.spelling(word))
        for word in before
    )


def is_team(words: list[str]) -> bool:
    """A town and then a plural: "Avon Red Kites"."""
    last = words[-1]
    is_plural = last.endswith("ers") or (is_common_word(last) and singular(last) != last)
    return is_plural and is_known_place(after_place(" ".join(words))[0])


@lru_cache(WORDS_CACHED)
def kind_by_shape(name: str, may_be_person: bool) -> Kind | None:
    """None where the words leave it open. `may_be_person` spares Ann Street and Austin Banks."""
    whole = " ".join(re.findall(r"[\w-]+", name.casefold().replace(".", "")))
    words = _AFTER_THE_HEAD.sub("", whole).split()
    if len(words) < 2 and words == whole.split():
        return None
    if whole.split()[-1] in COMPANY_SUFFIXES or words[0] == "fc":
        return Kind.ORGANIZATION
    if is_known_place(name) and not may_be_person:
        return Kind.PLACE
    if words[-1] in GENERATIONS and (may_be_person or words[-1] in ("jr", "sr")):
        return Kind.PERSON
    kind = _HEADS.get(words[-1])
    if may_be_person:
        return None if words[-1] in heads.SURNAMES else kind
    if kind or is_team(words):
        return kind or Kind.ORGANIZATION
    if words[0] in heads.BEFORE_A_PLACE and len(words) == 2:
        return Kind.PLACE
    is_happening = noun_class(words[0]) is NounClass.EVENT and words[0] not in _HEADS
    return Kind.THING if is_happening and _is_given_a_name(words) else None


def _is_given_a_name(words: list[str]) -> bool:
    """As a storm is. "Chase Okoro" is somebody, for "chase" is mostly a verb."""
    return len(words) == 2 and not is_common_word(words[1]) and verb_of(words[0]) is None
