"""The logistic regressions that `scripts/fit_judges.py` fits to labelled rows."""

from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec

from discovery.reader.weights import Judge

# Whether a row's table, status and date are right; whether one cell of a true happening is;
# whether two facts are one happening.
Subject = Literal["happening", "cell", "likeness"]

FILE = "judges.json"


@cache
def _judges() -> dict[Subject, Judge]:
    stored = files(__package__).joinpath(FILE).read_bytes()
    return msgspec.json.decode(stored, type=dict[Subject, Judge])


def judge(subject: Subject) -> Judge:
    return _judges()[subject]
