"""The wordings that fill a table's columns."""

from sqlalchemy import Connection, text

from storage.browsing.queries import Result, fetch, present_name

_PATTERNS = text("""
    SELECT column_name, type, pattern
    FROM news.catalog_columns, unnest(patterns) WITH ORDINALITY listed(pattern, place)
    WHERE table_name = :name ORDER BY position, place""")


def patterns_of(connection: Connection, table: str) -> Result:
    """Column by column, commonest first."""
    return fetch(connection, _PATTERNS, name=present_name(connection, table))
