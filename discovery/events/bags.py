"""Count each article's terms, an occurrence for less the later it comes (3.3)."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np

from discovery.english.words import MONTHS, WEEKDAYS
from discovery.events.arrays import Array, stable_order
from discovery.events.codes import KIND_BITS, KIND_MASK, WordKind, encode
from discovery.events.sketches import Sketch, codes

IN_HEADLINE = -1

_NOT_IN_PROSE = 9999
_BATCH = 1000
_DECAY_WORDS = 150
_HEADLINE_WEIGHT = 2.0
_MENU_WEIGHT = 0.3
# Menus and bylines have fewer than three lower-case words within six words on either side.
_PROSE_REACH, _PROSE_WORDS = 6, 3


class Bags(NamedTuple):
    """One entry for each distinct term of each article, in the order of rows and terms."""

    rows: Array
    terms: Array
    kinds: Array
    counts: Array
    first: Array  # how many words of prose come before the term, or IN_HEADLINE


def bags_of(sketches: Sequence[Sketch], plain: bool) -> Bags:
    """`plain` gives the formula of the thesis, which knows neither headlines nor menus."""
    average_words = max(1, sum(len(codes(sketch.text)) for sketch in sketches) / len(sketches))
    decay = average_words if plain else _DECAY_WORDS
    starts = range(0, len(sketches), _BATCH)
    batches = [_batch(sketches[start : start + _BATCH], start, decay, plain) for start in starts]
    return Bags(*map(np.concatenate, zip(*batches, strict=True)))


def _date_of(weekday: int, published_at: datetime) -> int:
    day = published_at - timedelta((published_at.weekday() - weekday) % len(WEEKDAYS))
    return encode(f"{MONTHS[day.month - 1].title()} {day.day}")


def _with_dates(words: Array, part: Array, sketches: Sequence[Sketch]) -> tuple[Array, Array]:
    """Put its date after each weekday: a first report says "Tuesday", and a follow-up "March 5"."""
    weekdays = {encode(name): number for number, name in enumerate(WEEKDAYS)}
    found = np.flatnonzero(np.isin(words, list(weekdays)) & (part % 2 == 1)).tolist()
    dates = {
        at + 1: _date_of(weekdays[words[at]], published_at)
        for at in found
        if (published_at := sketches[part[at] // 2].published_at)
    }
    after = np.array(list(dates), int)
    return np.insert(words, after, list(dates.values())), np.insert(part, after, part[after - 1])


def _batch(sketches: Sequence[Sketch], first_row: int, decay: float, plain: bool) -> Bags:
    parts = [codes(part) for sketch in sketches for part in (sketch.headline, sketch.text)]
    words = np.concatenate(parts)
    part = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    if not plain:
        words, part = _with_dates(words, part, sketches)
    sizes = np.bincount(part, minlength=len(parts))
    starts, ends = (np.cumsum(sizes) - sizes)[part], np.cumsum(sizes)[part]
    kinds = (words & KIND_MASK).astype(np.int8)
    in_text = part % 2 == 1

    lower = np.r_[0, np.cumsum((kinds == WordKind.FUNCTION) | (kinds == WordKind.LOWER))]
    at = np.arange(len(words))
    after, before = np.minimum(at + _PROSE_REACH + 1, ends), np.maximum(at - _PROSE_REACH, starts)
    in_prose = in_text & ((lower[after] - lower[before] >= _PROSE_WORDS) | plain)
    passed = np.r_[0, np.cumsum(in_prose & (kinds != WordKind.BREAK))]

    content = np.flatnonzero(kinds >= WordKind.LOWER)
    keys = (part[content] // 2) << 32 | words[content] >> KIND_BITS
    order = stable_order(keys)
    content, keys = content[order], keys[order]
    positions = passed[content] - passed[starts[content]]
    where = [in_prose[content], in_text[content]]
    weights = np.select(where, [1, _MENU_WEIGHT], 1 if plain else _HEADLINE_WEIGHT)
    first = np.select(where, [positions, _NOT_IN_PROSE], IN_HEADLINE)
    runs = np.flatnonzero(np.diff(keys, prepend=-1))
    return Bags(
        rows=(keys[runs] >> 32).astype(np.int32) + first_row,
        terms=keys[runs].astype(np.int32),
        kinds=np.maximum.reduceat(kinds[content], runs),
        counts=np.add.reduceat(weights * np.exp(-positions / decay), runs).astype(np.float32),
        first=np.minimum.reduceat(first, runs).astype(np.int16),
    )
