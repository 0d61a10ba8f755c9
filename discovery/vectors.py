"""Vectors of unit length, and their stored form of one byte a dimension."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]
Indices = NDArray[np.intp]

# So near a centre, a vector stays with it, whatever centres are learnt later.
SETTLED = 0.95


def unit(vectors: Vector) -> Vector:
    """One vector, or one in each row."""
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    scaled: Vector = vectors / np.maximum(lengths, 1e-9)[..., None]
    return scaled


def softmax(odds: Vector) -> Vector:
    """Along the last axis. On a short vector, SciPy's takes longer to check it than to compute."""
    shares = np.exp(odds - odds.max(-1, keepdims=True))
    scaled: Vector = shares / shares.sum(-1, keepdims=True)
    return scaled


def packed(vector: Vector) -> bytes:
    scale = 127 / max(float(np.abs(vector).max()), 1e-9)
    return (vector * scale).round().astype(np.int8).tobytes()


def unpacked(stored: Sequence[bytes]) -> Vector:
    """A row for each. There must be at least one."""
    table = np.frombuffer(b"".join(stored), np.int8).reshape(len(stored), -1)
    return unit(table.astype(np.float32))


def nearest(vectors: Vector, centres: Vector) -> tuple[Indices, Vector]:
    """Each vector's centre and its cosine with it, which counts up to SETTLED."""
    if not len(centres):
        return np.zeros(len(vectors), np.intp), np.full(len(vectors), -1, np.float32)
    cosines = np.minimum(vectors @ centres.T, SETTLED)
    return cosines.argmax(1), cosines.max(1)
