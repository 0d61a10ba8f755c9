"""Find a source's feeds and sitemaps, and gather the pages that they list."""

from asyncio import wrap_future
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import partial

from msgspec.structs import replace
from scrapy.http import Response

from crawler.errors import Refused
from crawler.intake import Intake
from crawler.page import Page
from crawler.parsers import Parsers
from crawler.records import Limits, Result, Validator
from crawler.urls import resolve
from crawler.web import selection
from crawler.web.failures import Barred
from crawler.web.fetcher import Fetcher, header
from crawler.web.listings import Entry, Listing, looks_like_listing, read_listing
from crawler.web.sharing import Shared

_MAX_FOUND_FEEDS = 10
_MAX_GENERAL_ENTRIES = 100_000


async def page_of(response: Response, parsers: Parsers, with_links: bool) -> Page:
    kind, now = header(response, "Content-Type") or "", datetime.now(UTC)
    return await wrap_future(parsers.page(response.body, response.url, now, kind, with_links))


class Lists:
    def __init__(
        self,
        intake: Intake,
        fetcher: Fetcher,
        parsers: Parsers,
        limits: Limits,
        validators: Iterable[Validator],
        shared: Shared,
    ) -> None:
        self._shared = shared
        self._intake, self._fetcher, self._parsers, self._limits = intake, fetcher, parsers, limits
        self._source, self._days = intake.source, intake.days
        self._today = datetime.now(UTC).date()
        # A range takes only some of a list's pages, so it neither uses nor leaves validators.
        self._earlier = {
            v.url: v for v in validators if v.source == self._source.name and not self._days
        }
        self._room = limits.sitemaps * len(self._days or [self._today])
        self._tried: set[str] = set()
        self._chosen: list[Entry] = []
        self._general: list[Entry] = []
        self._has_news_list = False
        self.answered: list[str] = []
        self.validators: list[Validator] = []
        self.older = 0
        self.unchanged = False
        self.offer_pages = False
        self.home: Page | None = None

    async def gather(self) -> list[Entry]:
        """Return the listed pages that are worth fetching, best first."""
        source = self._source
        await self._read_all([*source.feeds, *source.sitemaps])
        if self._days:
            await self._read_all(source.archives)
        if not self.offer_pages or (
            self._days and not selection.reach_over(source.archives, self._days)
        ):
            await self._discover()
        if not self.offer_pages:
            await self._read_all(source.archives)
        general = selection.recent(self._general, self._today, self._has_news_list)
        self.older -= len(general)
        return selection.newest_first(self._chosen) + general

    async def _discover(self) -> None:
        url = self._source.url

        def fail(refusal: Refused) -> None:
            if not self.offer_pages:  # Otherwise the home page was only worth a try.
                self._intake.count(Result.FAILED, url, refusal)

        try:
            robots = await self._fetcher.robots(url)
        except Refused as refusal:
            fail(refusal)
            return
        try:
            response = await self._fetcher.get_page(url)
            if looks_like_listing(response.body):
                await self._read(url, 0)
                return
            self.home = await page_of(response, self._parsers, with_links=True)
            url = self.home.url
            robots = await self._fetcher.robots(url)
            await self._read_all(self.home.feeds[:_MAX_FOUND_FEEDS], found=True)
        except Refused as refusal:
            fail(refusal)
        named = [link for address in robots.sitemaps if (link := resolve(address, url))]
        await self._read_all(sorted(named, key=lambda link: "news" not in link), found=True)
        if not named and (usual := resolve("/sitemap.xml", url)):
            await self._read(usual, 0, guessed=True)

    async def _read_all(self, urls: Iterable[str], depth: int = 0, found: bool = False) -> None:
        urls = [url for url in urls if url not in self._tried]
        for index, url in enumerate(urls):
            if found and len(self._tried) >= self._room:
                why = Refused("too many sitemaps", f"the limit is {self._room:,}")
                result = Result.FAILED if self._days else Result.SKIPPED
                self._intake.count(result, url, why, count=len(urls) - index)
                return
            await self._read(url, depth, found)

    async def _read(self, url: str, depth: int, found: bool = False, guessed: bool = False) -> None:
        if url in self._tried:
            return
        self._tried.add(url)
        try:
            if depth > self._limits.sitemap_depth:
                raise Refused("sitemaps nested too deep", f"the limit is {depth - 1}")
            parts = await self._open(url)
        except Refused as refusal:
            if not guessed:
                barred = found and isinstance(refusal, Barred)
                self._intake.count(Result.SKIPPED if barred else Result.FAILED, url, refusal)
            return
        self.answered.append(url)
        chosen = selection.parts_to_open(parts, self._days, self._today)
        await self._read_all([part.url for part in chosen], depth + 1, found=True)

    async def _open(self, url: str) -> list[Entry]:
        """Take in a list's pages, and return its parts if it is an index."""
        conditions = {}
        if earlier := self._earlier.get(url):
            both = {"If-None-Match": earlier.etag, "If-Modified-Since": earlier.last_modified}
            conditions = {name: value for name, value in both.items() if value}
        listing = await self._shared.listing(url, conditions, partial(self._fetch, url, conditions))
        if not listing:
            self.unchanged = self.offer_pages = True
            return []
        self._take(listing, url)
        etag, modified = listing.etag, listing.last_modified
        # An index may stay the same while its parts change.
        if (etag or modified) and listing.entries and not listing.parts and not self._days:
            self.validators.append(Validator(self._source.name, url, etag, modified))
        return listing.parts

    async def _fetch(self, url: str, conditions: dict[str, str]) -> Listing | None:
        """None if the list is unchanged."""
        response = await self._fetcher.get_list(url, conditions)
        if response.status == 304:
            return None
        max_bytes = self._limits.list_bytes
        parsing = self._parsers.submit(read_listing, response.body, response.url, max_bytes)
        etag, modified = (_printable(header(response, n)) for n in ("ETag", "Last-Modified"))
        return replace(await wrap_future(parsing), etag=etag, last_modified=modified)

    def _take(self, listing: Listing, url: str) -> None:
        self.offer_pages |= bool(listing.entries or (self._days and listing.parts))
        self._has_news_list |= listing.news
        entries = selection.in_range(listing, url, self._days) if self._days else listing.entries
        entries = [replace(entry, listed_in=url) for entry in entries]
        if self._days or listing.news:
            self._chosen += entries
        else:
            self.older += len(entries)
            self._general = selection.newest_first(self._general + entries)[:_MAX_GENERAL_ENTRIES]


def _printable(value: str | None) -> str | None:
    return value if value and value.isascii() and value.isprintable() else None
