"""Head-noun scoring (6.3), and the threshold that does best by it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from discovery.extractors.examples import Example
from discovery.extractors.text import Text

_NEAR = 0.98


class Tally(NamedTuple):
    right: int = 0
    wrong: int = 0
    wanted: int = 0

    @property
    def precision(self) -> float:
        return self.right / (self.right + self.wrong or 1)

    @property
    def recall(self) -> float:
        return self.right / (self.wanted or 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.right + self.wrong + self.wanted or 1)


def total(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


def tally(example: Example, role: str, heads: set[str]) -> Tally:
    """An entity is found if any of its heads is, and each wrong head counts once."""
    entities = example.heads(role)
    return Tally(
        right=sum(not heads.isdisjoint(entity) for entity in entities),
        wrong=len(heads.difference(example.optional_heads(role), *entities)),
        wanted=len(entities),
    )


def head_scores(text: Text, scores: np.ndarray) -> dict[str, float]:
    """The highest score among the phrases with each head."""
    highest: dict[str, float] = {}
    for phrase, score in zip(text.phrases, scores.tolist(), strict=True):
        highest[phrase.head] = max(score, highest.get(phrase.head, score))
    return highest


class Outcomes(NamedTuple):
    """The scores of the entities that could be found, and of the heads that would be wrong."""

    right: np.ndarray
    wrong: np.ndarray
    wanted: int

    def f1(self, thresholds: np.ndarray) -> np.ndarray:
        right = len(self.right) - np.searchsorted(self.right, thresholds)
        wrong = len(self.wrong) - np.searchsorted(self.wrong, thresholds)
        figures: np.ndarray = 2 * right / np.maximum(1, right + wrong + self.wanted)
        return figures

    def tally(self, threshold: float) -> Tally:
        right, wrong = (int((scores >= threshold).sum()) for scores in (self.right, self.wrong))
        return Tally(right, wrong, self.wanted)


def outcomes(examples: Sequence[Example], scores: Sequence[np.ndarray], role: str) -> Outcomes:
    right: list[float] = []
    wrong: list[float] = []
    wanted = 0
    for example, own in zip(examples, scores, strict=True):
        heads, entities = head_scores(example.text, own), example.heads(role)
        wanted += len(entities)
        right += [max(heads.get(head, 0) for head in entity) for entity in entities]
        allowed = example.optional_heads(role).union(*entities)
        wrong += [score for head, score in heads.items() if head not in allowed]
    return Outcomes(np.sort(list(filter(None, right))), np.sort(list(filter(None, wrong))), wanted)


def best_threshold(found: Outcomes) -> float:
    """The lowest that comes near the highest F1.

    The very peak is mostly luck, and it lies too high, as keys miss some true fillers.
    """
    thresholds = np.unique(found.right)
    figures = found.f1(thresholds)
    chosen = thresholds[figures >= _NEAR * figures.max()][0]
    # Halfway down to the next score, so that an easy set leaves room on both sides.
    lower = np.concatenate([found.right[found.right < chosen], found.wrong[found.wrong < chosen]])
    return float((chosen + lower.max()) / 2 if len(lower) else chosen)
