"""The crawl, cut into tasks for a scheduler. They pass only names, and each is safe to repeat."""

import logging
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Self

from broadsheet.home import Home
from broadsheet.sources import choose_sources
from broadsheet.steps.crawl import Harvest, crawl
from crawler.errors import InputError
from crawler.records import Days
from crawler.urls import resolve
from storage.runs import RunKind

log = logging.getLogger(__name__)

# Airflow maps a task over at most 1,024 values.
_MOST_TASKS = 1000
_FEEDS_REACH_BACK = timedelta(days=1)


@dataclass(frozen=True)
class Order:
    """What a run fetches: whatever is new until `fresh_until`, and its own `days` after that."""

    kind: RunKind
    days: Days | None = None
    fresh_until: datetime | None = None
    cc_news: str | None = None

    @classmethod
    def for_interval(cls, start: datetime | None, end: datetime | None, backfill: bool) -> Self:
        """A run that was started by hand may have no interval."""
        if not start or not end:
            return cls("run")
        last_moment = max(start, end - timedelta.resolution)
        days = Days(start.astimezone(UTC).date(), last_moment.astimezone(UTC).date())
        return cls("backfill", days) if backfill else cls("run", days, end + _FEEDS_REACH_BACK)

    @classmethod
    def for_range(cls, first_day: str, last_day: str, cc_news: str | None) -> Self:
        days = Days(date.fromisoformat(first_day), date.fromisoformat(last_day))
        if cc_news is not None and not (cc_news := resolve(cc_news)):
            raise InputError("cc_news_url is not an http or https address without a password.")
        return cls("backfill", days, cc_news=cc_news)

    def is_past(self) -> bool:
        return bool(self.days) and (not self.fresh_until or self.fresh_until <= datetime.now(UTC))


def list_sources(home: Home, order: Order) -> list[list[str]]:
    """The names for each crawl task: usually one, but one pass over CC-NEWS serves them all."""
    names = [source.name for source in choose_sources(home, None)]
    tasks = 1 if order.cc_news else min(len(names), _MOST_TASKS)
    return [names[first::tasks] for first in range(tasks)]


def crawl_sources(home: Home, names: list[str], order: Order) -> None:
    """Raises `CrawlError` if none of them could be read."""
    listed = {source.name: source for source in choose_sources(home, None)}
    if missing := [name for name in names if name not in listed]:
        raise InputError(
            f"{home.sources_file} on this worker has no source named {missing[0]!r}. "
            "Give every worker the same file."
        )
    sources = [listed[name] for name in names]
    with home.connect() as connection:
        if not order.is_past():
            _report(crawl(connection, sources))
        # Asked again, since the wait behind a backfill of the same site can outlast the feeds.
        if order.is_past():
            _report(crawl(connection, sources, order.days, order.cc_news))


def _report(harvest: Harvest) -> None:
    log.info(
        "New articles: %s. Skipped: %s. Failed: %s.",
        harvest.new,
        dict(harvest.skipped) or 0,
        dict(harvest.failed) or 0,
    )
    for report in harvest.reports:
        if report.gaps:
            log.warning("%s offers nothing for %s", report.source, ", ".join(map(str, report.gaps)))
