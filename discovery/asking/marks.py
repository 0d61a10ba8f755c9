"""What a user has said of rows. A mark quotes no text, and outlasts changes to its row."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from scipy.special import expit

from discovery.reader.weights import Judge
from discovery.records import Row
from discovery.stories import key_of
from discovery.tuples import ASSERTED, EntityTuple, Filler

_STEPS = 300


class Verdict(StrEnum):
    RIGHT = "correct"
    WRONG_KIND = "wrong relation"
    WRONG_VALUE = "wrong value"


# For each column, the keys of the mentions that its cell rests on.
Mentions = dict[str, frozenset[int]]


def mentions_in(row: Row, columns: Iterable[str] = ()) -> Mentions:
    return dict.fromkeys(columns, frozenset[int]()) | {
        cell.column: frozenset(
            key_of((e.article_id, e.sentence, e.start, e.end)) for e in cell.evidence
        )
        for cell in row.cells
    }


def mention_of(filler: Filler, report: EntityTuple) -> int:
    at = filler.argument
    return key_of((filler.article_id, report.reading.sentences[at.sentence], at.start, at.end))


class Mark(Struct, frozen=True):
    verdict: Verdict
    mentions: Mentions

    @property
    def key(self) -> int:
        return key_of(sorted((name, sorted(own)) for name, own in self.mentions.items()))

    @property
    def spots(self) -> frozenset[int]:
        return frozenset[int]().union(*self.mentions.values())

    def is_on(self, row: Mentions) -> bool:
        """A row may have gained or lost cells since. Another kind of event stays one regardless."""
        if self.verdict is Verdict.WRONG_KIND:
            return any(not self.spots.isdisjoint(own) for own in row.values())
        shared = [name for name in row if self.mentions.get(name)]
        return bool(shared) and all(not row[n].isdisjoint(self.mentions[n]) for n in shared)


def judged(row: Row, marks: Sequence[Mark]) -> tuple[Row, Mark | None]:
    """The row as its latest mark would have it, and that mark."""
    mentions = mentions_in(row) if marks else {}
    if not (mark := next((each for each in reversed(marks) if each.is_on(mentions)), None)):
        return row, None
    if mark.verdict is not Verdict.RIGHT:
        return replace(row, published=False, confidence=0.0), mark
    # It gains no cell that the user saw empty, and is certain only if they saw all of it.
    cells = tuple(cell for cell in row.cells if mark.mentions.get(cell.column, True))
    confidence = 1.0 if all(cell.column in mark.mentions for cell in cells) else row.confidence
    return replace(row, cells=cells, confidence=confidence, published=row.status in ASSERTED), mark


def taught(
    prior: Judge, lessons: Sequence[tuple[Mapping[str, float], float]], leeway: float
) -> Judge:
    """The likeliest weights given signals with their truth, if each may stray by about `leeway`."""
    if not lessons:
        return prior
    names = sorted({name for signals, _ in lessons for name in signals})
    table = np.array([[signals.get(name, 0) for name in names] for signals, _ in lessons], float)
    truths = np.array([truth for _, truth in lessons])
    start = weights = np.array([prior.weights.get(name, 0) for name in names], float)
    step = 1 / (np.linalg.norm(table, 2) ** 2 / 4 + leeway**-2)
    for _ in range(_STEPS):
        errors = expit(prior.bias + table @ weights) - truths
        weights = weights - step * (errors @ table + (weights - start) / leeway**2)
    return Judge(
        prior.bias, prior.weights | dict(zip(names, weights.round(3).tolist(), strict=True))
    )
