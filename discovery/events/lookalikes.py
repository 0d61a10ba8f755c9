"""Factors from 0 to 1 by which names, numbers and dates keep similar articles apart.

`a` and `b` are the rows of the earlier and the later article of each pair.
"""

import numpy as np
from scipy.sparse import csr_array, vstack

from discovery.events.arrays import Array, dots, products
from discovery.events.vectors import Vectors

# Two reports of one event mention about this much of each other's lead.
_USUAL_LEAD_SHARE = 0.7
_MISSING_FACT_COST = 0.6
# Independent reports seldom share this much wording; versions of one text share the second.
_SIMILAR_WORDING, _SAME_WORDING = 0.35, 0.55
_NEARLY_ALL_NAMES = 0.9
_REVISED_FIGURES = 3
_LEAST_HEADLINE_SHARE = 0.4

_OTHER_WEEKDAY = 0.7
_FADING_DAYS, _FADED = 4, 0.4
_QUIET_DAY_ARTICLES, _CROWDING_POWER = 10, 0.2
_UNDATED_DAYS = 30


def gaps(days: Array, a: Array, b: Array) -> Array:
    """Days between two articles. An undated one may belong to any day."""
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nan_to_num(days[b] - days[a], posinf=0))


def same_facts(vectors: Vectors, a: Array, b: Array) -> Array:
    """Near 1 if the articles mention what each other leads with."""
    echoes = _Echoes(vectors, a, b)
    lead = echoes.shares(vectors.lead).mean(axis=0)
    # One direction is enough, since a follow-up leads with facts that the first report lacked.
    missing = 1 - echoes.shares(vectors.lead_facts).max(axis=0)
    same_lead = np.sqrt(np.minimum(lead / _USUAL_LEAD_SHARE, 1))
    # Pages of one site share their sidebars, and nothing of their headlines.
    headline = echoes.shares(vectors.headline, empty=1).max(axis=0)
    same_lead *= np.minimum(headline / _LEAST_HEADLINE_SHARE, 1)
    return np.where(
        _fill_one_template(vectors, a, b), 0, same_lead * (1 - _MISSING_FACT_COST * missing)
    )


class _Echoes:
    """The words of each article's lead that the other of its pair mentions."""

    def __init__(self, vectors: Vectors, a: Array, b: Array) -> None:
        self._ways = [
            (x, vstack(list(products(vectors.lead, x, vectors.mentions, y))).sign())
            for x, y in ((a, b), (b, a))
        ]

    def shares(self, part: csr_array, empty: float = 0.5) -> Array:
        """Of a part of a's lead, and of b's; `empty` if the part has no word."""
        return np.array(
            [
                dots(part, x, found, np.arange(len(x)))
                + empty * (part.indptr[x] == part.indptr[x + 1])
                for x, found in self._ways
            ]
        )


def _fill_one_template(vectors: Vectors, a: Array, b: Array) -> Array:
    """Reports of one event share more of their names than of their wording. A template does not."""
    wording = dots(vectors.wording, a, vectors.wording, b)
    similar, same = wording >= _SIMILAR_WORDING, wording >= _SAME_WORDING
    names = _Echoes(vectors, a[similar], b[similar]).shares(vectors.lead_names, empty=1).max(axis=0)
    template = np.zeros(len(a), bool)
    template[similar] = names < np.minimum(wording[similar], _NEARLY_ALL_NAMES)
    template[same] |= _refilled(vectors, a[same], b[same])
    return template


def _refilled(vectors: Vectors, a: Array, b: Array) -> Array:
    """Whether most figures differ, as between two draws, or the headlines, as over one notice."""
    counts = np.diff(vectors.figures.indptr)
    figures = np.minimum(counts[a], counts[b])
    changed = figures - dots(vectors.figures, a, vectors.figures, b)
    headline = _Echoes(vectors, a, b).shares(vectors.headline).max(axis=0)
    other_figures = changed > np.maximum(_REVISED_FIGURES, figures / 2)
    return np.asarray(other_figures | (headline < _LEAST_HEADLINE_SHARE))


def same_time(vectors: Vectors, days: Array, a: Array, b: Array) -> Array:
    """Near 1 for articles of one quiet day that do not name different weekdays."""
    apart = gaps(days, a, b)
    first, named = vectors.first_weekdays, vectors.weekdays
    agreed = (first[a] & named[b]) | (first[b] & named[a])
    other_weekday = (first[a] > 0) & (first[b] > 0) & (agreed == 0) & (apart < 7)
    fading = _FADED + (1 - _FADED) * np.exp(-apart / _FADING_DAYS)
    return np.asarray(np.where(other_weekday, _OTHER_WEEKDAY, 1) * fading * _quietness(days)[b])


def _quietness(days: Array) -> Array:
    """The more articles a day has, the more of them resemble another by chance."""
    _, day, articles = np.unique(np.floor(days), return_inverse=True, return_counts=True)
    crowd = articles[day] / np.where(np.isinf(days), _UNDATED_DAYS, 1)
    return np.asarray((1 + crowd / _QUIET_DAY_ARTICLES) ** -_CROWDING_POWER)
