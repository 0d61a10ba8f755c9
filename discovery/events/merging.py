"""Average linkage over the compared pairs alone, in rounds of array operations."""

import numpy as np
from scipy.sparse import coo_array

from discovery.events.arrays import Array
from discovery.events.pairs import Pairs

# A set of more articles than this is judged as if by a sample of this size.
_SAMPLE = 12
# Two sets stay apart if they are much less alike than the articles within each of them are...
_COHESION = 0.7
# ...unless they are at least this alike, as two families of rewrites are.
_ALIKE = 0.2


def merge_sets(sets: Array, pairs: Pairs, threshold: float) -> Array:
    """Relabel the articles so that sets which are alike on average share a label."""
    size = len(sets)
    a, b = sets[pairs.earlier], sets[pairs.later]
    # A sum of similarities and the number of its pairs, as one number that a matrix can add up.
    totals = pairs.similarity.astype(np.float64) + 1j
    within = np.zeros(size, complex)
    while True:
        ends = np.minimum(a, b), np.maximum(a, b)
        links = coo_array((totals, ends), (size, size)).tocsr().tocoo()
        within += links.diagonal()
        between = links.row != links.col
        a, b, totals = links.row[between], links.col[between], links.data[between]

        sample = np.minimum(np.bincount(sets, minlength=size), _SAMPLE)
        average = totals.real / np.maximum(totals.imag, sample[a] * sample[b])
        cohesion = within.real / (np.maximum(within.imag, sample * (sample - 1) / 2) + 1)
        needed = np.minimum(_COHESION * np.minimum(cohesion[a], cohesion[b]), _ALIKE)
        allowed = average >= np.maximum(needed, threshold)
        if not allowed.any():
            return sets
        target = targets(a[allowed], b[allowed], average[allowed], sample == _SAMPLE)

        # A set that is like no other will not become so, and its pairs need no more work.
        active = np.zeros(size, bool)
        active[a[average >= threshold]] = active[b[average >= threshold]] = True
        kept = active[a] & active[b]
        sets, a, b, totals = target[sets], target[a[kept]], target[b[kept]], totals[kept]
        moved = np.flatnonzero(target != np.arange(size))
        np.add.at(within, target[moved], within[moved])


def targets(a: Array, b: Array, average: Array, is_large: Array) -> Array:
    """Join sets that are each other's best match, and small sets to a large best match."""
    labels = np.arange(len(is_large))
    order = np.argsort(-average, kind="stable")
    ends = np.column_stack((a[order], b[order]))
    linked, first = np.unique(ends.ravel(), return_index=True)
    best = labels.copy()
    best[linked] = ends[:, ::-1].ravel()[first]
    target = np.where(best[best] == labels, np.minimum(best, labels), labels)
    return np.where(is_large[best] & ~is_large, target[best], target)
