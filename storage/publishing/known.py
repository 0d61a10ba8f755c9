"""Loads what earlier runs published, from which this run takes its ids."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Text, any_, literal, select
from sqlalchemy.dialects.postgresql import ARRAY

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


class Member(NamedTuple):
    event_id: int
    copy_of: int | None


def events_of(connection: Connection, articles: Iterable[int]) -> dict[int, int]:
    query = select(memberships.c.article_id, memberships.c.event_id)
    return bulk.mapping(connection, query.where(bulk.among(memberships.c.article_id, articles)))


def members_of(connection: Connection, event_ids: Iterable[int]) -> dict[int, Member]:
    """The articles of these events, by id."""
    query = select(memberships).where(bulk.among(memberships.c.event_id, event_ids))
    return {id_: Member(event, copy_of) for id_, event, copy_of in connection.execute(query)}


def number_events(
    connection: Connection, groups: Iterable[Sequence[int]], earlier: Mapping[int, int]
) -> EventIds:
    """Give ids to groups of articles. Nothing is written until they are published."""
    return identify_events(groups, earlier, bulk.next_id(connection, events.c.event_id))


def known_entities(connection: Connection, keys: Iterable[str]) -> dict[str, int]:
    wanted = entities.c.key == any_(literal(list(keys), ARRAY(Text)))
    return bulk.mapping(connection, select(entities.c.key, entities.c.entity_id).where(wanted))


def known_tables(connection: Connection, event_ids: Collection[int]) -> list[KnownTable]:
    """Every table, with its rows of these events."""
    c, f = cells.c, facts.c
    in_hand = bulk.among(f.event_id, event_ids)
    cells_of = defaultdict(list)
    for cell in connection.execute(
        select(c.row_id, c.cell_id, c.column_id, c.value, entities.c.key, c.number.is_not(None))
        .join_from(cells, facts, c.row_id == f.row_id)
        .outerjoin(entities, c.entity_id == entities.c.entity_id)
        .where(in_hand, f.withdrawn | ~c.withdrawn)
    ):
        cells_of[cell[0]].append(KnownCell(*cell[1:]))
    rows_of = defaultdict(list)
    for row_id, table_id, event_id, sentence, withdrawn in connection.execute(
        select(f.row_id, f.table_id, f.event_id, f.evidence_sentence, f.withdrawn).where(in_hand)
    ):
        row = KnownRow(row_id, table_id, event_id, sentence, withdrawn, tuple(cells_of[row_id]))
        rows_of[table_id].append(row)
    columns_of = defaultdict(list)
    for column in connection.execute(select(columns)):
        known = KnownColumn(column.column_id, Kind(column.kind), tuple(column.patterns))
        columns_of[column.table_id].append(known)
    return [
        KnownTable(id_, tuple(columns_of[id_]), tuple(rows_of[id_]), key, column_ids)
        for id_, key, column_ids in connection.execute(
            select(*tables.c["table_id", "key", "column_ids"])
        )
    ]
