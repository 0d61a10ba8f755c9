"""Row-wise operations that NumPy and SciPy lack."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Array = NDArray[Any]

_BATCH = 20_000
_RANKED_AT_ONCE = 500


def stable_order(keys: Array) -> Array:
    """A stable argsort of integers from 0. With room for the positions, a plain sort is quicker."""
    bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        return np.argsort(keys, kind="stable")
    return np.asarray(np.sort(keys << bits | np.arange(len(keys))) & (2**bits - 1))


def ranks(rows: Array, weights: Array) -> Array:
    """The rank of each weight in its row, 0 for the greatest. Rows ascend; weights are >= 0."""
    result = np.empty(len(rows), np.int32)
    row_starts = np.searchsorted(rows, np.arange(rows.max(initial=0) + _RANKED_AT_ONCE + 1))
    for start, end in pairwise(row_starts[::_RANKED_AT_ONCE]):
        own = rows[start:end]
        # The bits of positive floats sort as the floats do, so one sort serves for two keys.
        bits = weights[start:end].astype(np.float32).view(np.int32)
        order = stable_order(((own % _RANKED_AT_ONCE).astype(np.int64) + 1 << 32) - bits)
        result[start + order] = np.arange(start, end) - row_starts[own]
    return result


def products(left: csr_array, a: Array, right: csr_array, b: Array) -> Iterator[csr_array]:
    """Multiply rows `a` of one matrix by rows `b` of another, in one or more batches."""
    for start in range(0, max(1, len(a)), _BATCH):
        batch = slice(start, start + _BATCH)
        yield left[a[batch]].multiply(right[b[batch]])


def dots(left: csr_array, a: Array, right: csr_array, b: Array) -> Array:
    return np.concatenate([batch.sum(axis=1) for batch in products(left, a, right, b)])
