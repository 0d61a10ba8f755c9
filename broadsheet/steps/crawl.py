"""Sources -> stored articles, and a record of what was not stored."""

import logging
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date, datetime

import msgspec
from sqlalchemy import Connection

from broadsheet.progress import stage
from broadsheet.steps.store import Arrival, store_articles
from crawler import crawling
from crawler.dates import utc_day
from crawler.records import Days, Event, Layout, Memory, Outcome, Result, Source, Validator
from crawler.records import SourceReport as Report
from crawler.scope import named_sites
from crawler.urls import key_of, site_of, url_key
from storage.intake import crawls

log = logging.getLogger(__name__)


@dataclass
class Harvest:
    """`skipped` and `failed` count by reason."""

    new: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    failed: Counter[str] = field(default_factory=Counter)
    reports: list[Report] = field(default_factory=list)


def crawl(
    connection: Connection,
    sources: Sequence[Source],
    days: Days | None = None,
    cc_news: str | None = None,
) -> Harvest:
    """Crawl what is new, or a range of days. `cc_news` is the address of that archive.

    Each event is saved as it comes, so a crawl that stops anywhere resumes with nothing lost.
    Crawls of one site take turns, so the later one fetches only what the earlier one left.
    """
    # CC-NEWS may take days and asks nothing of the outlets, so it must not hold up their crawls.
    outlets = [site for source in sources for site in (*named_sites(source), *source.sites)]
    with crawls.turn_at(connection, [site_of(cc_news)] if cc_news and days else outlets) as waited:
        if waited:
            time.sleep(max(source.delay for source in sources))
        return _harvest(connection, sources, days, cc_news)


def _harvest(
    connection: Connection, sources: Sequence[Source], days: Days | None, cc_news: str | None
) -> Harvest:
    names = [source.name for source in sources]
    with connection.begin():
        started, memory = crawls.start(connection, names), _memory(connection, names)
    if cc_news and days:
        from crawler.ccnews import read_cc_news

        events = read_cc_news(sources, days, memory, base_url=cc_news)
    else:
        events = crawling.crawl(sources, days, memory)
    harvest = Harvest()
    with stage("Crawling") as advance, closing(events):
        for event in events:
            with connection.begin():
                harvest.new += _save(connection, event, days, started)
            if isinstance(event, Outcome):
                advance(event.count)
                if event.count and not event.article:
                    counts = harvest.failed if event.result is Result.FAILED else harvest.skipped
                    counts[event.reason] += event.count
            elif isinstance(event, Report):
                harvest.reports.append(event)
                if event.error:
                    log.warning("Could not read %s: %s", event.source, event.error)
    return harvest


def _memory(connection: Connection, names: Sequence[str]) -> Memory:
    def known(keys: Sequence[str]) -> set[str]:
        with connection.begin():
            return crawls.known(connection, keys)

    layouts = crawls.load_layouts(connection, names)
    return Memory(
        known=known,
        validators=[Validator(*row) for row in crawls.load_validators(connection, names)],
        layouts=[msgspec.msgpack.decode(layout, type=Layout) for layout in layouts],
    )


def _save(connection: Connection, event: Event, days: Days | None, started: datetime) -> bool:
    """Return whether that added an article."""
    match event:
        case Outcome():
            crawls.remember(connection, event.remember)
            if event.article:
                arrivals = store_articles(connection, [event.article])
                return arrivals[Arrival.NEW] + arrivals[Arrival.SUPERSEDING] > 0
            crawls.save_misses(connection, _misses(event, days))
        case Validator():
            crawls.save_validator(connection, *msgspec.structs.astuple(event))
        case Layout():
            crawls.save_layout(connection, event.source, msgspec.msgpack.encode(event))
        case Report():
            asked = () if event.error else days or [utc_day(started)]
            read = sorted(set(asked) - set(event.gaps))
            crawls.finish_source(connection, event.source, started, read, event.error)
    return False


def _misses(outcome: Outcome, days: Days | None) -> Iterator[crawls.Miss]:
    def miss(key: str, day: date, url: str, times: int) -> crawls.Miss:
        why = outcome.result is Result.FAILED, outcome.reason, outcome.detail
        return crawls.Miss(key, outcome.source, day, bool(outcome.pages), *why, url, times)

    if outcome.pages:
        yield from (miss(url_key(url), outcome.day, url, 1) for url in outcome.pages)
    elif outcome.count:
        for day in days if days and outcome.whole_range else [outcome.day]:
            key = key_of(f"{day} {outcome.url} {outcome.reason}")
            yield miss(key, day, outcome.url, outcome.count)
