"""The geometry of a table's map. scripts/build_outlines.py makes its outlines."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import ceil, cos, radians, sqrt
from typing import NamedTuple

import msgspec

from storage.browsing.groups import Group, Spot

# The outlines are in tenths of a degree, with south down.
_STEPS_A_DEGREE = 10
_WIDTH_BY_HEIGHT = 2.3
# The outlines are too coarse for a closer look.
_LEAST_HEIGHT = 160
_MARGIN = 1.15
_SHADES = 4
_MOST_DOTS = 300
_ROWS_OF_LARGEST_DOT = 8
# As shares of the map's width.
_SMALLEST_DOT, _LARGEST_DOT = 0.005, 0.016


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "Box") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom


class Outline(NamedTuple):
    path: str
    mainland: Box
    whole: Box


class Land(NamedTuple):
    """`shade` runs from 0, for a country without rows."""

    path: str
    group: Group | None
    shade: int


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    spot: Spot


class Map(NamedTuple):
    """Lands are to be narrowed by `squeeze`, which the view and the dots already are."""

    view: tuple[int, int, int, int]
    squeeze: float
    lands: list[Land]
    dots: list[Dot]
    most: int
    without_country: int
    dots_left_out: int


def draw(by_country: Sequence[Group], spots: Sequence[Spot]) -> Map | None:
    """It shows the part of the world that has rows. A whole country is shaded, and gets no dot."""
    outlines = _outlines()
    groups = {group.key: group for group in by_country if group.key}
    marked = [spot for spot in spots if spot.region or spot.country not in outlines]
    points = [
        (spot.longitude * _STEPS_A_DEGREE, -spot.latitude * _STEPS_A_DEGREE)
        for spot in marked[:_MOST_DOTS]
    ]
    boxes = [own.mainland for code, own in outlines.items() if code in groups]
    boxes += (Box(x, y, x, y) for x, y in points)
    if not boxes:
        return None
    seen, squeeze = _frame(boxes)
    width, most = (seen.right - seen.left) * squeeze, max(g.rows for g in by_country if g.key)
    lands = [
        Land(own.path, group, ceil(_SHADES * sqrt(group.rows / most)) if group else 0)
        for code, own in outlines.items()
        if own.whole.meets(seen)
        for group in [groups.get(code)]
    ]
    dots = [
        Dot(round(x * squeeze, 1), round(y, 1), round(width * _size(spot, marked[0]), 1), spot)
        for (x, y), spot in zip(points, marked, strict=False)
    ]
    view = round(seen.left * squeeze), round(seen.top), round(width), round(seen.bottom - seen.top)
    unplaced = sum(group.rows for group in by_country if not group.key)
    return Map(view, squeeze, lands, dots, most, unplaced, len(marked) - len(dots))


def _size(spot: Spot, largest: Spot) -> float:
    share = sqrt((spot.rows - 1) / max(largest.rows - 1, _ROWS_OF_LARGEST_DOT))
    return _SMALLEST_DOT + (_LARGEST_DOT - _SMALLEST_DOT) * share


def _frame(boxes: Sequence[Box]) -> tuple[Box, float]:
    """What is seen around them, and how much a degree of longitude shrinks in its middle."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    x, y = (min(lefts) + max(rights)) / 2, (min(tops) + max(bottoms)) / 2
    squeeze = round(max(0.5, cos(radians(y / _STEPS_A_DEGREE))), 2)
    across = (max(rights) - min(lefts)) * squeeze / _WIDTH_BY_HEIGHT
    height = _MARGIN * max(max(bottoms) - min(tops), across, _LEAST_HEIGHT)
    width = height * _WIDTH_BY_HEIGHT / squeeze
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2), squeeze


@cache
def _outlines() -> dict[str, Outline]:
    packed = files(__package__).joinpath("outlines.json").read_bytes()
    return msgspec.json.decode(packed, type=dict[str, Outline])
