"""One source's crawl: its listed pages or, where it has no lists, its links."""

import asyncio
import re
from collections import deque
from collections.abc import Callable, Iterable
from datetime import date
from urllib.parse import urlsplit

from msgspec.structs import replace

from crawler.channel import Job
from crawler.dates import no_later_than
from crawler.errors import Refused
from crawler.intake import Intake
from crawler.page import Page
from crawler.parsers import Parsers
from crawler.records import Event, Result, Source
from crawler.text import one_line
from crawler.urls import url_key, without_tracking
from crawler.web import updates
from crawler.web.failures import Barred, Unavailable
from crawler.web.fetcher import Fetcher, Web
from crawler.web.listings import Entry
from crawler.web.lists import Lists, page_of
from crawler.web.sharing import Shared

# The longest that a new site's first articles wait for layout analysis.
_HOLD_SECONDS = 15
_NEVER_NEWS = re.compile(
    r"\.(jpe?g|png|gif|webp|svg|ico|pdf|zip|gz|mp[34]|mov|css|js|json|xml|rss|docx?|xlsx?)$"
    r"|^/(about|contact|privacy|terms|cookies?|log-?in|sign-?(in|up)|subscribe|search|account)"
    r"(-(us|policy|of-use|of-service|and-conditions))?(/|\.html|$)",
    re.IGNORECASE,
)


class Visit:
    def __init__(
        self,
        source: Source,
        job: Job,
        web: Web,
        shared: Shared,
        parsers: Parsers,
        emit: Callable[[Event], None],
        known: updates.Known,
    ) -> None:
        self._limits, self._parsers, self._emit, self._known = job.limits, parsers, emit, known
        self._intake = Intake(source, job.days, job.layouts, emit, shared.articles)
        self._claimed = shared.pages
        self._fetcher = Fetcher(web, source)
        self._lists = Lists(
            self._intake, self._fetcher, parsers, job.limits, job.validators, shared
        )
        self._day_count = len(job.days) if job.days else 1
        self._queue: deque[tuple[Entry, int]] = deque()
        self._queued: set[str] = set()
        self._read_before: set[Entry] = set()
        self._unsettled: set[str] = set()
        self._following_links = False
        self._failures = 0

    async def run(self) -> None:
        seconds = self._limits.source_seconds * self._day_count
        try:
            async with asyncio.timeout(seconds):
                await self._crawl()
        except TimeoutError:
            self._give_up(Refused("out of time", f"a source has {seconds:g} s"))
        except Refused as refusal:
            self._give_up(refusal)
        except Exception as error:  # Whatever one site provokes, the others go on.
            self._give_up(Refused("internal error", one_line(repr(error))))
        self._intake.finish(self._lists.answered, self._lists.unchanged, self._lists.older)

    async def _crawl(self) -> None:
        await self._enqueue(await self._lists.gather(), 0)
        if not self._lists.offer_pages and (home := self._lists.home):
            self._following_links = True
            self._queued |= {url_key(home.url), url_key(self._intake.source.url)}
            if not home.links:
                self._intake.count(Result.FAILED, home.url, Refused("no feed, sitemap or link"))
            await self._enqueue_links(home, 1)
        asyncio.get_running_loop().call_later(_HOLD_SECONDS, self._intake.release)
        try:
            await self._empty_queue()
        except Refused:
            self._save_validators()
            raise
        self._save_validators()

    async def _empty_queue(self) -> None:
        room = self._limits.pages * self._day_count
        for _ in range(room):
            if not self._queue:
                return
            await self._fetch(*self._queue[0])
            self._queue.popleft()
            if self._queue and self._failures >= self._limits.failures_in_a_row:
                raise Refused("source gave out", f"after {self._failures} failures in a row")
        if self._queue:
            raise Refused("too many pages", f"the limit is {room:,} for one crawl")

    async def _enqueue(self, entries: Iterable[Entry], depth: int) -> None:
        listed: dict[str, Entry] = {}
        for entry in entries:
            if (key := url_key(entry.url)) not in self._queued:
                listed[key] = listed.get(key, entry).joined_with(entry)
        self._queued.update(listed)
        # A page that several sources list is read by the first of them that may.
        others = self._claimed.intersection(listed)
        self._claimed.update(key for key, e in listed.items() if self._intake.scope.owns(e.url))
        known = await self._known([key for key in listed if key not in others])
        for key, entry in listed.items():
            if key in known or key in others:
                self._intake.known += 1
                self._intake.offered_days.update(filter(None, [entry.likely_day]))
            elif entry.language and not entry.language.startswith("en"):
                why = Refused("other language", one_line(entry.language, 20))
                self._intake.count_pages(Result.SKIPPED, [entry.url], why, entry.likely_day)
            else:
                self._queue.append((entry, depth))
        own = [e for key, e in listed.items() if key in known and self._intake.scope.owns(e.url)]
        changed = await updates.updated(own, self._known)
        self._read_before.update(changed)
        self._queue.extend((entry, depth) for entry in changed)

    async def _enqueue_links(self, page: Page, depth: int) -> None:
        # A site that invents links without end must not fill the memory.
        full = len(self._queue) > 10 * self._limits.pages * self._day_count
        if depth <= self._limits.link_depth and not full:
            links = (url for url in page.links if not _NEVER_NEWS.search(urlsplit(url).path))
            await self._enqueue(map(Entry, filter(self._intake.scope.owns, links)), depth)

    async def _fetch(self, entry: Entry, depth: int) -> None:
        try:
            response = await self._fetcher.get_page(without_tracking(entry.url))
            page = await page_of(response, self._parsers, self._following_links)
        except Refused as refusal:
            result = Result.SKIPPED if isinstance(refusal, Barred) else Result.FAILED
            self._intake.count_pages(result, [entry.url], refusal, entry.likely_day)
            self._failures += isinstance(refusal, Unavailable)
            if result is Result.FAILED:
                self._unsettled.add(entry.listed_in)
            return
        self._failures = 0
        if not page.published_at:
            page = replace(page, published_at=no_later_than(entry.published_at, page.fetched_at))
        keys = {url_key(entry.url), url_key(page.url)}
        if page.refusal:
            # A section page is worth another look, and a redirect may have led to a shared wall.
            keys = set() if self._following_links else {url_key(entry.url)}
        first_time = entry not in self._read_before
        if keys:
            keys |= updates.watch_keys(entry, page, first_time)
        if first_time:
            known = not page.refusal and bool(await self._known([self._intake.identity(page)]))
            self._intake.add(entry.url, page, keys, known)
        else:
            same = bool(await self._known([updates.text_key(page)]))
            self._intake.add_again(entry.url, page, keys, same)
        if self._following_links:
            await self._enqueue_links(page, depth + 1)

    def _save_validators(self) -> None:
        """Only a list whose pages are all dealt with may be passed over when it is unchanged."""
        self._intake.release()
        waiting = self._unsettled | {entry.listed_in for entry, _ in self._queue}
        for validator in self._lists.validators:
            if validator.url not in waiting:
                self._emit(validator)

    def _give_up(self, why: Refused) -> None:
        left: dict[date | None, list[str]] = {}
        for entry, _ in self._queue:
            left.setdefault(entry.likely_day, []).append(entry.url)
        for day, urls in left.items():
            self._intake.count_pages(Result.FAILED, urls, why, day)
        if not left:
            self._intake.count(Result.FAILED, self._intake.source.url, why)
