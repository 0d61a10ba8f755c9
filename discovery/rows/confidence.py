"""The probability that a row is right: that of its happening, times that of each cell.

No signal varies with a table's centre, which a night and a rebuild place a little differently.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import log

import msgspec

from discovery.reader.weights import Judge, log_odds
from discovery.records import Kind
from discovery.rows.cells import Filled
from discovery.rows.facts import Fact

WEIGHTS = "confidence.json"


class Judges(msgspec.Struct, frozen=True):
    """`happening` judges the table, status and date, and `cell` one cell of a true happening."""

    happening: Judge
    cell: Judge


def happening_signals(fact: Fact, filled: Sequence[Filled]) -> dict[str, float]:
    statement = fact.claims[0].source.statement
    stated, published = fact.stated_date, fact.first_published
    days = abs((stated.day - published.day).days) if stated and published else 0
    return {
        "report": log_odds(statement.probability),
        "kind": log_odds(statement.kind_clarity),
        "status": log_odds(statement.status_probability),
        "days from publication": log(1 + days),
        "names": sum(each.fillers[0].entity.is_named for each in filled),
        "longest value": log(max(len(each.cell.value) for each in filled)),
    }


def cell_signals(fact: Fact, filled: Filled) -> dict[str, float]:
    first, main = filled.fillers[0], fact.claims[0].source
    telling = {(c.source.article_id, c.source.statement.sentence) for c in fact.claims}
    found = filled.cell.evidence[0]
    mention = found.sentence[found.start : found.end]
    return {
        "argument": log_odds(filled.probability),
        "from another report": first not in main.fillers,
        "far": telling.isdisjoint((f.article_id, f.argument.sentence) for f in filled.fillers),
        "wordings": len(first.argument.wordings),
        "longer than its mention": len(filled.cell.value.split()) > len(mention.split()),
        "words": log(max(1, len(mention.split()))),
        "report": log_odds(main.statement.probability),
        "arguments": len(main.fillers),
        "place": first.entity.first.kind is Kind.PLACE,
        "act or thing": first.entity.first.kind in (Kind.ACT, Kind.THING),
    }


@cache
def judges() -> Judges:
    """Fitted by scripts/fit_confidence.py."""
    return msgspec.json.decode(files(__package__).joinpath(WEIGHTS).read_bytes(), type=Judges)
