"""Articles, and what was wrong with the files that they came from."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, timedelta, timezone
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import Connection, select, text, update
from sqlalchemy.dialects.postgresql import insert

from discovery.records import Article
from storage import bulk
from storage.schema import articles, problems

_FIELDS = ("external_id", "url", "source", "title", "text", "published_at", "fetched_at")
_COLUMNS = ("digest", "utc_offset", *_FIELDS)


class InputProblem(NamedTuple):
    path: str
    line: int | None
    reason: str
    detail: str
    kept: bool
    failed: bool
    source: str | None
    day: date | None


def add_articles(
    connection: Connection,
    batch: Iterable[Article],
    known_by: Callable[[Article], str] = attrgetter("text"),
) -> int:
    """Store those not yet stored, and count them. Any difference but the fetch time is new.

    `known_by` gives the text by which an article is recognised.
    """
    return bulk.add_new(connection, articles, _COLUMNS, (_row(a, known_by(a)) for a in batch))


def add_article(
    connection: Connection, article: Article, known_by: Callable[[Article], str]
) -> bool:
    """Like `add_articles`, without the temporary table that only a batch repays."""
    values = dict(zip(_COLUMNS, _row(article, known_by(article)), strict=True))
    statement = insert(articles).on_conflict_do_nothing().returning(articles.c.article_id)
    return connection.scalar(statement, values) is not None


def erase_articles(connection: Connection, ids: Sequence[int]) -> None:
    """An address or id may spell out the headline. The source and times stay, to be counted."""
    erased = update(articles).values(purged=True, title="", text="", url=None, external_id=None)
    connection.execute(erased.where(bulk.among(articles.c.article_id, ids)))


def add_problems(connection: Connection, batch: Iterable[InputProblem]) -> None:
    rows = ((bulk.digest(problem), *problem) for problem in batch)
    bulk.add_new(connection, problems, ("digest", *InputProblem._fields), rows)


def days_without_articles(connection: Connection, first: date, last: date) -> list[date]:
    query = text(f"""SELECT day::date
        FROM generate_series(CAST(:first AS timestamptz), :last, interval '1 day') day
        WHERE NOT EXISTS (
            SELECT FROM {articles} WHERE published_at >= day AND published_at < day + '1 day'
            AND superseded_by IS NULL)""")
    return list(connection.scalars(query, {"first": first, "last": last}))


def load_articles(connection: Connection, ids: Sequence[int]) -> dict[int, Article]:
    wanted = articles.c["article_id", "utc_offset", *_FIELDS]
    query = select(*wanted).where(bulk.among(articles.c.article_id, ids))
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


def _row(a: Article, known_by: str) -> tuple[object, ...]:
    identity = [a.external_id, a.url, a.source, a.title, known_by, _instant(a.published_at)]
    return (
        bulk.digest(identity),
        utc_offset(a.published_at),
        *(getattr(a, name) for name in _FIELDS),
    )


def _instant(moment: datetime | None) -> float | None:
    return moment.timestamp() if moment else None


def utc_offset(moment: datetime | None) -> int | None:
    offset = moment.utcoffset() if moment else None
    return int(offset.total_seconds()) if offset else None


def _local(moment: datetime | None, offset: int | None) -> datetime | None:
    return moment.astimezone(timezone(timedelta(seconds=offset or 0))) if moment else None
