"""Polite, guarded requests. Each hop of a redirect and each retry passes every check again."""

import asyncio
import ipaddress
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from protego import Protego
from scrapy import Request
from scrapy.http import Response
from scrapy.utils.defer import maybe_deferred_to_future
from twisted.internet.error import DNSLookupError

from crawler.errors import Refused
from crawler.records import Limits, Source
from crawler.scope import Scope, is_public
from crawler.text import one_line
from crawler.urls import resolve, site_of
from crawler.web.failures import Barred, Unavailable, explain
from crawler.web.manners import ROBOT_NAME, TRY_AGAIN, retry_after

_TRIES = 3
# A list may take this many times as long as a page, for as long as its bytes keep coming.
_LIST_PATIENCE = 20
_ROBOTS_BYTES = 512_000  # RFC 9309 asks that at least 500 KiB be parsed.


@dataclass(frozen=True)
class _Kind:
    """How one kind of file is fetched. `seconds` are for a whole answer."""

    max_bytes: int
    seconds: float
    is_robots: bool = False


@dataclass
class _Host:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    delay: float = 0
    last_answer: float = float("-inf")
    closed_until: float = float("-inf")


class Web:
    """What all sources share: Scrapy's downloader, each host's pace, and robots.txt files."""

    def __init__(self, download: Callable[[Request], Awaitable[Response]], limits: Limits) -> None:
        self._download = download
        self._silences: dict[Request, asyncio.Timeout] = {}
        self.limits = limits
        self.hosts: defaultdict[str, _Host] = defaultdict(_Host)
        self.robots: dict[str, asyncio.Task[Protego | Refused]] = {}

    async def download(self, request: Request, kind: _Kind) -> Response:
        """Raises `Refused`."""
        request = request.copy()
        request.meta.update(download_maxsize=kind.max_bytes, download_timeout=kind.seconds)
        silence = self.limits.page_seconds
        try:
            # Scrapy's own limit, which also hangs up, ends a page. This one ends a stalled list.
            async with asyncio.timeout(silence + 1) as self._silences[request]:
                return await self._download(request)
        except TimeoutError:
            raise Unavailable("timed out", f"nothing came for {silence:g} s") from None
        except Exception as error:
            raise explain(error, kind.max_bytes, kind.seconds) from None
        finally:
            del self._silences[request]

    def heard(self, request: Request) -> None:
        """To be called whenever bytes of an answer arrive."""
        if (silence := self._silences.get(request)) and not silence.expired():
            silence.reschedule(asyncio.get_running_loop().time() + self.limits.page_seconds + 1)


def header(response: Response, name: str) -> str | None:
    value = response.headers.get(name)
    return value.decode("latin-1") if value else None


