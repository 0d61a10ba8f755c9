"""What became of each report that was read in an article, and why.

What reads is imported when it is first needed, so that the server starts fast.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import Connection

from discovery.records import Cell, Status
from storage.browsing import catalog

if TYPE_CHECKING:
    from discovery.catalogue import Catalogue
    from discovery.reading.records import Reading, Statement
    from discovery.rows.apply import Claim
    from discovery.stories import Story

Span = tuple[str, int, int]


class Reason(StrEnum):
    """Why a report gave no row that its table shows."""

    NO_TABLE = "no table"
    HIDDEN = "hidden"
    TOO_LITTLE = "too little"
    NOT_STATED = "not stated"
    DOUBTFUL = "doubtful"
    # On its own it would be published.
    NONE = "none"


class Mention(NamedTuple):
    start: int
    end: int
    column: str = "argument"


class Fate(NamedTuple):
    """`row_ids` are the stored rows that rest on it. `reason` judges the report on its own."""

    trigger: str
    status: Status
    sentence: str
    mentions: list[Mention]
    table: str | None
    row_ids: list[int]
    reason: Reason
    confidence: float | None


class StoredRow(NamedTuple):
    """A row as it was found. `table` is the name of the one that shows it, if any does."""

    id: int
    table: str | None
    cells: list[Cell]


def fates(
    connection: Connection,
    story: Story,
    article_id: int,
    catalogue: Catalogue,
    min_confidence: float,
    stored: Sequence[StoredRow] = (),
) -> list[Fate]:
    """In the order of their sentences."""
    from discovery.rows.apply import apply

    tuples = [each for each in catalogue.tuples([story]) if each.article_id == article_id]
    claims = apply(tuples, catalogue).claims if catalogue.relations else []
    columns = catalog.shown_as(connection, {claim.table for claim in claims})
    tables = {key: table for (key, _), (table, _) in columns.items()}
    found: list[Fate] = []
    for each in sorted(tuples, key=lambda each: each.statement.sentence):
        statement, sentences = each.statement, each.reading.sentences
        own = [claim for claim in claims if claim.source is each]
        table = tables.get(own[0].table) if own else None
        citing = _closest(
            [r for r in stored if own and r.table == table], each.reading, statement, article_id
        )
        verdict = _judged(own, catalogue, min_confidence) if table else None
        reason, confidence = verdict or (Reason.HIDDEN if own else Reason.NO_TABLE, None)
        at, ids = statement.sentence, list(dict.fromkeys(row.id for row in citing))
        mentions = [Mention(a.start, a.end) for a in statement.arguments if a.sentence == at]
        told = statement.trigger, statement.status, sentences[at], mentions
        if (fate := Fate(*told, table, ids, reason, confidence)) not in found:
            found.append(fate)
    return found


def _closest(
    rows: Sequence[StoredRow], reading: Reading, statement: Statement, article_id: int
) -> list[StoredRow]:
    """Those with most of its mentions: another defendant's row shares only the court."""
    spans = {(reading.sentences[a.sentence], a.start, a.end) for a in statement.arguments}
    shared = [len(spans & _cited(row, article_id)) for row in rows]
    return [row for row, count in zip(rows, shared, strict=True) if count == max(shared) > 0]


def _cited(row: StoredRow, article_id: int) -> set[Span]:
    evidence = (each for cell in row.cells for each in cell.evidence)
    return {(e.sentence, e.start, e.end) for e in evidence if e.article_id == article_id}


def _judged(
    claims: Iterable[Claim], catalogue: Catalogue, min_confidence: float
) -> tuple[Reason, float | None]:
    from discovery.rows.facts import facts_of
    from discovery.rows.rows import tables_of
    from discovery.tuples import ASSERTED

    facts = facts_of(claims)
    # With no threshold, even a row that is too doubtful to be kept is made.
    for least in (min_confidence, 0):
        if rows := [row for table in tables_of(facts, catalogue, least) for row in table.rows]:
            best = max(rows, key=lambda row: row.confidence)
            if best.status not in ASSERTED:
                return Reason.NOT_STATED, best.confidence
            is_doubtful = best.confidence < min_confidence or not best.published
            return Reason.DOUBTFUL if is_doubtful else Reason.NONE, best.confidence
    return Reason.TOO_LITTLE, None
