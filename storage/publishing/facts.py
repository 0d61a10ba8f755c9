"""Writes the rows that changed, with their cells and evidence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, delete, select, update

from discovery.identity import Identities, PlacedRow, PlacedTable
from discovery.records import Cell
from storage import bulk
from storage.publishing.catalog import load_fields
from storage.publishing.changes import Version
from storage.publishing.fields import Field, Part, plain_number
from storage.publishing.reports import Reports
from storage.schema import cells, evidence, facts

Line = tuple[object, ...]


class _Lines(NamedTuple):
    """A row as the database holds it, in the order of each table's columns."""

    fact: Line
    cells: list[Line]
    evidence: list[Line]


class Written(NamedTuple):
    """The rows that changed, as they were and as they are, and the entities that they named."""

    before: dict[int, Version]
    after: dict[int, Version]
    released_entities: set[int]

    @property
    def tables(self) -> set[int]:
        return {row.table_id for rows in (self.before, self.after) for row in rows.values()}


def write_facts(
    connection: Connection,
    identities: Identities,
    event_ids: Iterable[int],
    entity_ids: Mapping[str, int],
    reports: Reports,
) -> Written:
    """Replace the rows of these events."""
    tables, fields = identities.tables, load_fields(connection)
    live = ~facts.c.withdrawn, bulk.among(facts.c.event_id, event_ids)
    digests = bulk.mapping(connection, select(facts.c.row_id, facts.c.digest).where(*live))
    holders = reports.copies_holding(connection, _sentences(tables))
    writer = _LineWriter(fields, entity_ids, reports, holders)
    changed: dict[int, _Lines] = {}
    for table in tables:
        for row in table.rows:
            lines = writer.lines(table, row)
            digest = bulk.digest(lines)
            if digests.get(row.id) != digest:
                changed[row.id] = lines._replace(fact=(*lines.fact, digest, False, None))
    gone = digests.keys() - {row.id for table in tables for row in table.rows}
    outdated = gone | (changed.keys() & digests.keys())

    before = _versions(connection, outdated, fields)
    released = _withdraw_cells(connection, outdated)
    connection.execute(update(facts).where(bulk.among(facts.c.row_id, gone)).values(withdrawn=True))
    rows = changed.values()
    bulk.upsert(connection, facts, facts.c.keys(), (lines.fact for lines in rows))
    bulk.upsert(connection, cells, cells.c.keys(), (c for lines in rows for c in lines.cells))
    bulk.copy(connection, evidence, evidence.c.keys(), (e for ls in rows for e in ls.evidence))
    bulk.forward(connection, facts, identities.merged_rows)
    return Written(before, _versions(connection, changed, fields), released)


def _withdraw_cells(connection: Connection, row_ids: Iterable[int]) -> set[int]:
    """Return the entities that they named."""
    live = bulk.among(cells.c.row_id, row_ids), ~cells.c.withdrawn
    withdrawal = update(cells).where(*live).values(withdrawn=True)
    named = bulk.mapping(connection, withdrawal.returning(cells.c.cell_id, cells.c.entity_id))
    connection.execute(delete(evidence).where(bulk.among(evidence.c.cell_id, named)))
    return set(filter(None, named.values()))


def _versions(
    connection: Connection, row_ids: Iterable[int], fields: Mapping[int, Sequence[Field]]
) -> dict[int, Version]:
    ids = {key: {f.name for f in own if f.part is Part.ID} for key, own in fields.items()}
    query = select(*facts.c["row_id", "table_id", "published", "status", "event_date", "fields"])
    versions = {}
    for row_id, table_id, published, status, day, held in connection.execute(
        query.where(bulk.among(facts.c.row_id, row_ids))
    ):
        named = {**held, "status": status, "event_date": day}.items() if published else ()
        values = {k: str(v) for k, v in named if v is not None and k not in ids[table_id]}
        versions[row_id] = Version(table_id, published, values or {"status": status})
    return versions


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
                (
                    cell_id,
                    placed.id,
                    column_id,
                    cell.value,
                    entity_id,
                    *amount,
                    cell.origin.value,
                    False,
                )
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
                amount = plain_number(e.number), e.unit
                # A copy may have cut the sentence that gives the name.
                named_in = e.named_in if article == e.article_id else None
                yield cell_id, article, e.sentence, e.start, e.end, *amount, named_in
