"""Which triggers the branch looks at, and which words it is shown, by the scout's odds."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from discovery.reader.reports import WIDEST_SPAN
from discovery.vectors import Indices, Vector

WEAKEST_TRIGGER = 0.3
_LEAST_WORTH = 0.06
_LEAST_NEEDED = 0.06
_AROUND_TRIGGER = 4


def shown_words(worth: float, needed: Vector, triggers: Vector, trigger: int) -> Indices | None:
    """None if the trigger's event is unlikely to give a row. `triggers` are probabilities."""
    if expit(worth) < _LEAST_WORTH:
        return None
    picked = expit(needed) >= _LEAST_NEEDED
    # Other triggers may tell of the same event.
    shown = picked | (triggers >= WEAKEST_TRIGGER)
    # A span's neighbours show where it ends.
    shown[1:] |= picked[:-1]
    shown[:-1] |= picked[1:]
    shown[max(0, trigger - _AROUND_TRIGGER) : trigger + _AROUND_TRIGGER + 1] = True
    return np.flatnonzero(shown)


def unbroken_spans(shown: Indices) -> NDArray[np.bool_]:
    """By first shown word and width: whether the span leaves out no word of the passage."""
    widths = np.arange(WIDEST_SPAN)
    lasts = np.append(shown, -np.ones_like(widths))[np.arange(len(shown))[:, None] + widths]
    found: NDArray[np.bool_] = lasts - shown[:, None] == widths
    return found
