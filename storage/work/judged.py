"""What an extractor can learn from a table."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, text

_MENTIONS = text("""SELECT article_id, column_name, mention, verdict
    FROM news.cells c JOIN news.evidence USING (cell_id) JOIN news.articles USING (article_id)
    LEFT JOIN news.verdicts v ON v.row_id = c.row_id AND v.is_current
    WHERE c.table_name = :table AND copy_of IS NULL AND mention <> ''
    ORDER BY article_id, cell_id""")
_SAMPLE = text("""SELECT article_id FROM news.articles WHERE copy_of IS NULL AND event_id NOT IN (
        SELECT event_id FROM news.articles
        WHERE article_id = ANY(CAST(:ids AS bigint[])) AND event_id IS NOT NULL)
    ORDER BY md5(article_id::text) LIMIT :most""")


class Mention(NamedTuple):
    article_id: int
    column: str
    text: str
    verdict: str | None


def mentions(connection: Connection, table: str) -> list[Mention]:
    """Of all its rows, each with the row's verdict, if it has one."""
    return [Mention(*line) for line in connection.execute(_MENTIONS, {"table": table})]


def sample_without(connection: Connection, ids: Iterable[int], most: int) -> list[int]:
    """Originals from other stories than these articles'. The same ones are drawn each time."""
    return list(connection.scalars(_SAMPLE, {"ids": list(ids), "most": most}))
