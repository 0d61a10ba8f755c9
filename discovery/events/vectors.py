"""Position-weighted TF-IDF vectors, and the names, numbers and dates that go with them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from discovery.english.words import WEEKDAYS
from discovery.events.arrays import Array, ranks
from discovery.events.bags import IN_HEADLINE, bags_of
from discovery.events.codes import RARITY_MASK, WordKind, term
from discovery.events.sketches import Sketch

_KEPT_WORDS = 40
_LEAD_WORDS = 40
_REPEAT_POWER = 0.6
_HEADLINE_IN_LEAD = 2
# By WordKind: what a word weighs in the vector, and among the facts of the lead.
_WORD_WEIGHTS = np.array([0, 0, 1, 1, 1.3, 1.5, 1], np.float32)
_FACT_WEIGHTS = np.array([0, 0, 0, 0, 1, 0.5, 0.5], np.float32)
# Bounds on the share of articles that have a word. Without them a large corpus would inflate its
# rare words, and a story that fills the corpus would lose its names.
_RAREST_SHARE, _COMMONEST_NAME, _COMMONEST_WORD = 0.0005, 0.15, 0.7
_IMAGINED_ARTICLES = 100
_ARTICLE_WORDS = 200


@dataclass(frozen=True, slots=True)
class Vectors:
    """Each matrix has a row an article and a column a term."""

    words: csr_array  # the heaviest, of unit length
    wording: csr_array  # all that state no fact, unweighted, of unit length
    mentions: csr_array  # 1 for every term
    figures: csr_array  # 1 for every number and date
    # The weights of each of these four sum to 1.
    headline: csr_array
    lead: csr_array
    lead_facts: csr_array
    lead_names: csr_array
    # A bit for each weekday that is named anywhere, and near the start.
    weekdays: Array
    first_weekdays: Array


def vectorize(sketches: Sequence[Sketch], plain: bool) -> Vectors:
    """Weigh the words of one or more articles. `plain` gives the formula of the thesis."""
    size = len(sketches)
    rows, terms, kinds, counts, first = bags_of(sketches, plain)
    vocabulary, articles_with = np.unique(terms, return_counts=True)
    columns = np.searchsorted(vocabulary, terms).astype(np.int32)

    def matrix(values: Array, chosen: Array, norm: int = 0) -> csr_array:
        kept = np.flatnonzero(chosen & (values > 0))
        values, owners = values[kept], rows[kept]
        if norm:
            values = values / np.bincount(owners, values**norm)[owners] ** (1 / norm)
        starts = np.searchsorted(owners, np.arange(size + 1)).astype(np.int32)
        content = values.astype(np.float32), columns[kept], starts
        return csr_array(content, shape=(size, max(1, len(vocabulary))))

    ones = np.ones_like(counts)
    if plain:
        weights = counts * np.log(size / articles_with)[columns]
        heaviest = weights > 0
    else:
        shares = (articles_with - 1) / (size + _IMAGINED_ARTICLES) + _RAREST_SHARE
        of_words = _rarity(vocabulary, np.minimum(shares, _COMMONEST_WORD))
        of_names = _rarity(vocabulary, np.minimum(shares, _COMMONEST_NAME))
        rarity = np.where(kinds == WordKind.NAME, of_names[columns], of_words[columns])
        weights = counts**_REPEAT_POWER * rarity * _WORD_WEIGHTS[kinds]
        heaviest = ranks(rows, weights) < _KEPT_WORDS

    weekdays, first_weekdays = np.zeros((2, size), np.uint8)
    dates = np.flatnonzero(kinds == WordKind.DATE)
    for bit, weekday in enumerate(WEEKDAYS):
        found = dates[terms[dates] == term(weekday)]
        weekdays[rows[found]] |= 1 << bit
        first_weekdays[rows[found[first[found] < 2 * _LEAD_WORDS]]] |= 1 << bit

    in_headline, in_lead = first == IN_HEADLINE, first < _LEAD_WORDS
    return Vectors(
        words=matrix(weights, heaviest, norm=2),
        wording=matrix(ones, kinds < WordKind.NAME, norm=2),
        mentions=matrix(ones, ones > 0),
        figures=matrix(ones, kinds >= WordKind.NUMBER),
        headline=matrix(weights, in_headline, norm=1),
        lead=matrix(np.where(in_headline, _HEADLINE_IN_LEAD * weights, weights), in_lead, norm=1),
        lead_facts=matrix(weights * _FACT_WEIGHTS[kinds], in_lead, norm=1),
        lead_names=matrix(weights, in_lead & (kinds == WordKind.NAME), norm=1),
        weekdays=weekdays,
        first_weekdays=first_weekdays,
    )


def _rarity(terms: Array, shares: Array) -> Array:
    """The geometric mean of the IDF in English at large and the IDF in these articles.

    The first is sound even for two articles. The second learns templates and the day's topics.
    """
    in_english = np.log1p(10 ** ((terms & RARITY_MASK) / 2) / _ARTICLE_WORDS)
    return np.asarray(np.sqrt(in_english * -np.log(shares)), np.float32)
