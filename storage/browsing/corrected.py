"""The corrections in force that bear on a row or a table, oldest first."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, text

from storage.schema import articles, corrections, facts, found_rows, view_names

_SELECT = f"""SELECT n.* FROM news.corrections n JOIN {corrections} c USING (correction_id)
    WHERE c.undone_at IS NULL AND"""
_FIXES = text(f"""{_SELECT} (n.action LIKE 'fix-%' OR n.action = 'accept-row')
    AND c.row_id = ANY(CAST(:id AS bigint) || ARRAY(
        SELECT row_id FROM {found_rows} WHERE merged_into = :id)) ORDER BY 1""")
_HIDING_ROW = text(f"""
    WITH cited AS (SELECT article_id, source FROM {articles} WHERE article_id IN (
        SELECT unnest(articles) FROM {found_rows} WHERE row_id = :id))
    {_SELECT} (n.action = 'reject-row' AND c.detail -> 'rows' @> to_jsonb(CAST(:id AS bigint))
        OR n.action = 'hide-table'
            AND c.table_id = (SELECT table_id FROM {facts} WHERE row_id = :id)
        OR c.article_id IN (SELECT article_id FROM cited)
        OR lower(c.source) IN (SELECT lower(source) FROM cited)) ORDER BY 1""")
_HIDING_TABLE = text(f"""{_SELECT} n.action = 'hide-table'
    AND c.table_id = (SELECT table_id FROM {view_names} WHERE name = :name) ORDER BY 1""")


def fixes_of_row(connection: Connection, row_id: int) -> Sequence[Row[Any]]:
    return connection.execute(_FIXES, {"id": row_id}).all()


def hiding_row(connection: Connection, row_id: int) -> Sequence[Row[Any]]:
    return connection.execute(_HIDING_ROW, {"id": row_id}).all()


def hiding_table(connection: Connection, name: str) -> Sequence[Row[Any]]:
    return connection.execute(_HIDING_TABLE, {"name": name}).all()
