"""Run a crawl and stream back what it finds."""

import os
import signal
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from crawler import channel
from crawler.errors import CrawlError
from crawler.records import (
    NO_MEMORY,
    USUAL_LIMITS,
    Days,
    Event,
    Limits,
    Memory,
    Outcome,
    Source,
    SourceReport,
)
from crawler.sources import validated
from crawler.text import one_line


def crawl(
    sources: Sequence[Source],
    days: Days | None = None,
    memory: Memory = NO_MEMORY,
    limits: Limits = USUAL_LIMITS,
) -> Generator[Event, None, None]:
    """Crawl what is new, or a range of days. Events saved in order are safe to resume from.

    Raises `CrawlError` after the last event if every source failed. Closing the generator, or
    the death of this process, stops the crawl.
    """
    job = channel.Job(
        validated(sources), days, limits, list(memory.validators), list(memory.layouts)
    )
    reports: list[SourceReport] = []
    # Scrapy's reactor can run only once in a process, so each crawl has its own.
    process, connection = channel.start("crawler.web.spider", new_session=True)
    try:
        with connection, connection.makefile("rb") as messages:
            reply: object = job
            while len(reports) < len(sources):
                try:
                    if reply is not None:
                        connection.sendall(channel.pack(reply))
                    message, reply = channel.receive(messages), None
                except (EOFError, ConnectionError):
                    raise CrawlError("The crawl broke off. Run it again to resume.") from None
                if isinstance(message, channel.Question):
                    reply = set(memory.known(message.keys))
                    continue
                if isinstance(message, SourceReport):
                    reports.append(message)
                yield message
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    raise_if_all_failed(reports)


def raise_if_all_failed(reports: Sequence[SourceReport]) -> None:
    if reports and all(report.error for report in reports):
        first = reports[0]
        raise CrawlError(f"Every source failed. {one_line(first.source)}: {first.error}.")


def check_sources(sources: Sequence[Source]) -> list[SourceReport]:
    """Try a few pages of each source and keep nothing. A source works if `stored` is above 0."""
    reports = {}
    untried: Counter[str] = Counter()
    trial = Limits(pages=10, sitemaps=10, source_seconds=120, wait_seconds=30)
    try:
        for event in crawl(sources, limits=trial):
            if isinstance(event, Outcome) and event.reason == "too many pages":
                untried[event.source] += event.count
            elif isinstance(event, SourceReport):
                reports[event.source] = replace(event, failed=event.failed - untried[event.source])
    except CrawlError:
        if len(reports) < len(sources):
            raise
    return [reports[source.name] for source in validated(sources)]
