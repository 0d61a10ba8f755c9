"""Loads what earlier runs published, from which this run takes its ids."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Text, any_, exists, func, literal, select
from sqlalchemy.dialects.postgresql import ARRAY

from discovery.identity import (
    EventIds,
    KnownColumn,
    KnownRow,
    KnownTable,
    identify_events,
)
from discovery.records import BEFORE_LOCATION, Kind
from storage import bulk
from storage.schema import (
    cells,
    columns,
    entities,
    events,
    facts,
    found_rows,
    found_tables,
    memberships,
    tables,
)


class Member(NamedTuple):
    event_id: int
    copy_of: int | None


def events_of(connection: Connection, articles: Iterable[int]) -> dict[int, int]:
    """An article that is left out has the event that it was last in."""
    query = select(memberships.c.article_id, memberships.c.event_id)
    return bulk.mapping(connection, query.where(bulk.among(memberships.c.article_id, articles)))


def members_of(connection: Connection, event_ids: Iterable[int]) -> dict[int, Member]:
    """The articles of these events, by id."""
    query = select(*memberships.c["article_id", "event_id", "copy_of"]).where(
        bulk.among(memberships.c.event_id, event_ids), ~memberships.c.left_out
    )
    return {id_: Member(event, copy_of) for id_, event, copy_of in connection.execute(query)}


def number_events(
    connection: Connection, groups: Iterable[Sequence[int]], earlier: Mapping[int, int]
) -> EventIds:
    """Give ids to groups of articles. Nothing is written until they are published."""
    m, others = memberships.c, memberships.alias().c
    is_alive = exists().where(others.event_id == m.first_event_id, ~others.left_out)
    moved = select(m.article_id, m.first_event_id).where(
        bulk.among(m.article_id, earlier), m.first_event_id.is_not(None), ~is_alive
    )
    next_id = bulk.next_id(connection, events.c.event_id)
    return identify_events(groups, earlier, next_id, bulk.mapping(connection, moved))


def has_key(keys: Iterable[str]) -> ColumnElement[bool]:
    return entities.c.key == any_(literal(list(keys), ARRAY(Text)))


def events_naming(connection: Connection, keys: Iterable[str]) -> set[int]:
    """Their namesakes in other places count too."""
    if not (keys := list(keys)):
        return set()
    base = func.split_part(entities.c.key, BEFORE_LOCATION, 1)
    bases = list({key.partition(BEFORE_LOCATION)[0] for key in keys})
    named = select(entities.c.entity_id).where(
        base == any_(literal(bases, ARRAY(Text))),
        has_key(keys) | (base == any_(literal(keys, ARRAY(Text)))),
    )
    query = (
        select(facts.c.event_id)
        .join(cells, cells.c.row_id == facts.c.row_id)
        .where(bulk.among(cells.c.entity_id, connection.scalars(named)))
        .where(~cells.c.withdrawn, ~facts.c.withdrawn)
    )
    return set(connection.scalars(query))


def known_entities(connection: Connection, keys: Iterable[str]) -> dict[str, int]:
    return bulk.mapping(connection, select(*entities.c["key", "entity_id"]).where(has_key(keys)))


def known_tables(connection: Connection, rows: Iterable[KnownRow]) -> list[KnownTable]:
    """Every table, with its share of these rows."""
    rows_of = defaultdict(list)
    for row in rows:
        rows_of[row.table_id].append(row)
    columns_of = defaultdict(list)
    for column in connection.execute(select(columns)):
        # A column that a user's merger added has an id to be avoided, but nothing to be known by.
        patterns, name = ((), "") if column.stands_for else (tuple(column.patterns), column.name)
        known = KnownColumn(column.column_id, Kind(column.kind), patterns, name)
        columns_of[column.table_id].append(known)
    has_rows = exists().where(found_rows.c.table_id == tables.c.table_id, ~found_rows.c.withdrawn)
    query = select(*tables.c["table_id", "key", "column_ids"], has_rows, found_tables.c.merged_into)
    query = query.join_from(tables, found_tables, tables.c.table_id == found_tables.c.table_id)
    return [
        KnownTable(id_, tuple(columns_of[id_]), tuple(rows_of[id_]), *rest)
        for id_, *rest in connection.execute(query)
    ]
