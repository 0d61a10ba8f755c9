"""Writes the tables and columns as they were found."""

import msgspec
from sqlalchemy import Connection, exists, select, text, update

from discovery.identity import Identities, Namespace, PlacedTable
from storage import bulk
from storage.schema import columns, found_rows, found_tables, tables, view_names

# The other categories may name a table or a column without quotes.
_KEYWORDS = text("SELECT word FROM pg_get_keywords() WHERE catcode IN ('R', 'T')")
# A user may have put relations of their own into the schema.
_TAKEN = text(f"""SELECT name FROM {view_names}
    UNION SELECT relname FROM pg_class WHERE relnamespace = 'discovered'::regnamespace""")
_TABLE_COLUMNS = ("table_id", "name", "description", "topic", "keywords", "key", "column_ids")
_COLUMN_COLUMNS = ("column_id", "table_id", "name", "kind", "shown_as", "patterns", "merged_into")


def sql_keywords(connection: Connection) -> set[str]:
    return set(connection.scalars(_KEYWORDS))


def taken_names(connection: Connection) -> set[str]:
    return set(connection.scalars(_TAKEN))


def write_catalog(connection: Connection, identities: Identities) -> list[str]:
    """Return the names of the tables that are new."""
    first = bulk.mapping(connection, select(*found_tables.c["table_id", "name"]))
    namespace = Namespace(taken_names(connection), sql_keywords(connection), "event")
    largest_first = sorted(identities.tables, key=lambda placed: -len(placed.rows))
    new = {
        placed.id: namespace.claim(placed.table.name, placed.table.keywords)
        for placed in largest_first
        if placed.id not in first
    }
    first |= new
    names = bulk.mapping(connection, select(*tables.c["table_id", "name"])) | new
    rows = (_table(placed, names[placed.id]) for placed in identities.tables)
    bulk.upsert(connection, tables, _TABLE_COLUMNS, rows)
    found = ((placed.id, first[placed.id], False, None) for placed in identities.tables)
    bulk.upsert(connection, found_tables, found_tables.c.keys(), found)
    _write_columns(connection, identities)
    return list(new.values())


def withdraw_lost(connection: Connection, identities: Identities) -> None:
    """Once the rows are written, withdraw the tables that are found no more."""
    t = found_tables.c
    lost = ~t.withdrawn, ~bulk.among(t.table_id, (placed.id for placed in identities.tables))
    # In a rebuild of several parts, a table may still have rows of a part that is yet to come.
    has_rows = exists().where(found_rows.c.table_id == t.table_id, ~found_rows.c.withdrawn)
    withdrawal = update(found_tables).where(*lost, ~has_rows).values(withdrawn=True)
    gone = set(connection.scalars(withdrawal.returning(t.table_id)))
    connection.execute(update(tables).where(bulk.among(tables.c.table_id, gone)).values(key=None))
    of_gone = update(columns).where(bulk.among(columns.c.table_id, gone)).values(merged_into=None)
    lost_columns = set(connection.scalars(of_gone.returning(columns.c.column_id)))
    for table, successors, ids in (
        (found_tables, identities.merged_tables, gone),
        (columns, identities.merged_columns, lost_columns),
    ):
        bulk.forward(connection, table, {old: new for old, new in successors.items() if old in ids})


def _table(placed: PlacedTable, name: str) -> tuple[object, ...]:
    table = placed.table
    about = table.description, table.topic, list(table.keywords)
    return placed.id, name, *about, table.key, msgspec.json.encode(placed.column_ids).decode()


def _write_columns(connection: Connection, identities: Identities) -> None:
    """A known column only gets new patterns. A new one has its proposed name until it is shown."""
    query = select(*columns.c["column_id", "name", "kind", "shown_as"])
    known = {id_: rest for id_, *rest in connection.execute(query)}
    rows = []
    for placed in identities.tables:
        for column in placed.table.columns:
            id_ = placed.column_ids[column.name]
            lasting = known.get(id_, (column.name, column.kind.value, id_))
            rows.append((id_, placed.id, *lasting, list(column.patterns), None))
    bulk.upsert(connection, columns, _COLUMN_COLUMNS, rows)
