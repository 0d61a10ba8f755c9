"""Creates and extends the views of the schema `discovered`. None is ever dropped."""

import logging
import time
from collections.abc import Iterator, Sequence
from itertools import count

import psycopg
from psycopg import sql
from sqlalchemy import Connection, select, text

from storage import bulk
from storage.comments import write_comments
from storage.news_views import FIXED_COLUMNS
from storage.publishing.catalog import load_fields
from storage.publishing.fields import Field, Part
from storage.schema import columns, facts, tables
from storage.view import View, ViewColumn

log = logging.getLogger(__name__)

_EXISTING = text("SELECT viewname FROM pg_views WHERE schemaname = 'discovered'")
_PATTERNS_IN_COMMENT = 3
_ABOUT = {
    Part.COUNT: "The number stated with {}.",
    Part.UNIT: "The unit or currency of {}.",
    Part.QUALIFIER: "What limits the number of {}, such as at least or about.",
    Part.ID: "The entity_id of {}, in news.entities.",
}


def write_views(connection: Connection) -> None:
    views = list(_views(connection))
    existing = set(connection.scalars(_EXISTING))
    written = select(tables.c.name, tables.c.view_query)
    queries = {name: query for name, query in connection.execute(written) if name in existing}
    changed = [view for view in views if queries.get(view.name) != view.query]
    # Readers wait for a replaced view from here until the commit, so those come last.
    for group in (
        [view for view in changed if view.name not in existing],
        [view for view in changed if view.name in existing],
    ):
        _define(bulk.driver(connection), group)
    write_comments(connection, "discovered", views)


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
                        f"UPDATE {tables} SET view_query = %s WHERE name = %s".encode(),
                        [view.query, view.name],
                    )
            break
        except (psycopg.errors.LockNotAvailable, psycopg.errors.DeadlockDetected):
            if attempt % 60 == 0:
                log.info("Waiting for a transaction that reads discovered.%s to end", view.name)
            time.sleep(1)
    connection.execute("SET LOCAL lock_timeout TO DEFAULT")


def _views(connection: Connection) -> Iterator[View]:
    fields = load_fields(connection)
    roles = {row.column_id: row for row in connection.execute(select(columns))}
    query = select(*tables.c["table_id", "name", "description", "withdrawn", "merged_into"])
    by_id = {row.table_id: row for row in connection.execute(query.order_by(tables.c.table_id))}
    for id_, table in by_id.items():
        # A merged table shows its successor's rows under its own column names.
        shown = table.merged_into or id_
        keys = {(field.column_id, field.part): field.name for field in fields[shown]}
        own = []
        for field in fields[id_]:
            role = roles[field.column_id]
            key = keys.get((role.merged_into if table.merged_into else role.column_id, field.part))
            value = f"f.fields ->> {sql.quote(key)}" if key else "NULL"
            comment = _about(field, role.name, role.patterns)
            own.append(ViewColumn(field.name, f"({value})::{field.sql_type}", comment))
        if table.merged_into:
            comment = f"Merged into discovered.{by_id[shown].name}, whose rows it shows."
        else:
            comment = "Withdrawn: its rows no longer make a table." if table.withdrawn else ""
        yield View(
            table.name,
            comment or table.description or table.name,
            f"{facts} f WHERE f.table_id = {shown} AND f.published AND NOT f.withdrawn",
            (*FIXED_COLUMNS, *own),
        )


def _about(field: Field, role: str, patterns: Sequence[str]) -> str:
    if field.part is not Part.VALUE:
        return _ABOUT[field.part].format(role)
    return f"{field.kind.capitalize()}, as in: {'; '.join(patterns[:_PATTERNS_IN_COMMENT])}"
