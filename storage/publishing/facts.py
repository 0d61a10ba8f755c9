"""Writes the rows that changed, with their cells and evidence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, delete, select, update

from discovery.identity import NumberedRow
from discovery.money.rates import in_dollars
from discovery.records import Cell
from storage import bulk
from storage.publishing.changes import Version
from storage.publishing.fields import Fields, Part, plain_number
from storage.publishing.known import known_entities
from storage.publishing.reports import Reports
from storage.schema import cells, evidence, facts

Line = tuple[object, ...]
# These follow from other values, so a change in them is no revision.
_DERIVED = (Part.ID, Part.USD, Part.COUNTRY)


class _Lines(NamedTuple):
    """A row as the database holds it, in the order of each table's columns."""

    fact: Line
    cells: list[Line]
    evidence: list[Line]


class Written(NamedTuple):
    """The rows that changed, as they were and as they are, and the entities in either state."""

    before: dict[int, Version]
    after: dict[int, Version]
    entities: set[int]

    @property
    def tables(self) -> set[int]:
        return {row.table_id for rows in (self.before, self.after) for row in rows.values()}


def write_facts(
    connection: Connection,
    shown: Sequence[NumberedRow],
    replaced: Iterable[int],
    fields: Fields,
    reports: Reports,
) -> Written:
    """Write the rows that are shown, and withdraw the others among `replaced`."""
    live = ~facts.c.withdrawn, bulk.among(facts.c.row_id, replaced)
    digests = bulk.mapping(connection, select(facts.c.row_id, facts.c.digest).where(*live))
    entity_ids = known_entities(connection, set().union(*(row.entity_keys for row in shown)))
    holders = reports.copies_holding(connection, _sentences(shown))
    writer = _LineWriter(fields, entity_ids, reports, holders)
    edition = bulk.next_id(connection, facts.c.edition)
    changed: dict[int, _Lines] = {}
    named: set[int] = set()
    for row in shown:
        lines = writer.lines(row)
        digest = bulk.digest(lines)
        if digests.get(row.id) != digest:
            changed[row.id] = lines._replace(fact=(*lines.fact, digest, False, edition))
            named.update(entity_ids[key] for key in row.entity_keys)
    gone = digests.keys() - {row.id for row in shown}
    outdated = gone | (changed.keys() & digests.keys())

    before = _versions(connection, outdated, fields)
    named |= _withdraw_cells(connection, outdated)
    connection.execute(update(facts).where(bulk.among(facts.c.row_id, gone)).values(withdrawn=True))
    rows = changed.values()
    bulk.upsert(connection, facts, facts.c.keys(), (lines.fact for lines in rows))
    bulk.upsert(connection, cells, cells.c.keys(), (c for lines in rows for c in lines.cells))
    bulk.copy(connection, evidence, evidence.c.keys(), (e for ls in rows for e in ls.evidence))
    return Written(before, _versions(connection, changed, fields), named)


def _withdraw_cells(connection: Connection, row_ids: Iterable[int]) -> set[int]:
    """Return the entities that they named."""
    live = bulk.among(cells.c.row_id, row_ids), ~cells.c.withdrawn
    withdrawal = update(cells).where(*live).values(withdrawn=True)
    named = bulk.mapping(connection, withdrawal.returning(cells.c.cell_id, cells.c.entity_id))
    connection.execute(delete(evidence).where(bulk.among(evidence.c.cell_id, named)))
    return set(filter(None, named.values()))


def _versions(connection: Connection, row_ids: Iterable[int], fields: Fields) -> dict[int, Version]:
    names = {
        table: {
            f.name: fields.present[key].name for key, f in own.items() if f.part not in _DERIVED
        }
        for table, own in fields.first.items()
    }
    query = select(*facts.c["row_id", "table_id", "published", "status", "event_date", "fields"])
    versions = {}
    for row_id, table_id, published, status, day, held in connection.execute(
        query.where(bulk.among(facts.c.row_id, row_ids))
    ):
        values = {"status": status}
        if published:
            values |= {now: str(held[key]) for key, now in names[table_id].items() if key in held}
            values |= {"event_date": str(day)} if day else {}
        versions[row_id] = Version(table_id, published, values)
    return versions


def _sentences(rows: Iterable[NumberedRow]) -> dict[int, set[str]]:
    sentences = defaultdict(set)
    for piece in (e for row in rows for own in row.cells.values() for e in own.cell.evidence):
        sentences[piece.article_id].add(piece.sentence)
    return sentences


class _LineWriter(NamedTuple):
    fields: Fields
    entity_ids: Mapping[str, int]
    reports: Reports
    holders: Mapping[tuple[int, str], Sequence[int]]

    def lines(self, row: NumberedRow) -> _Lines:
        held: dict[int, tuple[Cell, int | None, float | None]] = {}
        cell_lines: list[Line] = []
        evidence_lines: list[Line] = []
        for column_id, own in row.cells.items():
            cell = own.cell
            entity_id = self.entity_ids.get(cell.entity_key or "")
            usd = plain_number(in_dollars(cell.number, cell.unit, row.row.date))
            held[column_id] = cell, entity_id, usd
            content = cell.value, entity_id, plain_number(cell.number), cell.unit, cell.qualifier
            further = cell.origin.value, False, usd, cell.country
            cell_lines.append((own.id, row.id, column_id, *content, *further))
            evidence_lines += self._evidence(own.id, cell)
        values = {
            field.name: value
            for field in self.fields.first[row.table_id].values()
            if field.column_id in held and (value := field.take(*held[field.column_id])) is not None
        }
        return _Lines(self._fact(row, values), cell_lines, evidence_lines)

    def _fact(self, numbered: NumberedRow, values: Mapping[str, object]) -> Line:
        row, date, best = numbered.row, numbered.row.date, numbered.row.best_evidence
        return (
            numbered.id,
            numbered.table_id,
            row.event_id,
            *((date.day, date.basis.value, date.precision.value) if date else (None, None, None)),
            row.status.value,
            row.confidence,
            row.published,
            self.reports.independent(numbered.articles),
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
