"""What was read, and what was not, by source and by day."""

from datetime import date

from sqlalchemy import Connection, text

from storage.browsing.queries import Result, fetch
from storage.schema import articles, crawled_days, last_crawls
from storage.schema.review import ARTICLE_DAY

_QUIET_DAYS = 3
_QUIET_INTERVALS = 3
_USUAL_PACE_DAYS = 30

# `days` is news.coverage, with a line for each day that a crawled source has no record of.
_DAYS_AND_FLAGS = f"""
    WITH recorded AS (
        SELECT * FROM news.coverage
        WHERE CAST(:first AS date) IS NULL OR day BETWEEN :first AND :last
    ),
    days AS (
        SELECT *, CASE WHEN failed > 0 AND stored + skipped = 0 AND NOT crawled THEN 'not read'
            WHEN failed > 0 OR NOT crawled AND source IN (SELECT source FROM {last_crawls})
            THEN 'partly read' ELSE 'read' END AS state
        FROM recorded
        UNION ALL
        SELECT d::date, l.source, 0, 0, 0, false, NULL, 'not read'
        FROM {last_crawls} l, generate_series(
            coalesce(CAST(:first AS date),
                (SELECT min(day) FROM {crawled_days} c WHERE c.source = l.source)),
            least(CAST(:last AS date), current_date - 1), interval '1 day') d
        WHERE NOT EXISTS (SELECT FROM recorded r WHERE r.source = l.source AND r.day = d::date)
    ),
    pace AS (
        SELECT source, max(day) AS last_article,
            percentile_cont(0.5) WITHIN GROUP (ORDER BY pause) AS days_between
        FROM (SELECT source, day, rank() OVER backwards AS place,
                lag(day) OVER backwards - day AS pause
            FROM (SELECT DISTINCT source, {ARTICLE_DAY} AS day FROM {articles}
                WHERE source IN (SELECT source FROM {last_crawls})) stored
            WHERE day IS NOT NULL
            WINDOW backwards AS (PARTITION BY source ORDER BY day DESC)) active
        WHERE place <= {_USUAL_PACE_DAYS} GROUP BY source
    ),
    flags AS (
        SELECT source, last_article, started_at::date AS last_crawl, error, CASE
            WHEN NOT finished THEN 'unfinished'
            WHEN error IS NOT NULL THEN 'failing'
            WHEN last_article IS NULL
                OR (SELECT max(day) FROM {crawled_days} c WHERE c.source = l.source) - last_article
                > greatest({_QUIET_DAYS}, {_QUIET_INTERVALS} * days_between) THEN 'quiet'
            END AS flag
        FROM {last_crawls} l LEFT JOIN pace USING (source)
    )"""

_BY_DAY = text(f"""{_DAYS_AND_FLAGS}
    SELECT day, source, state, stored, skipped, failed, flag, reasons
    FROM (SELECT *, dense_rank() OVER (ORDER BY day DESC) AS place FROM days) ranked
    LEFT JOIN flags USING (source)
    WHERE CAST(:latest AS integer) IS NULL OR place <= :latest
    ORDER BY place, source""")

_BY_SOURCE = text(f"""{_DAYS_AND_FLAGS}
    SELECT source, flag, last_crawl, last_article, sum(stored) AS stored, sum(skipped) AS skipped,
        sum(failed) AS failed, count(day) FILTER (WHERE state = 'not read') AS days_not_read, error
    FROM flags LEFT JOIN days USING (source)
    GROUP BY source, flag, last_crawl, last_article, error ORDER BY flag, source""")


def by_day(
    connection: Connection, first: date | None, last: date | None, latest: int | None = None
) -> Result:
    """A line for each source and day, newest first. `latest` keeps only that many days."""
    return fetch(connection, _BY_DAY, first=first, last=last, latest=latest)


def by_source(connection: Connection, first: date | None, last: date | None) -> Result:
    """A line for each source that has been crawled, flagged ones first."""
    return fetch(connection, _BY_SOURCE, first=first, last=last)


def has_crawls(connection: Connection) -> bool:
    return bool(connection.scalar(text(f"SELECT EXISTS (SELECT FROM {last_crawls})")))
