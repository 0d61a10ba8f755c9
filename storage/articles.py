"""Articles, and what was wrong with the files that they came from."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from sqlalchemy import Connection, select

from discovery.records import Article
from storage import bulk
from storage.schema import articles, problems

_FIELDS = ("external_id", "url", "source", "title", "text", "published_at", "fetched_at")


class InputProblem(NamedTuple):
    path: str
    line: int | None
    reason: str
    detail: str
    kept: bool


def add_articles(connection: Connection, batch: Iterable[Article]) -> int:
    """Store those not yet stored, and count them. Any difference but the fetch time is new."""
    rows = (
        (
            bulk.digest(
                [a.external_id, a.url, a.source, a.title, a.text, _instant(a.published_at)]
            ),
            _offset(a.published_at),
            *(getattr(a, field) for field in _FIELDS),
        )
        for a in batch
    )
    return bulk.add_new(connection, articles, ("digest", "utc_offset", *_FIELDS), rows)


def add_problems(connection: Connection, batch: Iterable[InputProblem]) -> None:
    rows = ((bulk.digest(problem), *problem) for problem in batch)
    bulk.add_new(connection, problems, ("digest", *InputProblem._fields), rows)


def load_articles(connection: Connection, ids: Sequence[int]) -> dict[int, Article]:
    query = select(articles).where(bulk.among(articles.c.article_id, ids))
    return {
        row.article_id: Article(
            text=row.text,
            title=row.title,
            external_id=row.external_id,
            url=row.url,
            source=row.source,
            published_at=_local(row.published_at, row.utc_offset),
            fetched_at=row.fetched_at,
        )
        for row in connection.execute(query.order_by(articles.c.article_id))
    }


def _instant(moment: datetime | None) -> float | None:
    return moment.timestamp() if moment else None


def _offset(moment: datetime | None) -> int | None:
    offset = moment.utcoffset() if moment else None
    return int(offset.total_seconds()) if offset else None


def _local(moment: datetime | None, offset: int | None) -> datetime | None:
    return moment.astimezone(timezone(timedelta(seconds=offset or 0))) if moment else None
