"""What every method's model can do."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from discovery.extractors.linear import Linear
from discovery.extractors.text import Text


class Clue(NamedTuple):
    """Something that a model goes by. One without a role marks event sentences."""

    role: str | None
    kind: str
    text: str
    weight: float


class Scorer(Struct, frozen=True, tag=True, dict=True):
    def scores(self, texts: Sequence[Text]) -> np.ndarray:
        """From 0 to 1: a row for each phrase of the texts, in order, and a column a role."""
        raise NotImplementedError

    def clues(self, roles: Sequence[str], count: int) -> list[Clue]:
        """The strongest few for each role."""
        raise NotImplementedError


def feature_clues(model: Linear | None, roles: Sequence[str | None], count: int) -> list[Clue]:
    return [
        Clue(role, name.partition(": ")[0], name.partition(": ")[2], weight)
        for output, role in enumerate(roles)
        for name, weight in (model.strongest(output, count) if model else ())
    ]


def by_text(texts: Sequence[Text], rows: np.ndarray) -> list[np.ndarray]:
    """Cut the rows of all the texts' phrases into each text's own."""
    return np.split(rows, np.cumsum([len(text.phrases) for text in texts], dtype=int))[:-1]
