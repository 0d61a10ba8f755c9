"""Row-wise operations that NumPy and SciPy lack."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Array = NDArray[Any]

_BATCH = 20_000


def ranks(rows: Array, weights: Array) -> Array:
    """The rank of each weight in its row, 0 for the greatest. Rows ascend; weights are >= 0."""
    # The bits of positive floats sort as the floats do, so one integer sort serves for two keys.
    keys = (rows.astype(np.int64) << 32) - weights.astype(np.float32).view(np.int32)
    sizes = np.bincount(rows)
    row_starts = np.cumsum(sizes) - sizes
    result = np.empty(len(rows), np.int32)
    result[np.argsort(keys, kind="stable")] = np.arange(len(rows)) - row_starts[rows]
    return result


def products(left: csr_array, a: Array, right: csr_array, b: Array) -> Iterator[csr_array]:
    """Multiply rows `a` of one matrix by rows `b` of another, in one or more batches."""
    for start in range(0, max(1, len(a)), _BATCH):
        batch = slice(start, start + _BATCH)
        yield left[a[batch]].multiply(right[b[batch]])


def dots(left: csr_array, a: Array, right: csr_array, b: Array) -> Array:
    return np.concatenate([batch.sum(axis=1) for batch in products(left, a, right, b)])
