"""Entities: finding them by name, their rows, and whom they share rows with."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, text

from storage.browsing.selection import LEFT_OUT_AS
from storage.schema import PRIVATE, cells, facts

# Indexed, for a query of the entities' table or view.
NAME_WORDS = f"{PRIVATE}.name_words(name, aliases)"

_AS_QUERY = f"""plainto_tsquery('simple',
    array_to_string(tsvector_to_array({PRIVATE}.name_words(:name, '{{}}')), ' '))"""
_HOLDING = f"ARRAY(SELECT entity_id FROM news.entities WHERE {NAME_WORDS} @@ (SELECT {_AS_QUERY}))"
_NAMED = text(f"""
    SELECT entity_id, name, type, rows, planned, country, region FROM news.entities JOIN (
        SELECT entity_id, count(DISTINCT row_id) AS rows,
            count(DISTINCT row_id) FILTER (WHERE f.status = 'planned') AS planned
        FROM {cells} c JOIN {facts} f USING (row_id)
        WHERE entity_id = ANY({_HOLDING}) AND NOT c.withdrawn AND f.published AND NOT f.withdrawn
        GROUP BY entity_id) counted USING (entity_id)
    ORDER BY rows DESC, name LIMIT :limit""")
_NAMES_IT = "f.row_id = ANY(ARRAY(SELECT row_id FROM news.cells WHERE entity_id = :id))"
_OWN_ROWS = f"news.facts f WHERE f.published AND {_NAMES_IT}"
_NEWEST_FIRST = "ORDER BY event_date DESC NULLS LAST, 1"
_LINKED = text(f"""
    SELECT n.entity_id, n.name, n.type, shared.rows, shared.table_name FROM (
        SELECT entity_id, count(DISTINCT row_id) AS rows,
            mode() WITHIN GROUP (ORDER BY table_name) AS table_name
        FROM news.cells WHERE entity_id <> :id
            AND row_id = ANY(ARRAY(SELECT row_id FROM {_OWN_ROWS}))
        GROUP BY entity_id ORDER BY rows DESC, entity_id LIMIT :limit
    ) shared JOIN news.entities n USING (entity_id) ORDER BY rows DESC, name""")


def load_entity(connection: Connection, entity_id: int) -> Row[Any] | None:
    query = text("SELECT * FROM news.entities WHERE entity_id = :id")
    return connection.execute(query, {"id": entity_id}).first()


def named(connection: Connection, name: str, limit: int) -> Sequence[Row[Any]]:
    """Those whose names hold all these words, with the most published rows first."""
    return connection.execute(_NAMED, {"name": name, "limit": limit}).all()


def ids_named(connection: Connection, name: str, table: str) -> list[int]:
    """Those in a table whose names hold all these words."""
    query = text(f"""SELECT DISTINCT entity_id FROM news.cells WHERE table_name = :table
        AND entity_id = ANY({_HOLDING}) ORDER BY 1""")
    return list(connection.scalars(query, {"name": name, "table": table}))


def history(connection: Connection, entity_id: int) -> Sequence[Row[Any]]:
    """The id, table and status of each of its published rows, newest first."""
    query = f"SELECT row_id, table_name, status FROM {_OWN_ROWS} {_NEWEST_FIRST}"
    return connection.execute(text(query), {"id": entity_id}).all()


def left_out(connection: Connection, entity_id: int) -> Sequence[Row[Any]]:
    """The id of each of its other rows, and its `sort`: doubtful, denied or uncertain."""
    query = f"""SELECT row_id, {LEFT_OUT_AS} AS sort FROM news.facts f
        WHERE NOT f.published AND {_NAMES_IT} {_NEWEST_FIRST}"""
    return connection.execute(text(query), {"id": entity_id}).all()


def linked(connection: Connection, entity_id: int, limit: int) -> Sequence[Row[Any]]:
    """Those it shares the most rows with, each with the table where that happens most."""
    return connection.execute(_LINKED, {"id": entity_id, "limit": limit}).all()
