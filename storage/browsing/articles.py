"""One stored article, and the rows that cite it or did before a correction."""

from typing import Any

from sqlalchemy import Connection, Row, text

from discovery.identity import NumberedRow
from storage.publishing import found
from storage.schema import found_rows
from storage.schema.memory import waiting

_ARTICLE = text(f"""SELECT a.*, EXISTS (SELECT FROM {waiting} WHERE article_id = :id) AS is_waiting
    FROM news.articles a WHERE article_id = :id""")
_SUCCESSOR = text("SELECT superseded_by FROM news.earlier_versions WHERE article_id = :id")
# A row belongs to the first of its stories, and the others are tied to that one.
_FOUND = text(f"""SELECT row_id, coalesce(merged_into, row_id) FROM {found_rows}
    WHERE NOT withdrawn AND :id = ANY(articles) AND event_id = ANY(CAST(:events AS bigint[]))""")


def load_article(connection: Connection, article_id: int) -> Row[Any] | None:
    return connection.execute(_ARTICLE, {"id": article_id}).first()


def later_version(connection: Connection, article_id: int) -> int | None:
    successor: int | None = connection.scalar(_SUCCESSOR, {"id": article_id})
    return successor


def rows_as_found(
    connection: Connection, article_id: int, events: list[int]
) -> list[tuple[int, NumberedRow]]:
    """Those of these events that cite the article, each with the id under which it is shown."""
    lines = connection.execute(_FOUND, {"id": article_id, "events": events})
    shown_as: dict[int, int] = dict(lines.all())
    return [(shown_as[row.id], row) for row in found.live_rows(connection, shown_as)]
