"""Which articles are compared (3.3.1), and how alike they are."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from discovery.events.settings import EventSettings
from discovery.events.vectors import Array, Vectors, ranks

_BATCH = 50_000
# Under each top word an article meets only this many earlier ones, so no story is quadratic.
_LATEST = 12
_UNRELATED = 0.025
_COV = 0.7
_TEMPLATE = 0.9
_OTHER_WEEKDAY = 0.7
_FADING_DAYS = 7
_FADED = 0.4
_NOLEAD = 0.5


class Pairs(NamedTuple):
    """Rows of articles in order of time, with `earlier < later`."""

    earlier: Array
    later: Array
    similarity: Array


def compare(vectors: Vectors, days: Array, settings: EventSettings) -> Pairs:
    """Score the articles that share a top word and are close in time."""
    earlier, later = _candidates(vectors.words, days, settings)
    similarity = _dots(vectors.words, earlier, vectors.words, later)
    if not settings.plain_cosine:
        similarity[similarity < _UNRELATED] = 0
        related = np.flatnonzero(similarity)
        a, b = earlier[related], later[related]
        similarity[related] *= _same_facts(vectors, a, b) * _same_time(vectors, days, a, b)
    return Pairs(earlier, later, similarity)


def _gaps(days: Array, earlier: Array, later: Array) -> Array:
    """An undated article may belong to any day."""
    with np.errstate(invalid="ignore"):
        return np.nan_to_num(days[later] - days[earlier], posinf=0)


def _candidates(words: csr_array, days: Array, settings: EventSettings) -> tuple[Array, Array]:
    entries = words.tocoo()
    top = ranks(entries.row, entries.data) < settings.top_words
    index = np.sort(entries.col[top].astype(np.int64) << 32 | entries.row[top])
    terms, rows = index >> 32, index & 0xFFFFFFFF
    found = []
    for step in range(1, _LATEST + 1):
        same = terms[step:] == terms[:-step]
        earlier, later = rows[:-step][same], rows[step:][same]
        found.append((later << 32 | earlier)[_gaps(days, earlier, later) <= settings.open_days])
    keys = np.sort(np.concatenate(found))
    keys = keys[np.diff(keys, prepend=-1) > 0]
    return keys.astype(np.int32), (keys >> 32).astype(np.int32)


def _dots(left: csr_array, left_rows: Array, right: csr_array, right_rows: Array) -> Array:
    dots = np.zeros(len(left_rows), np.float32)
    for start in range(0, len(dots), _BATCH):
        batch = slice(start, start + _BATCH)
        dots[batch] = left[left_rows[batch]].multiply(right[right_rows[batch]]).sum(axis=1)
    return dots


def _same_facts(vectors: Vectors, a: Array, b: Array) -> Array:
    """Near 1 if either article mentions what the other leads with.

    A missing name counts for more the closer the wording is: that is how a template looks.
    """
    has_lead = np.diff(vectors.lead_facts.indptr) > 0
    a_in_b = np.where(has_lead[a], _dots(vectors.lead_facts, a, vectors.mentions, b), _NOLEAD)
    b_in_a = np.where(has_lead[b], _dots(vectors.lead_facts, b, vectors.mentions, a), _NOLEAD)
    missing = 1 - np.maximum(a_in_b, b_in_a)
    wording = _dots(vectors.wording, a, vectors.wording, b)
    return np.clip(1 - _COV * missing / (1 - _TEMPLATE * wording), 0, 1)


def _same_time(vectors: Vectors, days: Array, a: Array, b: Array) -> Array:
    gaps = _gaps(days, a, b)
    lead, named = vectors.lead_weekdays, vectors.weekdays
    other_day = (lead[a] > 0) & (lead[b] > 0) & (lead[a] & named[b] | lead[b] & named[a] == 0)
    fading = _FADED + (1 - _FADED) * np.exp(-gaps / _FADING_DAYS)
    return fading * np.where(other_day & (gaps < 7), _OTHER_WEEKDAY, 1)
