"""Creates and extends the views of the schema `discovered`. None is ever dropped."""

import logging
import time
from collections.abc import Iterator, Sequence
from itertools import count

import psycopg
from psycopg import sql
from sqlalchemy import Connection, select, text

from storage import bulk
from storage.publishing.fields import Field, Fields, Part
from storage.schema import columns, facts, tables, view_names
from storage.views.comments import write_comments
from storage.views.news import FIXED_COLUMNS
from storage.views.view import View, ViewColumn

log = logging.getLogger(__name__)

_EXISTING = text("SELECT viewname FROM pg_views WHERE schemaname = 'discovered'")
_READERS = text("""SELECT r.rolname FROM pg_class c, aclexplode(c.relacl) a
    LEFT JOIN pg_roles r ON r.oid = a.grantee WHERE a.privilege_type = 'SELECT'
    AND c.relnamespace = 'discovered'::regnamespace AND c.relname = :name""")
_PATTERNS_IN_COMMENT = 3
_ABOUT = {
    Part.COUNT: "The number stated with {}.",
    Part.UNIT: "The unit or currency of {}.",
    Part.QUALIFIER: "What limits the number of {}, such as at least, or the words in place of one.",
    Part.USD: "{} in US dollars, at the ECB's rate for event_date. NULL if that is unknown.",
    Part.COUNTRY: "The country of {}, as an ISO 3166-1 alpha-2 code. NULL in doubt.",
    Part.ID: "The entity_id of {}, in news.entities.",
}


def write_views(connection: Connection, fields: Fields) -> None:
    views = list(_views(connection, fields))
    existing = set(connection.scalars(_EXISTING))
    written = select(*view_names.c["name", "query"])
    queries = {name: query for name, query in connection.execute(written) if name in existing}
    changed = [view for view in views if queries.get(view.name) != view.query]
    # Readers wait for a replaced view from here until the commit, so those come last.
    for group in (
        [view for view in changed if view.name not in existing],
        [view for view in changed if view.name in existing],
    ):
        _define(bulk.driver(connection), group)
    write_comments(connection, "discovered", views)


def share_readers(connection: Connection, old: str, new: str) -> None:
    """Let those who may read a table under one name read it under another."""
    for (role,) in connection.execute(_READERS, {"name": old}).all():
        reader = sql.Identifier(role) if role else sql.SQL("PUBLIC")
        grant = sql.SQL("GRANT SELECT ON {} TO {}").format(
            sql.Identifier("discovered", new), reader
        )
        bulk.driver(connection).execute(grant)


def _define(connection: psycopg.Connection[object], views: Sequence[View]) -> None:
    """Replace views, giving way to readers, whom waiting for a lock would block or deadlock."""
    connection.execute("SET LOCAL lock_timeout = '200ms'")
    for attempt in count():
        try:
            with connection.transaction():
                for view in views:
                    name = sql.Identifier("discovered", view.name).as_string()
                    connection.execute(f"CREATE OR REPLACE VIEW {name} AS {view.query}".encode())
                    connection.execute(
                        f"UPDATE {view_names} SET query = %s WHERE name = %s".encode(),
                        [view.query, view.name],
                    )
            break
        except (psycopg.errors.LockNotAvailable, psycopg.errors.DeadlockDetected):
            if attempt % 60 == 0:
                log.info("Waiting for a transaction that reads discovered.%s to end", view.name)
            time.sleep(1)
    connection.execute("SET LOCAL lock_timeout TO DEFAULT")


def _views(connection: Connection, fields: Fields) -> Iterator[View]:
    roles = {row.column_id: row for row in connection.execute(select(columns))}
    query = select(*tables.c["table_id", "name", "description", "withdrawn", "merged_into"])
    by_id = {row.table_id: row for row in connection.execute(query)}
    names = select(*view_names.c["table_id", "name"])
    for id_, name in connection.execute(names.order_by(*names.selected_columns)):
        table = by_id[id_]
        # A merged table shows its successor's rows under its own column names.
        shown = table.merged_into or id_
        own = []
        for field in fields.by_table[id_]:
            role = roles[field.column_id]
            column_id = role.shown_as if table.merged_into else role.column_id
            stored = fields.first[shown].get((column_id, field.part))
            value = f"f.fields ->> {sql.quote(stored.name)}" if stored else "NULL"
            present = fields.present[field.column_id, field.part]
            comment = _about(field, role.name, role.patterns)
            if present != field:
                comment = f"Another name for {present.name}."
            own.append(ViewColumn(field.name, f"({value})::{field.sql_type}", comment))
        if table.merged_into:
            comment = f"Merged into discovered.{by_id[shown].name}, whose rows it shows."
        elif table.withdrawn:
            comment = "Withdrawn: it is hidden, or its rows no longer make a table."
        else:
            comment = "" if name == table.name else f"Another name for discovered.{table.name}."
        yield View(
            name,
            comment or table.description or name,
            f"{facts} f WHERE f.table_id = {shown} AND f.published AND NOT f.withdrawn",
            (*FIXED_COLUMNS, *own),
        )


def _about(field: Field, role: str, patterns: Sequence[str]) -> str:
    if field.part is not Part.VALUE:
        return _ABOUT[field.part].format(role)
    return f"{field.kind.capitalize()}, as in: {'; '.join(patterns[:_PATTERNS_IN_COMMENT])}"