class Fetcher:
    """Makes one source's requests."""

    def __init__(self, web: Web, source: Source) -> None:
        self._web = web
        self._limits = web.limits
        self._delay = source.delay
        self._scope = Scope(source)

    async def get_page(self, url: str) -> Response:
        """Return a 2xx response, or raise `Refused`."""
        return await self._get(url, _Kind(self._limits.page_bytes, self._limits.page_seconds), {})

    async def get_list(self, url: str, conditions: Mapping[str, str]) -> Response:
        """The same for a feed or sitemap, which under `conditions` may also give a 304."""
        kind = _Kind(self._limits.list_bytes, _LIST_PATIENCE * self._limits.page_seconds)
        return await self._get(url, kind, conditions)

    async def _get(self, url: str, kind: _Kind, headers: Mapping[str, str]) -> Response:
        response = await self._follow(url, kind, headers)
        if 200 <= response.status < 300 or (response.status == 304 and headers):
            return response
        # A 403 counts, so that a site which turns the crawler away is soon left alone.
        passing = response.status in TRY_AGAIN | {403} or response.status >= 500
        raise (Unavailable if passing else Refused)(f"HTTP {response.status}")

    async def robots(self, url: str) -> Protego:
        address = urlsplit(url)._replace(path="/robots.txt", query="").geturl()
        await self._check(address)
        if address not in self._web.robots:
            self._web.robots[address] = asyncio.create_task(self._read_robots(address))
        # Shielded, since other sources may be waiting for the same file.
        rules = await asyncio.shield(self._web.robots[address])
        if isinstance(rules, Refused):
            raise Unavailable("robots.txt unreachable", str(rules))
        return rules

    async def _read_robots(self, address: str) -> Protego | Refused:
        kind = _Kind(self._limits.page_bytes, self._limits.page_seconds, is_robots=True)
        try:
            response = await self._follow(address, kind, {})
        except Refused as refusal:
            return refusal
        if response.status >= 500 or response.status == 429:
            return Refused(f"HTTP {response.status}")
        content = response.body[:_ROBOTS_BYTES] if response.status < 300 else b""
        rules = Protego.parse(content.decode("utf-8-sig", errors="replace"))
        host = self._web.hosts[site_of(address)]
        host.delay = max(host.delay, rules.crawl_delay(ROBOT_NAME) or 0)
        return rules

    async def _follow(self, url: str, kind: _Kind, headers: Mapping[str, str]) -> Response:
        for _ in range(self._limits.redirects + 1):
            # By RFC 9309 2.3.1.2, robots.txt may redirect to any other site.
            public = await self._check(url, any_site=kind.is_robots)
            if not kind.is_robots and not (await self.robots(url)).can_fetch(url, ROBOT_NAME):
                raise Barred("disallowed by robots.txt")
            meta = {} if public else {"proxy": None}
            response = await self._try(Request(url, headers=dict(headers), meta=meta), kind)
            location = response.headers.get("Location")
            if response.status not in (301, 302, 303, 307, 308) or not location:
                return response
            target = resolve(location.decode(errors="replace"), url)
            if not target:
                raise Barred("not a web address", one_line(location.decode(errors="replace")))
            url = target
        raise Refused("too many redirects", f"the limit is {self._limits.redirects}")

    async def _check(self, url: str, any_site: bool = False) -> bool:
        """Refuse an address that this source may not lead to. Return whether it is public."""
        if not any_site and not self._scope.owns(url):
            raise Barred("another site", f"if {site_of(url)} is this outlet's, add it to its sites")
        address = await _address_of(url)
        public = address is None or is_public(address)
        if not public and not self._scope.configured(url):
            raise Barred("private address", site_of(url))
        return public

    async def _try(self, request: Request, kind: _Kind) -> Response:
        host = self._web.hosts[site_of(request.url)]
        host.delay = max(host.delay, self._delay)
        async with host.turn:
            for attempt in range(1, _TRIES + 1):
                await self._wait_for(host)
                try:
                    response = await self._web.download(request, kind)
                except Refused as refusal:
                    # The whole source hangs on robots.txt, so any passing fault earns it a retry.
                    vital = kind.is_robots and isinstance(refusal, Unavailable)
                    if attempt == _TRIES or not (vital or refusal.reason == "broken download"):
                        raise
                    continue
                finally:
                    host.last_answer = time.monotonic()
                if response.status not in TRY_AGAIN:
                    break
                pause = retry_after(header(response, "Retry-After")) or host.delay * 2**attempt
                host.closed_until = time.monotonic() + pause
        return response

    async def _wait_for(self, host: _Host) -> None:
        wait = max(host.last_answer + host.delay, host.closed_until) - time.monotonic()
        if wait > max(self._limits.wait_seconds, self._delay):
            limit = self._limits.wait_seconds
            raise Unavailable("asked to wait", f"for {wait:,.0f} s; the limit is {limit:g} s")
        if wait > 0:
            await asyncio.sleep(wait)


async def _address_of(url: str) -> str | None:
    """Look a host up through Scrapy's DNS cache, so that the download goes to this very address."""
    from twisted.internet import reactor

    parts = urlsplit(url)
    host = parts.hostname or ""
    try:
        return str(ipaddress.ip_address(host))
    except ValueError:
        resolver: Any = reactor
    try:
        return str(await maybe_deferred_to_future(resolver.resolve(host)))
    except (DNSLookupError, UnicodeError):
        if parts.scheme in getproxies() and not proxy_bypass(host):
            return None  # Behind a proxy, outside names are the proxy's to resolve.
        raise Unavailable("unknown host", host) from None
