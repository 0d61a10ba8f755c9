"""Mappings between tuples of different events, and their scores (3.6.1, 3.6.2)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

# Each tuple is compared with at most this many others, so the work grows with the tuples alone.
_LANDMARKS = 200
_MAPPINGS_KEPT = 5


@dataclass(frozen=True, slots=True)
class Mappings:
    """Parallel arrays. The ends are positions among the tuples that share one anchor."""

    sources: np.ndarray
    targets: np.ndarray
    scores: np.ndarray


def best_mappings(
    parts: list[sparse.csr_matrix], events: np.ndarray, smoothing: Sequence[float]
) -> Mappings:
    """Score as ln Sim(global) + Σ ln Sim(local), and keep each tuple's best few.

    With no `smoothing`, as in the thesis, tuples that share no topic word do not map.
    """
    count = len(events)
    landmarks = np.unique(np.linspace(0, count - 1, min(count, _LANDMARKS)).astype(int))
    scores = np.zeros((count, len(landmarks)), np.float32)
    with np.errstate(divide="ignore"):
        for part, floor in zip(parts, smoothing, strict=True):
            scores += np.log((part @ part[landmarks].T).toarray() + floor)
    scores[events[:, None] == events[landmarks]] = -np.inf
    best = np.argsort(-scores, axis=1, kind="stable")[:, :_MAPPINGS_KEPT]
    kept = np.take_along_axis(scores, best, axis=1)
    sources, ranks = np.nonzero(np.isfinite(kept))
    return Mappings(sources, landmarks[best[sources, ranks]], kept[sources, ranks])
