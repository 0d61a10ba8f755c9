"""Writes the tables' names, columns and descriptions."""

from collections import defaultdict
from collections.abc import Set

import msgspec
from sqlalchemy import Connection, exists, select, text, update

from discovery.identity import Identities, Namespace, PlacedTable
from discovery.records import Kind
from storage import bulk
from storage.news_views import FIXED_COLUMNS
from storage.publishing.fields import Field, Part, added_fields
from storage.schema import columns, facts, fields, tables

# The other categories may name a table or a column without quotes.
_KEYWORDS = text("SELECT word FROM pg_get_keywords() WHERE catcode IN ('R', 'T')")
# A user may have put relations of their own into the schema.
_RELATIONS = text("SELECT relname FROM pg_class WHERE relnamespace = 'discovered'::regnamespace")
_TABLE_COLUMNS = (
    "table_id",
    "name",
    "description",
    "topic",
    "keywords",
    "key",
    "column_ids",
    "withdrawn",
    "merged_into",
)
_INDEX_FOR_SEARCH = text(f"""
    WITH fresh AS (
        SELECT t.table_id,
            setweight(to_tsvector('english', replace(t.name, '_', ' ')), 'A')
            || setweight(to_tsvector('english', string_agg(
                array_to_string(k.patterns, ' '), ' ' ORDER BY k.column_id)), 'B')
            || setweight(to_tsvector('english', array_to_string(t.keywords, ' ')), 'C')
            || to_tsvector('english', concat_ws(' ', t.description, t.topic,
                string_agg(replace(k.name, '_', ' '), ' ' ORDER BY k.column_id))) AS search
        FROM {tables} t JOIN {columns} k USING (table_id)
        WHERE NOT t.withdrawn GROUP BY t.table_id
    )
    UPDATE {tables} t SET search = fresh.search FROM fresh
    WHERE t.table_id = fresh.table_id AND t.search IS DISTINCT FROM fresh.search
""")
_COUNT_ROWS = text(f"""
    WITH fresh AS (
        SELECT id, counted.* FROM unnest(CAST(:ids AS bigint[])) id, LATERAL (
            SELECT count(*) AS size, min(event_date) AS first, max(event_date) AS last
            FROM {facts} WHERE table_id = id AND published AND NOT withdrawn) counted
    )
    UPDATE {tables} SET (row_count, first_date, last_date) = (size, first, last) FROM fresh
    WHERE table_id = id AND (row_count, first_date, last_date) IS DISTINCT FROM (size, first, last)
""")


def write_catalog(connection: Connection, identities: Identities) -> list[str]:
    """Return the names of the tables that are new."""
    keywords = set(connection.scalars(_KEYWORDS))
    new_names = _write_tables(connection, identities, keywords)
    _write_columns(connection, identities, keywords)
    connection.execute(_INDEX_FOR_SEARCH)
    return new_names


def close_catalog(connection: Connection, identities: Identities, changed: Set[int]) -> None:
    """Once the rows are written, count them, and withdraw the tables that are found no more."""
    connection.execute(_COUNT_ROWS, {"ids": sorted(changed)})
    lost = ~tables.c.withdrawn, ~bulk.among(tables.c.table_id, (t.id for t in identities.tables))
    # In a rebuild of several parts, a table may still have rows of a part that is yet to come.
    has_rows = exists().where(facts.c.table_id == tables.c.table_id, ~facts.c.withdrawn)
    withdrawal = update(tables).where(*lost, ~has_rows).values(withdrawn=True, key=None)
    gone = set(connection.scalars(withdrawal.returning(tables.c.table_id)))
    of_gone = select(columns.c.column_id).where(bulk.among(columns.c.table_id, gone))
    for table, successors, ids in (
        (tables, identities.merged_tables, gone),
        (columns, identities.merged_columns, set(connection.scalars(of_gone))),
    ):
        bulk.forward(connection, table, {old: new for old, new in successors.items() if old in ids})


def listed(connection: Connection) -> set[int]:
    return set(connection.scalars(select(tables.c.table_id).where(~tables.c.withdrawn)))


def load_fields(connection: Connection) -> defaultdict[int, list[Field]]:
    """Each table's fields, in the order of its view."""
    query = select(fields, columns.c.kind).join_from(fields, columns).order_by(fields.c.position)
    found = defaultdict(list)
    for row in connection.execute(query):
        found[row.table_id].append(Field(row.column_id, Part(row.part), Kind(row.kind), row.name))
    return found


def _write_tables(connection: Connection, identities: Identities, keywords: Set[str]) -> list[str]:
    names = bulk.mapping(connection, select(*tables.c["table_id", "name"]))
    namespace = Namespace([*names.values(), *connection.scalars(_RELATIONS)], keywords, "event")
    largest_first = sorted(identities.tables, key=lambda placed: -len(placed.rows))
    new = {
        placed.id: namespace.claim(placed.table.name, placed.table.keywords)
        for placed in largest_first
        if placed.id not in names
    }
    names |= new
    rows = (_table(placed, names[placed.id]) for placed in identities.tables)
    bulk.upsert(connection, tables, _TABLE_COLUMNS, rows)
    return list(new.values())


def _table(placed: PlacedTable, name: str) -> tuple[object, ...]:
    table = placed.table
    about = table.description, table.topic, list(table.keywords)
    return (
        placed.id,
        name,
        *about,
        table.key,
        msgspec.json.encode(placed.column_ids).decode(),
        False,
        None,
    )


def _write_columns(connection: Connection, identities: Identities, keywords: Set[str]) -> None:
    known = load_fields(connection)
    column_rows, field_rows = [], []
    for placed in identities.tables:
        before = known[placed.id]
        added = added_fields(placed, before, keywords)
        for position, field in enumerate(added, len(FIXED_COLUMNS) + len(before) + 1):
            field_rows.append((field.column_id, field.part.value, placed.id, position, field.name))
        roles = {field.column_id: field for field in before + added if field.part is Part.VALUE}
        for column in placed.table.columns:
            role = roles[placed.column_ids[column.name]]
            column_rows.append(
                (role.column_id, placed.id, role.name, role.kind.value, list(column.patterns), None)
            )
    bulk.upsert(connection, columns, columns.c.keys(), column_rows)
    bulk.copy(connection, fields, fields.c.keys(), field_rows)
