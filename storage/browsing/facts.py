"""Rows with their cells, and the evidence for one."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from types import MappingProxyType
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, text

_FACTS = text("""SELECT row_id, table_name, event_id, event_date, date_basis, date_precision,
        status, confidence, published, independent_reports, evidence_sentence, url
    FROM news.facts WHERE row_id = ANY(:ids)""")
_CELLS = text("""
    SELECT c.row_id, c.column_name, c.value, c.entity_id, c.number, c.unit, c.qualifier,
        v.start_char, v.end_char, c.cell_id, c.number IS NOT NULL AND EXISTS (
            SELECT FROM news.evidence WHERE cell_id = c.cell_id AND number <> c.number),
        c.origin, c.usd, c.country
    FROM news.cells c JOIN news.facts f USING (row_id) LEFT JOIN LATERAL (
        SELECT start_char, end_char FROM news.evidence
        WHERE cell_id = c.cell_id AND sentence = f.evidence_sentence LIMIT 1) v ON true
    WHERE c.row_id = ANY(:ids) AND f.row_id = ANY(:ids)""")
_EVIDENCE = text("""
    SELECT c.column_name, v.sentence, v.start_char, v.end_char, v.number, v.unit, v.named_in,
        a.article_id, a.copy_of, a.title, a.source, a.url, a.published_at
    FROM news.cells c JOIN news.evidence v USING (cell_id) JOIN news.articles a USING (article_id)
    WHERE c.row_id = :row_id ORDER BY a.published_at, a.article_id, c.cell_id""")
_SAMPLES = text("""SELECT s.row_id FROM unnest(CAST(:tables AS text[])) t (name), LATERAL (
        SELECT row_id FROM news.facts WHERE table_name = t.name AND published
        ORDER BY least(independent_reports, 2) DESC, confidence DESC, row_id LIMIT :each) s""")


class Cell(NamedTuple):
    column: str
    value: str
    entity_id: int | None
    number: Decimal | float | None
    unit: str | None
    qualifier: str | None
    # Where the row's own sentence mentions it, if it does.
    start: int | None
    end: int | None
    cell_id: int | None = None
    is_disputed: bool = False
    origin: str | None = None
    usd: Decimal | None = None
    country: str | None = None


class Fact(NamedTuple):
    row_id: int
    table_name: str
    event_id: int
    event_date: date | None
    date_basis: str | None
    date_precision: str | None
    status: str
    confidence: float
    published: bool
    independent_reports: int
    sentence: str
    url: str | None
    cells: Mapping[str, Cell] = MappingProxyType({})

    @property
    def left_out_as(self) -> str | None:
        if self.published:
            return None
        return self.status if self.status in ("denied", "uncertain") else "doubtful"


class Evidence(NamedTuple):
    column: str
    sentence: str
    start: int
    end: int
    number: Decimal | None
    unit: str | None
    named_in: str | None
    article_id: int
    copy_of: int | None
    title: str
    source: str | None
    url: str | None
    published_at: datetime | None


def load_facts(connection: Connection, row_ids: Iterable[int]) -> list[Fact]:
    """In the order given."""
    ids = list(row_ids)
    if not ids:
        return []
    cells: defaultdict[int, dict[str, Cell]] = defaultdict(dict)
    for row_id, *cell in connection.execute(_CELLS, {"ids": ids}):
        cells[row_id][cell[0]] = Cell(*cell)
    found = {line[0]: Fact(*line) for line in connection.execute(_FACTS, {"ids": ids})}
    return [found[id_]._replace(cells=cells[id_]) for id_ in ids if id_ in found]


def by_table(facts: Iterable[Fact]) -> dict[str, list[Fact]]:
    grouped = defaultdict(list)
    for fact in facts:
        grouped[fact.table_name].append(fact)
    return dict(grouped)


def sample_facts(
    connection: Connection, tables: Iterable[str], each: int = 3
) -> dict[str, list[Fact]]:
    """The best supported rows of each table."""
    parameters = {"tables": list(tables), "each": each}
    return by_table(load_facts(connection, connection.scalars(_SAMPLES, parameters)))


def same_story(connection: Connection, facts: Sequence[Fact], each: int) -> dict[int, list[Fact]]:
    """Other published rows of these rows' events: those with numbers, such as tolls, first."""
    query = text("""SELECT row_id FROM (
            SELECT row_id, row_number() OVER (
                PARTITION BY event_id ORDER BY (SELECT count(number) > 0 FROM news.cells c
                    WHERE c.row_id = f.row_id) DESC, confidence DESC, row_id)
            FROM news.facts f WHERE published AND event_id = ANY(:events) AND row_id <> ALL(:rows)
        ) ranked WHERE row_number <= :each ORDER BY row_number""")
    parameters = {"events": [f.event_id for f in facts], "rows": [f.row_id for f in facts]}
    ids = connection.scalars(query, parameters | {"each": each}).all() if facts else []
    grouped = defaultdict(list)
    for fact in load_facts(connection, ids):
        grouped[fact.event_id].append(fact)
    return dict(grouped)


def evidence_for(connection: Connection, row_id: int) -> list[Evidence]:
    """Oldest first."""
    return [Evidence(*line) for line in connection.execute(_EVIDENCE, {"row_id": row_id})]


def revisions(connection: Connection, row_id: int) -> Sequence[Row[Any]]:
    query = text("""SELECT r.started_at, c.change, c.column_name, c.old_value, c.new_value
        FROM news.changes c JOIN news.runs r USING (run_id)
        WHERE c.row_id = :row_id ORDER BY c.run_id, c.column_name""")
    return connection.execute(query, {"row_id": row_id}).all()


def successor(connection: Connection, kind: str, old_id: int) -> int | None:
    """The id that stands for a row or an entity since it was merged."""
    query = text("SELECT new_id FROM news.successors WHERE kind = :kind AND old_id = :old_id")
    new_id: int | None = connection.scalar(query, {"kind": kind, "old_id": old_id})
    return new_id
