"""Loads what earlier runs published, from which this run takes its ids."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Column, Connection, func, select

from discovery.identity import (
    EventIds,
    KnownCell,
    KnownColumn,
    KnownRow,
    KnownTable,
    identify_events,
)
from discovery.records import Kind
from storage import bulk
from storage.schema import cells, columns, entities, events, facts, memberships, tables


def number_events(connection: Connection, groups: Iterable[Sequence[int]]) -> EventIds:
    """Give ids to groups of articles. Nothing is written until they are published."""
    query = select(memberships.c.article_id, memberships.c.event_id)
    earlier = bulk.mapping(connection, query)
    return identify_events(groups, earlier, next_id(connection, events.c.event_id))


def next_id(connection: Connection, column: Column[Any]) -> int:
    return int(connection.scalar(select(func.max(column))) or 0) + 1


def known_entities(connection: Connection) -> dict[str, int]:
    query = select(entities.c.key, entities.c.entity_id)
    return bulk.mapping(connection, query)


def known_tables(connection: Connection) -> list[KnownTable]:
    c, f = cells.c, facts.c
    cells_of = defaultdict(list)
    for cell in connection.execute(
        select(c.row_id, c.cell_id, c.column_id, c.value, entities.c.key, c.number.is_not(None))
        .join_from(cells, facts, c.row_id == f.row_id)
        .outerjoin(entities, c.entity_id == entities.c.entity_id)
        .where(f.withdrawn | ~c.withdrawn)
    ):
        cells_of[cell[0]].append(KnownCell(*cell[1:]))
    rows_of = defaultdict(list)
    for row_id, table_id, event_id, sentence, withdrawn in connection.execute(
        select(f.row_id, f.table_id, f.event_id, f.evidence_sentence, f.withdrawn)
    ):
        row = KnownRow(row_id, table_id, event_id, sentence, withdrawn, tuple(cells_of[row_id]))
        rows_of[table_id].append(row)
    columns_of = defaultdict(list)
    for column in connection.execute(select(columns)):
        known = KnownColumn(column.column_id, Kind(column.kind), tuple(column.patterns))
        columns_of[column.table_id].append(known)
    return [
        KnownTable(id_, tuple(columns_of[id_]), tuple(rows_of[id_]))
        for id_ in connection.scalars(select(tables.c.table_id))
    ]
