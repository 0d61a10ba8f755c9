"""Vectors of common nouns and verbs, for telling how near two meanings are."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import numpy as np


@cache
def vector_table() -> tuple[dict[str, int], np.ndarray]:
    with files(__package__).joinpath("vectors.npz").open("rb") as packed, np.load(packed) as stored:
        rows = {word.decode(): row for row, word in enumerate(stored["words"])}
        return rows, stored["vectors"].astype(np.float32)


def direction(nouns: Iterable[str] = (), verbs: Iterable[str] = ()) -> np.ndarray:
    """The mean of these words' vectors at unit length, or zero if none is known."""
    rows, vectors = vector_table()
    keys = [f"n:{noun}" for noun in nouns] + [f"v:{verb}" for verb in verbs]
    total = vectors[[rows[key] for key in keys if key in rows]].sum(axis=0)
    unit: np.ndarray = total / (np.linalg.norm(total) or 1)
    return unit
