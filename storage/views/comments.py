"""The COMMENTs of views and their columns."""

from collections.abc import Iterable

from psycopg import sql
from sqlalchemy import Connection, text

from storage.bulk import driver
from storage.views.view import View

_EXISTING = text("""
    SELECT c.relname, a.attname, d.description
    FROM pg_class c
    JOIN pg_description d ON d.objoid = c.oid AND d.classoid = 'pg_class'::regclass
    LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = d.objsubid
    WHERE c.relnamespace = CAST(:schema AS regnamespace)
""")


def write_comments(connection: Connection, schema: str, views: Iterable[View]) -> None:
    """Write those that differ from what the database has."""
    existing = set(map(tuple, connection.execute(_EXISTING, {"schema": schema})))
    for view in views:
        wanted = [(None, view.comment), *((c.name, c.comment) for c in view.columns)]
        statements = [
            sql.SQL("COMMENT ON COLUMN {} IS {}" if column else "COMMENT ON VIEW {} IS {}").format(
                sql.Identifier(*filter(None, [schema, view.name, column])), comment
            )
            for column, comment in wanted
            if (view.name, column, comment) not in existing
        ]
        if statements:
            driver(connection).execute(sql.SQL(";").join(statements))
