"""Position-weighted TF-IDF vectors, and the names, numbers and dates that go with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from discovery.english.words import WEEKDAYS
from discovery.events.codes import KIND_BITS, KIND_MASK, RARITY_MASK, WordKind, term
from discovery.events.sketches import Sketch, codes

Array = NDArray[Any]

_BATCH = 1000
_DECAY_WORDS = 150
_LEAD_WORDS = 40
_KEPT_WORDS = 50
_OUTSIDE_PROSE = 0.3
_KIND_WEIGHTS = np.array([0, 0, 1, 1, 1.3, 1.5, 1], np.float32)
_LEAD_WEIGHTS = np.array([0, 0, 0, 0, 1, 0.5, 0.5], np.float32)
_TF = 0.6
_MIX = 0.5
_FLOOR = 0.0005
_TITLE = 1.0


@dataclass(frozen=True, slots=True)
class Vectors:
    """Each matrix has a row an article and a column a term."""

    words: csr_array  # of unit length
    wording: csr_array  # the same for words that state no fact
    lead_facts: csr_array  # facts of the headline and first sentence, with weights that sum to 1
    mentions: csr_array  # 1 for all that may be a fact
    weekdays: Array  # a bit for each weekday named
    lead_weekdays: Array


class _Bags(NamedTuple):
    """One entry for each distinct term of each article, in the order of rows and terms."""

    rows: Array
    terms: Array
    kinds: Array
    counts: Array
    first: Array


def _bags(sketches: Sequence[Sketch], first_row: int, decay: float, plain: bool) -> _Bags:
    parts = [part for sketch in sketches for part in (sketch.headline, sketch.text)]
    sizes = np.array([len(part) // 4 for part in parts])
    words = codes(b"".join(parts))
    part = np.repeat(np.arange(len(parts), dtype=np.int32), sizes)
    starts = (np.cumsum(sizes) - sizes)[part]
    kinds = (words & KIND_MASK).astype(np.int8)
    in_text = part % 2 == 1

    # Menus, bylines and tables have hardly any lower-case words around them.
    lower = np.r_[0, np.cumsum((kinds == WordKind.FUNCTION) | (kinds == WordKind.LOWER))]
    at = np.arange(len(words))
    around = lower[np.minimum(at + 7, starts + sizes[part])] - lower[np.maximum(at - 6, starts)]
    prose = (around >= 3) | ~in_text | plain
    passed = np.r_[0, np.cumsum(prose & in_text & (kinds != WordKind.BREAK))]

    kept = np.flatnonzero(kinds >= WordKind.LOWER)
    keys = (part[kept] // 2).astype(np.int64) << 32 | words[kept] >> KIND_BITS
    order = np.argsort(keys, kind="stable")
    kept, keys = kept[order], keys[order]
    positions = passed[kept] - passed[starts[kept]]
    counts = np.exp(-positions / decay) * np.where(prose[kept], np.where(in_text[kept], 1, _TITLE), _OUTSIDE_PROSE)
    runs = np.flatnonzero(np.diff(keys, prepend=-1))
    return _Bags(
        (keys[runs] >> 32).astype(np.int32) + first_row,
        keys[runs].astype(np.int32),
        np.maximum.reduceat(kinds[kept], runs),
        np.add.reduceat(counts, runs).astype(np.float32),
        np.minimum.reduceat(np.where(prose[kept], positions, 9999), runs).astype(np.int16),
    )


def ranks(rows: Array, weights: Array) -> Array:
    """The rank of each weight in its row, 0 for the greatest. Rows ascend; weights are >= 0."""
    # The bits of positive floats sort as the floats do, so one integer sort serves for two keys.
    keys = (rows.astype(np.int64) << 32) - weights.astype(np.float32).view(np.int32)
    sizes = np.bincount(rows)
    result = np.empty(len(rows), np.int32)
    result[np.argsort(keys, kind="stable")] = np.arange(len(rows)) - (np.cumsum(sizes) - sizes)[rows]
    return result


def _rarity(terms: Array, articles_with: Array, articles: int) -> Array:
    """IDF that is sound for two articles and for a million: half of it is from English at large."""
    in_english = np.log1p(10 ** ((terms & RARITY_MASK) / 2) / 200)
    in_corpus = -np.log((articles_with - 1) / (articles + 100) + _FLOOR)
    return in_english ** (1 - _MIX) * np.maximum(in_corpus, 0.1) ** _MIX


def vectorize(sketches: Sequence[Sketch], plain: bool) -> Vectors:
    """Weigh the words of one or more articles. `plain` gives the formula of the thesis."""
    size = len(sketches)
    decay = max(1, sum(len(s.text) for s in sketches) / 4 / size) if plain else _DECAY_WORDS
    batches = [_bags(sketches[i : i + _BATCH], i, decay, plain) for i in range(0, size, _BATCH)]
    rows, terms, kinds, counts, first = map(np.concatenate, zip(*batches, strict=True))
    del batches
    vocabulary, columns, articles_with = np.unique(terms, return_inverse=True, return_counts=True)

    def matrix(values: Array, kept: Array, norm: int = 0) -> csr_array:
        kept = np.flatnonzero(kept & (values > 0))
        values, owners = values[kept], rows[kept]
        if norm:
            values = values / np.bincount(owners, values**norm)[owners] ** (1 / norm)
        starts = np.searchsorted(owners, np.arange(size + 1)).astype(np.int32)
        content = values.astype(np.float32), columns[kept].astype(np.int32), starts
        return csr_array(content, shape=(size, len(vocabulary) + 1))

    if plain:
        weights = counts * np.log(size / articles_with)[columns]
        kept = weights > 0
    else:
        rarity = _rarity(vocabulary, articles_with, size).astype(np.float32)
        weights = counts**_TF * rarity[columns] * _KIND_WEIGHTS[kinds]
        kept = ranks(rows, weights) < _KEPT_WORDS

    weekdays, lead_weekdays = np.zeros((2, size), np.uint8)
    dates = np.flatnonzero(kinds == WordKind.DATE)
    for bit, weekday in enumerate(WEEKDAYS):
        found = dates[terms[dates] == term(weekday)]
        weekdays[rows[found]] |= 1 << bit
        lead_weekdays[rows[found[first[found] < 2 * _LEAD_WORDS]]] |= 1 << bit
    return Vectors(
        words=matrix(weights, kept, norm=2),
        wording=matrix(np.ones_like(weights), (kinds < WordKind.NAME) & (first < 2 * _LEAD_WORDS), norm=2),
        lead_facts=matrix(weights * _LEAD_WEIGHTS[kinds], first < _LEAD_WORDS, norm=1),
        mentions=matrix(np.ones_like(weights), kinds >= WordKind.CAPITAL),
        weekdays=weekdays,
        lead_weekdays=lead_weekdays,
    )
