"""What is new: the latest rows, tables that grow fast, and what the runs did."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from math import sqrt
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, text

from storage.schema import articles, changes, events, facts, tables
from storage.schema.review import ARTICLE_DAY, article_days

RECENT_DAYS = 7
_USUAL_DAYS = 90
_FEWEST_EVENTS = 3
_LEAST_RATIO = 2
_LEAST_DEVIATIONS = 2.5

_ROWS = f"""{events} e JOIN {facts} f USING (event_id) JOIN {tables} t USING (table_id)
    WHERE f.published AND NOT f.withdrawn"""
# A wrong date in the future must not hold the front page.
_NEWEST = text(f"""SELECT first_published_at FROM {events} e WHERE first_published_at <= now()
    AND EXISTS (SELECT FROM {facts} f WHERE event_id = e.event_id AND published AND NOT withdrawn)
    ORDER BY 1 DESC LIMIT 1""")
_NEWS = text(f"""SELECT t.name, count(*) AS rows,
        count(*) FILTER (WHERE f.status = 'planned') AS planned,
        (array_agg(f.row_id ORDER BY f.independent_reports DESC, f.confidence DESC, f.row_id))[1:4]
            AS best
    FROM {_ROWS} AND e.first_published_at > :since AND e.first_published_at <= :until
    GROUP BY t.name ORDER BY sum(f.independent_reports * f.confidence) DESC, t.name""")
_GROWTH = text(f"""SELECT t.name,
        count(DISTINCT event_id) FILTER (WHERE e.first_published_at > :since),
        count(DISTINCT event_id) FILTER (WHERE e.first_published_at <= :since)
    FROM {_ROWS} AND e.first_published_at > :before AND e.first_published_at <= :until
    GROUP BY t.name""")
_READ = text(f"""SELECT count(*) FILTER (WHERE published_at > :since),
        count(*) FILTER (WHERE published_at <= :since)
    FROM {articles} WHERE published_at > :before AND published_at <= :until
    AND superseded_by IS NULL""")
_LAST_RUN = f"""(SELECT max(r.run_id) FROM news.runs r
    WHERE kind <> 'correction' AND EXISTS (SELECT FROM {changes} c WHERE c.run_id = r.run_id))"""
_PLANNED_ADDED = f"""SELECT count(DISTINCT row_id) FROM {changes} c JOIN {facts} f USING (row_id)
    WHERE c.change = 'added' AND f.status = 'planned' AND c.run_id ="""


class Growth(NamedTuple):
    table: str
    events: int
    expected: float

    @property
    def deviations(self) -> float:
        """The root of a Poisson count has a standard deviation of about a half."""
        return 2 * (sqrt(self.events) - sqrt(self.expected))


def newest_moment(connection: Connection) -> datetime | None:
    """When the newest story that has a row broke."""
    moment: datetime | None = connection.scalar(_NEWEST)
    return moment


def news(connection: Connection, until: datetime, days: int) -> Sequence[Row[Any]]:
    """The tables with rows from the stories of these days, most reported first."""
    return connection.execute(_NEWS, {"since": until - timedelta(days), "until": until}).all()


def growing(connection: Connection, until: datetime) -> list[Growth]:
    """Tables with far more events of late than the number of articles read would explain."""
    since = until - timedelta(RECENT_DAYS)
    span = {"before": since - timedelta(_USUAL_DAYS), "since": since, "until": until}
    read_lately, read_before = connection.execute(_READ, span).one()
    if read_before < read_lately or not read_before:
        return []
    found = (
        # Half an event is added, as none in the past does not mean that none was to be expected.
        Growth(name, lately, (before + 0.5) * read_lately / read_before)
        for name, lately, before in connection.execute(_GROWTH, span)
    )
    fast = (
        growth
        for growth in found
        if growth.events >= max(_FEWEST_EVENTS, _LEAST_RATIO * growth.expected)
        and growth.deviations >= _LEAST_DEVIATIONS
    )
    return sorted(fast, key=lambda growth: -growth.deviations)


def new_tables(connection: Connection) -> Sequence[Row[Any]]:
    """Of the last run that changed anything, largest first."""
    query = f"""SELECT table_name, row_count, planned_count
        FROM news.changes JOIN news.catalog USING (table_name)
        WHERE run_id = {_LAST_RUN} AND row_id IS NULL AND change = 'added' ORDER BY 2 DESC, 1"""
    return connection.execute(text(query)).all()


def revised_rows(connection: Connection, limit: int) -> Sequence[Row[Any]]:
    """Of the same run, with changes to cells before those to a row's date or support."""
    query = f"""SELECT c.row_id, c.table_name, c.column_name, c.old_value, c.new_value
        FROM news.changes c LEFT JOIN news.catalog_columns k USING (table_name, column_name)
        WHERE c.run_id = {_LAST_RUN} AND c.change = 'revised' AND c.row_id IS NOT NULL
        ORDER BY k.type IS NULL, c.old_value IS NULL, c.row_id DESC, c.column_name LIMIT :limit"""
    return connection.execute(text(query), {"limit": limit}).all()


def runs(connection: Connection, limit: int) -> Sequence[Row[Any]]:
    query = text(f"""SELECT *, ({_PLANNED_ADDED} r.run_id) AS planned_added FROM (
        SELECT * FROM news.runs WHERE kind <> 'correction' ORDER BY run_id DESC LIMIT :limit) r
        ORDER BY run_id DESC""")
    return connection.execute(query, {"limit": limit}).all()


def planned_added(connection: Connection, run_id: int) -> int:
    """How many of the rows that a run added are only planned, as they now stand."""
    return int(connection.execute(text(f"{_PLANNED_ADDED} :id"), {"id": run_id}).scalar_one())


def articles_by_day(connection: Connection) -> dict[date, int]:
    query = (
        f"SELECT day, articles FROM {article_days} WHERE day <= current_date + 1 AND articles > 0"
    )
    return dict(connection.execute(text(query)).all())


def last_day_read(connection: Connection) -> date | None:
    query = f"SELECT max({ARTICLE_DAY}) FROM {articles} WHERE {ARTICLE_DAY} <= current_date"
    day: date | None = connection.scalar(text(query))
    return day


def newest_article(connection: Connection) -> datetime | None:
    query = f"""SELECT max(coalesce(published_at, fetched_at)) FROM {articles}
        WHERE {ARTICLE_DAY} = :day"""
    moment: datetime | None = connection.scalar(text(query), {"day": last_day_read(connection)})
    return moment
