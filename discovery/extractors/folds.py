"""Cross-validation by article."""

from collections.abc import Sequence

import numpy as np

from discovery.extractors.examples import Example


def assign_folds(examples: Sequence[Example], folds: int) -> np.ndarray:
    """The fold of each example. Each fold gets its share of the relevant ones."""
    order = sorted(range(len(examples)), key=lambda i: examples[i].relevant)
    assigned = np.empty(len(examples), int)
    assigned[order] = np.arange(len(examples)) % folds
    return assigned
