"""What a correction would take away, to be told before it is made."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, text

from storage.schema import articles, cells, corrections, facts
from storage.schema.review import verdicts
from storage.views.review import IS_CURRENT, WAS_CORRECTED

_OF_COLUMN = text(f"""
    WITH own AS (SELECT row_id FROM news.cells JOIN news.facts USING (row_id, table_name)
        WHERE table_name = :table AND column_name = :column AND published)
    SELECT count(*),
        count(*) FILTER (WHERE (
            SELECT count(*) FROM {cells} c WHERE c.row_id = own.row_id AND NOT c.withdrawn) = 1),
        (SELECT count(*) FROM {verdicts} v JOIN {facts} f USING (row_id)
            WHERE row_id IN (TABLE own) AND {IS_CURRENT} AND NOT {WAS_CORRECTED})
    FROM own""")
_GOING = """SELECT article_id FROM news.articles
    WHERE lower(source) = lower(:source) OR article_id = :article"""
_OF_ARTICLES = text(f"""
    WITH going AS ({_GOING}), citing AS (
        SELECT row_id, table_name, status = 'planned' AS planned,
            bool_and(article_id IN (TABLE going)) AS alone
        FROM news.facts JOIN news.cells USING (row_id, table_name)
        JOIN news.evidence USING (cell_id) WHERE published AND row_id IN (
            SELECT row_id FROM going JOIN news.evidence USING (article_id)
            JOIN news.cells USING (cell_id))
        GROUP BY 1, 2, 3)
    SELECT table_name, count(*) FILTER (WHERE alone) AS alone,
        count(*) FILTER (WHERE NOT alone) AS shared,
        count(*) FILTER (WHERE alone AND planned) AS planned_alone,
        count(*) FILTER (WHERE NOT alone AND planned) AS planned_shared
    FROM citing GROUP BY 1 ORDER BY 2 DESC, 3 DESC, 1""")
_SOURCES = text(f"""SELECT min(source) AS name, sum(stored)::bigint AS articles
    FROM (SELECT source, count(*) AS stored FROM {articles}
        WHERE source <> '' AND superseded_by IS NULL GROUP BY 1) s
    WHERE lower(source) NOT IN (
        SELECT lower(source) FROM {corrections} WHERE undone_at IS NULL AND source IS NOT NULL)
    GROUP BY lower(source) ORDER BY lower(source)""")


class ColumnLoss(NamedTuple):
    """Of published rows: their cells in it, those with no other cell, and verdicts that lapse."""

    cells: int
    rows: int
    verdicts: int


class ArticleLoss(NamedTuple):
    """For each table, the published rows that cite them `alone`, and those `shared` with others."""

    articles: int
    tables: Sequence[Row[Any]]


def of_column(connection: Connection, table: str, column: str) -> ColumnLoss:
    return ColumnLoss(*connection.execute(_OF_COLUMN, {"table": table, "column": column}).one())


def of_articles(connection: Connection, source: str, article_id: int) -> ArticleLoss:
    """Those of a source, or the one with this id."""
    which = {"source": source or None, "article": article_id}
    number = connection.execute(text(f"SELECT count(*) FROM ({_GOING}) g"), which).scalar_one()
    return ArticleLoss(number, connection.execute(_OF_ARTICLES, which).all())


def sources(connection: Connection) -> Sequence[Row[Any]]:
    """Those that can be removed."""
    return connection.execute(_SOURCES).all()
