"""Which of the places that bear a name is meant, if that is clear."""

import re
from collections.abc import Sequence
from math import fsum

from discovery.english.lexicon import is_common_word
from discovery.english.words import word_set
from discovery.places.gazetteer import Level, Location, are_near, countries, spelling
from discovery.places.mentions import Mention, lies_in, mentions
from discovery.places.setting import Area, Setting, shares

NOWHERE = Location()

_SURE = 0.8
# How sure the story's country must be, to stand for that of a name that the gazetteer lacks.
_SURE_OF_STORY = 0.87
# How likely a story names a place far abroad, over the border, in its country, and in its region.
_ABROAD, _NEXT_DOOR, _AT_HOME, _NEARBY = 0.003, 0.015, 0.2, 6.0
# The weight of a namesake in the story's country that the gazetteer lacks, such as a suburb,
# and of the chance that "Avon Park" is not near Avon.
_UNLISTED, _NAMED_AFTER = 3_000, 100_000
# A name that only one listed place has is seldom that of an unlisted one.
_IF_UNIQUE = 0.1

_COMPASS = r"(?:(?:north|south)[ -]?)?(?:north|south|east|west)(?:ern)?"
_PART_OF = rf"(?:the )?(?:(?:{_COMPASS}|central|downtown|greater|metro|occupied|rural) )*"
_SORTS = (
    "city|town|village|county|district|state|province|region|prefecture|governorate|oblast|area"
)
_BEFORE = re.compile(rf"{_PART_OF}(?:(?:{_SORTS}) of |co\.? |county )?", re.IGNORECASE)
_AFTER = re.compile(rf"\.?(?: (?:{_SORTS}))?(?:,.*| in .*)?", re.IGNORECASE)
_WITHIN = re.compile(r"(?:, | in | near | of | and )(?:the )?(?:[a-z-]+ )*$")
# These are called after places far away.
_ROADS = word_set("street st road rd avenue ave boulevard blvd drive lane way highway square")


def locate(name: str, setting: Setting, is_place: bool = True) -> Location:
    """Of a building or a street, only the country is given.

    Unless it `is_place` for certain, a name that the gazetteer lacks is left unlocated.
    """
    found = [
        each._replace(places=own)
        for each in mentions(name)
        if (own := tuple(place for place in each.places if place.level is not Level.PEOPLE))
    ]
    wholes = [each for each in found if _is_whole(each, name)]
    if wholes and _BEFORE.fullmatch(name, 0, wholes[0].start):
        first, *others = wholes
        if _AFTER.fullmatch(name, first.end):
            return _with_others(first, others, setting)
    if not is_place or name.islower():
        return NOWHERE
    if wholes[1:] and " and " in name:
        country, *more = {_choose(each, setting, _UNLISTED).country for each in wholes}
        return NOWHERE if more else Location(country)
    if wholes:
        return Location(_with_others(wholes[-1], wholes[:-1], setting).country)
    is_road = not _ROADS.isdisjoint(spelling(name).split())
    if named := [each for each in found if not is_road and not is_common_word(each.spelt)]:
        return Location(_choose(named[0], setting, _NAMED_AFTER).country)
    likely = shares(setting.support())
    return Location(
        next((at for (at, region), p in likely.items() if p > _SURE_OF_STORY and not region), None)
    )


def _is_whole(mention: Mention, name: str) -> bool:
    """Whether it stands for its place, as in "northern Avon" or "a farm near Avon"."""
    before, after = name[: mention.start], name[mention.end :]
    begins = _BEFORE.fullmatch(before) or _WITHIN.search(before) or before.islower()
    return bool(begins and (_AFTER.fullmatch(after) or after.startswith(("'s ", "’s ", " and "))))


def _with_others(mention: Mention, others: Sequence[Mention], setting: Setting) -> Location:
    """Of "Avon, Kenya" the country is known, even if the gazetteer has no Avon there."""
    where = _choose(mention, setting, _UNLISTED)
    if mention.is_pinned or not others:
        return where
    pairs = ((a, b) for other in others for a in mention.places for b in other.places)
    if inside := tuple(dict.fromkeys(part for part, whole in pairs if lies_in(part, whole))):
        return _choose(mention._replace(places=inside, is_pinned=True), setting, 0)
    theirs = {_choose(other, setting, _UNLISTED).country for other in others}
    is_list = any(place.level is Level.COUNTRY for place in mention.places)
    if len(theirs) > 1 or (is_list and theirs != {where.country}):
        return NOWHERE
    return Location(theirs.pop())


def _choose(mention: Mention, setting: Setting, unlisted: float) -> Location:
    bearers = mention.places
    pinned = bearers if mention.is_pinned else setting.pinned(mention.spelt).intersection(bearers)
    likely = shares(setting.support(without=mention.spelt))
    odds = [
        (place.weight * _chance(place.location, likely), place.location)
        for place in bearers
        if place in pinned or not pinned
    ]
    if not pinned:
        if len(bearers) == 1 and not any(map(is_common_word, mention.spelt.split())):
            unlisted *= _IF_UNIQUE
        homes = ((at, share) for (at, region), share in likely.items() if not region)
        odds += ((unlisted * _AT_HOME * share**2, Location(at)) for at, share in homes)
        odds.append((unlisted * _ABROAD, NOWHERE))
    return _clearest(odds)


def _chance(where: Location, likely: dict[Area, float]) -> float:
    nearby = likely.get((where.country, where.region), 0) if where.region else 0
    around = countries()[where.country].neighbours if where.country else ()
    abroad = _ABROAD + _NEXT_DOOR * fsum(likely.get((each, None), 0) for each in around)
    return abroad + _AT_HOME * likely.get((where.country, None), 0) + _NEARBY * nearby


def _clearest(odds: list[tuple[float, Location]]) -> Location:
    """The likeliest, or else its country, if that is sure enough."""
    _, best = max(odds, key=lambda pair: (pair[0], repr(pair[1])))
    needed = _SURE * fsum(weight for weight, _ in odds)
    at_home = [(weight, where) for weight, where in odds if where.country == best.country]
    if (
        fsum(weight for weight, where in at_home if where == best or are_near(where, best))
        >= needed
    ):
        return best
    return Location(best.country) if fsum(weight for weight, _ in at_home) >= needed else NOWHERE
