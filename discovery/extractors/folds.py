"""Cross-validation by article."""

from collections.abc import Sequence

import numpy as np

from discovery.extractors.examples import Example


def assign_folds(examples: Sequence[Example], folds: int) -> np.ndarray:
    """The fold of each example. Each fold gets its share of the relevant ones.

    Neighbours stay together, as they tend to report one story, which a model would recall.
    """
    relevant = np.array([example.relevant for example in examples], bool)
    assigned = np.empty(len(examples), int)
    for kind in (relevant, ~relevant):
        assigned[kind] = np.arange(kind.sum()) * folds // max(1, kind.sum())
    return assigned
