"""The places that bear each name. scripts/build_gazetteer.py makes the file.

Its lines are sorted and searched as they are: as objects they would take seconds to load.
"""

import lzma
import re
from bisect import bisect_left
from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files
from math import cos, hypot, inf, radians
from typing import NamedTuple

import msgspec

from discovery.english.words import without_accents

GAZETTEER, COUNTRIES = "gazetteer.tsv.xz", "countries.json"
# Before the abbreviation of a state, which means one only after a comma: "Springfield, Ill."
AFTER_COMMA = ","

_NAMES_CACHED = 50_000
_SIGNPOST_BYTES = 1000
_DEGREES_APART = 0.5
_SHORT_FORMS = {"saint": "st", "mount": "mt", "fort": "ft"}


class Level(StrEnum):
    COUNTRY = "c"
    REGION = "r"
    TOWN = "t"
    # An island, a mountain or a district. A sea or a continent is one with no country.
    AREA = "a"
    # Such as "Kenyan", which is no place but points to one.
    PEOPLE = "p"


class Location(NamedTuple):
    """As much as is known. `region` is the state or province."""

    country: str | None = None
    region: str | None = None
    latitude: float | None = None
    longitude: float | None = None


class Place(NamedTuple):
    """`weight` is about its population, and stands for how often the news means it by its name."""

    level: Level
    weight: float
    location: Location


class Country(NamedTuple):
    name: str
    currency: str
    currency_name: str
    neighbours: tuple[str, ...]


@lru_cache(_NAMES_CACHED)
def spelling(name: str) -> str:
    words = re.findall(r"[^\W_]+", re.sub(r"['’‘ʻ`.]", "", without_accents(name).casefold()))
    return " ".join(_SHORT_FORMS.get(word, word) for word in words if word not in ("the", "and"))


@lru_cache(_NAMES_CACHED)
def places(spelt: str) -> tuple[Place, ...]:
    return tuple(map(_place, _lines_of(spelt.encode() + b"\t")))


@cache
def countries() -> dict[str, Country]:
    """By ISO 3166-1 alpha-2 code."""
    packed = files(__package__).joinpath(COUNTRIES).read_bytes()
    return msgspec.json.decode(packed, type=dict[str, Country])


def distance(one: Location, other: Location) -> float:
    """In degrees of latitude, and infinite without both positions."""
    match (*one[2:], *other[2:]):
        case float(north), float(east), float(other_north), float(other_east):
            return hypot(north - other_north, (east - other_east) * cos(radians(north)))
    return inf


def are_near(one: Location, other: Location) -> bool:
    return distance(one, other) <= _DEGREES_APART


def _place(line: str) -> Place:
    level, weight, country, region, *position = line.split("\t")
    latitude, longitude = (float(each) if each else None for each in position)
    location = Location(country or None, region or None, latitude, longitude)
    return Place(Level(level), float(weight), location)


def _lines_of(start: bytes) -> Iterator[str]:
    """The rest of each line that has this start."""
    text, (lines, offsets) = _text(), _signposts()
    at = bisect_left(lines, start)
    low = text.find(b"\n" + start, offsets[at], offsets[at + 1] + len(start) + 1) + 1
    while text.startswith(start, low):
        end = text.index(b"\n", low)
        yield text[low + len(start) : end].decode()
        low = end + 1


@cache
def _signposts() -> tuple[list[bytes], list[int]]:
    """A line in each thousand bytes; and the offsets of the start, of their breaks, and the end."""
    text = _text()
    breaks = [text.rfind(b"\n", 0, at) for at in range(_SIGNPOST_BYTES, len(text), _SIGNPOST_BYTES)]
    return [text[at + 1 : text.index(b"\n", at + 1)] for at in breaks], [0, *breaks, len(text)]


@cache
def _text() -> bytes:
    return b"\n" + lzma.decompress(files(__package__).joinpath(GAZETTEER).read_bytes())
