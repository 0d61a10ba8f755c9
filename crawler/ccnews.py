"""The past, from Common Crawl's CC-NEWS: every archive of the range is streamed and sifted."""

import gzip
import re
import zlib
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import TypeVar

from warcio.exceptions import ArchiveLoadFailed

from crawler import COMMON_CRAWL
from crawler.crawling import raise_if_all_failed
from crawler.downloads import Download, Server
from crawler.errors import Refused
from crawler.intake import Intake
from crawler.parsers import Parsers
from crawler.records import (
    NO_MEMORY,
    USUAL_LIMITS,
    Days,
    Event,
    Limits,
    Memory,
    Result,
    Source,
    SourceReport,
)
from crawler.scope import domains_above
from crawler.sources import validated
from crawler.text import one_line
from crawler.urls import key_of, site_of, url_key
from crawler.warc import captures

T = TypeVar("T")

# An archive is named after the time of its crawl, which follows publication.
_CRAWL_LAG = timedelta(days=2)
_ARCHIVE = re.compile(r"crawl-data/CC-NEWS/\d{4}/\d\d/CC-NEWS-(\d{8})\d{6}-\d+\.warc\.gz")


def read_cc_news(
    sources: Sequence[Source],
    days: Days,
    memory: Memory = NO_MEMORY,
    limits: Limits = USUAL_LIMITS,
    base_url: str = COMMON_CRAWL,
) -> Generator[Event, None, None]:
    """Like `crawl`, but from CC-NEWS. An archive that was read to its end is not read again."""
    reports = []
    with Parsers(1, limits.page_seconds) as parsers:
        for event in _Sifter(validated(sources), days, memory, limits, base_url, parsers).run():
            if isinstance(event, SourceReport):
                reports.append(event)
            yield event
    raise_if_all_failed(reports)


class _Sifter:
    def __init__(
        self,
        sources: list[Source],
        days: Days,
        memory: Memory,
        limits: Limits,
        base_url: str,
        parsers: Parsers,
    ) -> None:
        self._days, self._memory, self._limits = days, memory, limits
        self._parsers = parsers
        self._base_url = base_url.rstrip("/") + "/"
        self._events: deque[Event] = deque()
        self._intakes = [
            Intake(s, days, memory.layouts, self._events.append, set()) for s in sources
        ]
        self._by_site = {
            site: intake
            for intake in reversed(self._intakes)
            for site in (site_of(intake.source.url), *intake.source.sites)
        }
        self._seen: set[str] = set()
        self._server = Server(limits)

    def run(self) -> Iterator[Event]:
        last = min(self._days.last + _CRAWL_LAG, datetime.now(UTC).date())
        # An archive begun late on the day before runs on into the range.
        crawl_days = Days(self._days.first - timedelta(1), max(last, self._days.first))
        archives: dict[date, list[str]] = {}
        refusals: dict[str, Refused] = {}
        for month in dict.fromkeys(f"{day:%Y/%m}" for day in crawl_days):
            try:
                for day, path in self._streamed(
                    f"crawl-data/CC-NEWS/{month}/warc.paths.gz", _paths
                ):
                    archives.setdefault(day, []).append(path)
            except Refused as refusal:
                refusals[month] = refusal
        any_read = False
        for day in crawl_days:
            paths = sorted(archives.get(day, []))
            if day in self._days and not paths:
                why = refusals.get(f"{day:%Y/%m}")
                if not why or why.reason == "HTTP 404":
                    why = Refused("gap in CC-NEWS")
                self._fail(day, self._base_url, why)
            for path in paths[-1:] if day < self._days.first else paths:
                try:
                    yield from self._read_archive(path, day)
                    any_read = True
                except Refused as refusal:
                    self._fail(day, self._base_url + path, refusal)
            yield from self._drain()
        for intake in self._intakes:
            intake.finish(unchanged=any_read and any(day in self._days for day in archives))
        yield from self._drain()

    def _read_archive(self, path: str, day: date) -> Iterator[Event]:
        marks = {
            intake: key_of(f"{path} {self._days} {intake.source.url} {intake.source.sites}")
            for intake in self._intakes
        }
        if len(self._memory.known(list(marks.values()))) == len(set(marks.values())):
            for intake in self._intakes:
                intake.offered_days.add(day)
            return
        yield from self._streamed(path, self._sift)
        for intake, mark in marks.items():
            intake.release()
            why, url = Refused("archive read"), self._base_url + path
            intake.count(Result.SKIPPED, url, why, day, count=0, remember=[mark])
        yield from self._drain()

    def _sift(self, download: Download) -> Iterator[Event]:
        for capture in captures(download, self._limits.page_bytes, self._intake_for):
            intake, key = self._intake_for(capture.url), url_key(capture.url)
            if not intake or key in self._seen:
                continue
            self._seen.add(key)
            if self._memory.known([key]):
                intake.known += 1
                intake.offered_days.add(capture.fetched_at.date())
                continue
            page = capture.start(self._parsers, self._limits.page_bytes)()
            # A wall in the archive should not keep a later crawl from trying the page itself.
            keys = [] if page.refusal else [key]
            intake.add(capture.url, page, keys, bool(self._memory.known([intake.identity(page)])))
            yield from self._drain()

    def _streamed(self, path: str, read: Callable[[Download], Iterator[T]]) -> Iterator[T]:
        try:
            with Download(self._server, self._base_url + path) as download:
                yield from read(download)
        except (OSError, EOFError, ArchiveLoadFailed, zlib.error) as error:
            raise Refused("broken download", one_line(error)) from None

    def _intake_for(self, url: str) -> Intake | None:
        sites = domains_above(site_of(url))
        return next((self._by_site[site] for site in sites if site in self._by_site), None)

    def _fail(self, day: date, url: str, why: Refused) -> None:
        for intake in self._intakes:
            intake.count(Result.FAILED, url, why, day)

    def _drain(self) -> Iterator[Event]:
        while self._events:
            yield self._events.popleft()


def _paths(download: Download) -> Iterator[tuple[date, str]]:
    listing = gzip.GzipFile(fileobj=download).read(10_000_000).decode(errors="replace")
    for match in _ARCHIVE.finditer(listing):
        yield date.fromisoformat(match[1]), match[0]
