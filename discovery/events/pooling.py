"""Joins the sets that tell of one happening from different angles.

Each article has words of its own, which hide what it shares with another. Pooled, they cancel out.
"""

import numpy as np
from scipy.sparse import csr_array

from discovery.events.arrays import Array, dots
from discovery.events.merging import targets
from discovery.events.pairs import Pairs, cosines
from discovery.events.vectors import Vectors

_ALIKE = 0.25
# A set mentions a word fully if this share of its articles do.
_MENTIONED = 0.5
# Further rounds would lead from a happening to its whole subject.
_ROUNDS = 3


def pool_sets(sets: Array, pairs: Pairs, vectors: Vectors, days: Array, threshold: float) -> Array:
    """Relabel the articles. Only sets with a pair as similar as `threshold` are compared."""
    size = len(sets)
    # Without a date, nothing tells a second angle from a second happening of the same kind.
    earlier, later, similarity = (part[np.isfinite(days[pairs.later])] for part in pairs)
    for _ in range(_ROUNDS):
        a, b = np.sort([sets[earlier], sets[later]], axis=0).astype(np.int64)
        keys, link = np.unique(a * size + b, return_inverse=True)
        a, b = keys // size, keys % size
        linked = (a != b) & (np.bincount(link, similarity >= threshold) > 0)
        if not linked.any():
            break
        # Articles that fill one template have no similarity, however alike their words.
        related = (np.bincount(link, similarity > 0) / np.bincount(link))[linked]
        a, b = a[linked], b[linked]
        likeness = related * _likeness(sets, vectors, a, b)
        alike = likeness >= _ALIKE
        sets = targets(a[alike], b[alike], likeness[alike], np.zeros(size, bool))[sets]
    return sets


def _likeness(sets: Array, vectors: Vectors, a: Array, b: Array) -> Array:
    """The cosine of the pooled words, as far as each set mentions the other's headlines."""
    members = np.flatnonzero(np.isin(sets, [a, b]))
    shares = 1 / np.bincount(sets)[sets[members]]
    mean = csr_array((shares, (sets[members], members)), shape=(len(sets), len(sets)))
    words, headlines, mentions = (
        mean @ part for part in (vectors.words, vectors.headline, vectors.mentions)
    )
    mentions.data = np.minimum(mentions.data / _MENTIONED, 1)
    lengths = np.sqrt(words.multiply(words).sum(axis=1))
    echo = np.minimum(dots(headlines, a, mentions, b), dots(headlines, b, mentions, a))
    return np.asarray(echo * cosines(words, a, b) / (lengths[a] * lengths[b]))
