"""The logistic regressions that judge rows and tables. scripts/fit_weights.py fits them."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from math import exp
from typing import Literal

import msgspec

Signals = Mapping[str, float]


@cache
def _weights() -> dict[str, dict[str, float]]:
    stored = files(__package__).joinpath("weights.json").read_bytes()
    return msgspec.json.decode(stored, type=dict[str, dict[str, float]])


def probability(model: Literal["row", "table"], signals: Signals) -> float:
    weights = _weights()[model]
    odds = weights["bias"] + sum(weights.get(name, 0) * value for name, value in signals.items())
    return 1 / (1 + exp(-odds))
