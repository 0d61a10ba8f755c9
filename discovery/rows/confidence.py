"""The probability that a row is right in every cell, in its status and in its table."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import log

import msgspec

from discovery.catalogue import Relation
from discovery.reader.weights import Judge
from discovery.records import Status
from discovery.rows.cells import Filled
from discovery.rows.facts import Fact

WEIGHTS = "confidence.json"


def _odds(probability: float) -> float:
    bounded = min(probability, 0.995)
    return log(bounded / (1 - bounded))


def signals(fact: Fact, relation: Relation, filled: Sequence[Filled]) -> dict[str, float]:
    """None varies with a table's centre, which a night and a rebuild place a little differently."""
    statement = fact.claims[0].source.statement
    telling = {(c.source.article_id, c.source.statement.sentence) for c in fact.claims}
    columns = Counter(each.role.centre for each in filled)

    def is_far(cell: Filled) -> bool:
        return telling.isdisjoint((f.article_id, f.argument.sentence) for f in cell.fillers)

    return {
        "report": _odds(statement.probability),
        "kind": _odds(statement.kind_clarity),
        "status": _odds(statement.status_probability),
        "planned": fact.status is Status.PLANNED,
        "articles": log(len({article for article, _ in telling})),
        "cells": sum(log(each.probability) for each in filled),
        "weakest cell": _odds(min(each.probability for each in filled)),
        "one cell": len(filled) == 1,
        "far cells": sum(map(is_far, filled)),
        "usual roles missing": sum(r.is_usual and not columns[r.centre] for r in relation.roles),
    }


@cache
def judge() -> Judge:
    """Fitted by scripts/fit_confidence.py."""
    return msgspec.json.decode(files(__package__).joinpath(WEIGHTS).read_bytes(), type=Judge)
