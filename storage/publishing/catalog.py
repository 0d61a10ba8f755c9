"""Writes the tables' names, columns and descriptions."""

from collections import defaultdict
from collections.abc import Mapping, Set

from sqlalchemy import Connection, Table, select, text, update

from discovery.identity import Identities, Namespace, PlacedTable
from discovery.records import Kind
from storage import bulk
from storage.news_views import FIXED_COLUMNS
from storage.publishing.fields import Field, Part, added_fields
from storage.schema import columns, fields, tables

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
    "row_count",
    "first_date",
    "last_date",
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


def write_catalog(connection: Connection, identities: Identities) -> list[str]:
    """Return the names of the tables that are new."""
    keywords = set(connection.scalars(_KEYWORDS))
    new_names = _write_tables(connection, identities, keywords)
    _write_columns(connection, identities, keywords)
    _forward(connection, tables, identities.merged_tables)
    _forward(connection, columns, identities.merged_columns)
    connection.execute(_INDEX_FOR_SEARCH)
    return new_names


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
    bulk.withdraw_others(connection, tables, (placed.id for placed in identities.tables))
    return list(new.values())


def _table(placed: PlacedTable, name: str) -> tuple[object, ...]:
    table = placed.table
    shown = [row for row in table.rows if row.published]
    days = [row.date.day for row in shown if row.date]
    span = min(days, default=None), max(days, default=None)
    about = table.description, table.topic, list(table.keywords)
    return placed.id, name, *about, len(shown), *span, False, None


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


def _forward(connection: Connection, table: Table, successors: Mapping[int, int]) -> None:
    """Point what was merged, now or earlier, at its present successor."""
    (key,) = table.primary_key
    for old, new in successors.items():
        merged = (key == old) | (table.c.merged_into == old)
        connection.execute(update(table).where(merged).values(merged_into=new))
