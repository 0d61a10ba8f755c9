"""Fits the reader's judges and its threshold to the held-out passages."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from sklearn.linear_model import LogisticRegression

from discovery.reader import evidence
from discovery.reader.events import Event, find_events
from discovery.reader.evidence import Evidence
from discovery.reader.pairing import Party, split
from discovery.reader.reading import Reader
from discovery.reader.weights import Judge, write_manifest
from training.agreement import Claim, Key, has_status, words_of
from training.corpus import Example, Line

_THRESHOLDS = [round(0.3 + 0.05 * step, 2) for step in range(13)]
# A wrong cell costs more than a missing one, so precision counts double.
_BETA = 0.5


@dataclass(frozen=True)
class Checked:
    """A report beside its labels. `fills` has the participant that each entity names, if any."""

    event: Event
    entities: Party
    line: Line | None
    is_right: bool
    fills: list[int | None]


def check(reader: Reader, example: Example) -> list[Checked]:
    passage = example.passage
    key = Key(passage, example.lines, reader.kinds, reader.roles)
    checked = []
    for event in find_events(reader.network, passage):
        for entities in split(event):
            claims = [
                Claim(words_of(passage, event.spans[e.mentions[0]]), e.role) for e in entities
            ]
            line = key.line_of(event.triggers, event.kind, claims)
            fills = [key.fills(claim, line) if line else None for claim in claims]
            checked.append(
                Checked(event, entities, line, bool(line and has_status(line, event.status)), fills)
            )
    return checked


def _fitted(cases: list[tuple[Evidence, bool]]) -> Judge:
    if len({is_right for _, is_right in cases}) < 2:
        raise SystemExit(
            "The held-out passages give too few reports to calibrate on. Raise --passages."
        )
    names = list(cases[0][0])
    table = np.array([[each[name] for name in names] for each, _ in cases], float)
    model = LogisticRegression(max_iter=2000).fit(table, [is_right for _, is_right in cases])
    weights = dict(zip(names, model.coef_[0].round(4).tolist(), strict=True))
    return Judge(round(float(model.intercept_[0]), 4), weights)


def figures(
    reader: Reader, checked: Sequence[Checked], examples: Sequence[Example]
) -> dict[float, dict[str, float]]:
    """At each threshold, how the arguments that are shown agree with the labelled ones."""
    wanted = sum(len(line.participants) for example in examples for line in example.lines)
    judged = []
    for each in checked:
        weights = reader.weigh(each.event, each.entities)
        report = reader.probability(each.event, each.entities, weights)
        judged.append((each, report, weights))
    by_threshold = {}
    for threshold in _THRESHOLDS:
        found, verdicts = set(), []
        for each, report, weights in judged:
            fills = [
                f for f, w in zip(each.fills, weights, strict=True) if min(report, w) >= threshold
            ]
            if fills:
                verdicts.append([each.is_right and fill is not None for fill in fills])
            found |= {(id(each.line), fill) for fill in fills if each.is_right and fill is not None}
        precision = sum(map(sum, verdicts)) / max(1, sum(map(len, verdicts)))
        by_threshold[threshold] = {
            "precision": precision,
            "recall": len(found) / wanted,
            "whole reports": sum(map(all, verdicts)) / max(1, len(verdicts)),
        }
    return by_threshold


def f_measure(figure: dict[str, float], beta: float = 1) -> float:
    precision, recall = figure["precision"], figure["recall"]
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall or 1)


def calibrate(folder: Path, held_out: Sequence[Example]) -> dict[float, dict[str, float]]:
    """Write the judges into the folder's manifest, and return their figures."""
    reader = Reader(folder)
    checked = [each for example in held_out for each in check(reader, example)]
    arguments = [
        (evidence.for_argument(c.event, c.entities, entity), fill is not None)
        for c in checked
        if c.line
        for entity, fill in zip(c.entities, c.fills, strict=True)
    ]
    reader.manifest = replace(reader.manifest, argument_judge=_fitted(arguments))
    reports = [
        (evidence.for_report(c.event, c.entities, reader.weigh(c.event, c.entities)), c.is_right)
        for c in checked
    ]
    reader.manifest = replace(reader.manifest, report_judge=_fitted(reports))
    by_threshold = figures(reader, checked, held_out)
    best = max(by_threshold, key=lambda threshold: f_measure(by_threshold[threshold], _BETA))
    write_manifest(folder, replace(reader.manifest, threshold=best))
    return by_threshold
