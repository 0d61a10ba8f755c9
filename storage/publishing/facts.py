"""Writes the rows that changed, with their cells and evidence."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, delete, select, update

from discovery.identity import PlacedRow, PlacedTable
from discovery.records import Cell
from storage import bulk
from storage.publishing.catalog import load_fields
from storage.publishing.fields import Field, plain_number
from storage.publishing.reports import Reports
from storage.schema import cells, evidence, facts

Line = tuple[object, ...]


class _Lines(NamedTuple):
    """A row as the database holds it, in the order of each table's columns."""

    fact: Line
    cells: list[Line]
    evidence: list[Line]


def write_facts(
    connection: Connection,
    tables: Sequence[PlacedTable],
    entity_ids: Mapping[str, int],
    reports: Reports,
) -> None:
    live = select(facts.c.row_id, facts.c.digest).where(~facts.c.withdrawn)
    digests = bulk.mapping(connection, live)
    holders = reports.copies_holding(connection, _sentences(tables))
    writer = _LineWriter(load_fields(connection), entity_ids, reports, holders)
    changed: dict[int, _Lines] = {}
    for table in tables:
        for row in table.rows:
            lines = writer.lines(table, row)
            digest = bulk.digest(lines)
            if digests.get(row.id) != digest:
                changed[row.id] = lines._replace(fact=(*lines.fact, digest, False))
    gone = digests.keys() - {row.id for table in tables for row in table.rows}

    outdated = bulk.among(cells.c.row_id, gone | (changed.keys() & digests.keys()))
    connection.execute(
        delete(evidence).where(evidence.c.cell_id.in_(select(cells.c.cell_id).where(outdated)))
    )
    connection.execute(update(cells).where(outdated, ~cells.c.withdrawn).values(withdrawn=True))
    connection.execute(update(facts).where(bulk.among(facts.c.row_id, gone)).values(withdrawn=True))
    rows = changed.values()
    bulk.upsert(connection, facts, facts.c.keys(), (lines.fact for lines in rows))
    bulk.upsert(connection, cells, cells.c.keys(), (c for lines in rows for c in lines.cells))
    bulk.copy(connection, evidence, evidence.c.keys(), (e for ls in rows for e in ls.evidence))


def _sentences(tables: Sequence[PlacedTable]) -> dict[int, set[str]]:
    sentences = defaultdict(set)
    for cell in (cell for table in tables for row in table.rows for cell in row.row.cells):
        for piece in cell.evidence:
            sentences[piece.article_id].add(piece.sentence)
    return sentences


class _LineWriter(NamedTuple):
    fields: Mapping[int, Sequence[Field]]
    entity_ids: Mapping[str, int]
    reports: Reports
    holders: Mapping[tuple[int, str], Sequence[int]]

    def lines(self, table: PlacedTable, placed: PlacedRow) -> _Lines:
        held: dict[int, tuple[Cell, int | None]] = {}
        cell_lines: list[Line] = []
        evidence_lines: list[Line] = []
        for cell_id, cell in zip(placed.cell_ids, placed.row.cells, strict=True):
            column_id = table.column_ids[cell.column]
            entity_id = self.entity_ids.get(cell.entity_key or "")
            held[column_id] = cell, entity_id
            amount = plain_number(cell.number), cell.unit, cell.qualifier
            cell_lines.append(
                (cell_id, placed.id, column_id, cell.value, entity_id, *amount, False)
            )
            evidence_lines += self._evidence(cell_id, cell)
        values = {
            field.name: value
            for field in self.fields[table.id]
            if field.column_id in held and (value := field.take(*held[field.column_id])) is not None
        }
        return _Lines(self._fact(table.id, placed, values), cell_lines, evidence_lines)

    def _fact(self, table_id: int, placed: PlacedRow, values: Mapping[str, object]) -> Line:
        row, date, best = placed.row, placed.row.date, placed.row.best_evidence
        return (
            placed.id,
            table_id,
            row.event_id,
            *((date.day, date.basis.value, date.precision.value) if date else (None, None, None)),
            row.status.value,
            round(float(row.confidence), 3),
            bool(row.published),
            self.reports.independent(e.article_id for cell in row.cells for e in cell.evidence),
            best.sentence,
            best.article_id,
            self.reports.by_id[best.article_id].url,
            msgspec.json.encode(values).decode(),
        )

    def _evidence(self, cell_id: int, cell: Cell) -> Iterator[Line]:
        for e in cell.evidence:
            for article in (e.article_id, *self.holders.get((e.article_id, e.sentence), ())):
                yield cell_id, article, e.sentence, e.start, e.end, plain_number(e.number), e.unit
