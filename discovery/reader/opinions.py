"""Second opinions: small linear models over plain cues, learnt from the network's own labels.

The network has seen each label once or twice, and takes a rare kind for a common neighbour. These
have seen each many times, and err in other places.
"""

import zlib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from discovery.reader.cues import Cues
from discovery.reader.weights import OPINIONS
from discovery.vectors import Vector, softmax

_LEAST = np.float32(1e-9)
_CUES_CACHED = 200_000


@lru_cache(_CUES_CACHED)
def cue_id(cue: str) -> int:
    return zlib.crc32(cue.encode(errors="replace"))


def logarithm(probabilities: Vector) -> Vector:
    found: Vector = np.log(probabilities + _LEAST)
    return found


def weighted(cues: Cues, rows: Mapping[int, int]) -> tuple[NDArray[np.int32], Vector]:
    """The known cues' rows in a table, in a fixed order, and their weights."""
    found: list[int] = []
    weights: list[float] = []
    for group in filter(None, cues):
        known = sorted(row for row in map(rows.get, map(cue_id, group)) if row is not None)
        found += known
        weights += [len(group) ** -0.5] * len(known)
    return np.array(found, np.int32), np.array(weights, np.float32)


class Opinion:
    """Of `sort`: kinds, roles or standings. The last two have a last class for "none at all"."""

    def __init__(self, folder: Path, sort: str) -> None:
        with np.load(folder / OPINIONS) as stored:
            self._rows = {id_: row for row, id_ in enumerate(stored[f"{sort}_cues"].tolist())}
            self._table = stored[f"{sort}_table"].astype(np.float32)
            self._classes = stored[f"{sort}_classes"].astype(np.float32)
            self._bias = stored[f"{sort}_bias"]
            # The logarithm of each class's share of the labels.
            self._prior: Vector = stored[f"{sort}_prior"]

    def __call__(self, cues: Cues) -> Vector:
        """Each class's probability."""
        rows, weights = weighted(cues, self._rows)
        return softmax(self._classes @ (weights @ self._table[rows]) + self._bias)

    def hints(self, said: Vector) -> Vector:
        """As log odds, less half of its liking for common classes, which the network has too."""
        return logarithm(said) - self._prior * np.float32(0.5)
