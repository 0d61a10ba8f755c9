"""The probability that a row is right in every cell, in its status and in its table."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import log

import msgspec

from discovery.reader.weights import Judge
from discovery.rows.cells import Filled
from discovery.rows.facts import Fact

WEIGHTS = "confidence.json"


def _odds(probability: float) -> float:
    bounded = min(probability, 0.995)
    return log(bounded / (1 - bounded))


def signals(fact: Fact, filled: Sequence[Filled]) -> dict[str, float]:
    return {
        "report": _odds(fact.probability),
        "cells": sum(log(each.probability) for each in filled),
        "weakest cell": _odds(min(each.probability for each in filled)),
        "usual cells": log(1 + sum(each.role.is_usual for each in filled)),
    }


@cache
def judge() -> Judge:
    """Fitted by scripts/fit_confidence.py."""
    return msgspec.json.decode(files(__package__).joinpath(WEIGHTS).read_bytes(), type=Judge)
