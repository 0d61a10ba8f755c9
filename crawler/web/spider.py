"""The crawl's own process: a Scrapy spider that visits every source side by side."""

import asyncio
import os
import signal
import socket
import traceback
from collections import deque
from collections.abc import AsyncIterator, Sequence
from typing import Any

from scrapy import Spider, signals
from scrapy.crawler import AsyncCrawlerProcess

from crawler import channel
from crawler.certificates import authorities_file
from crawler.parsers import PARSERS, Parsers
from crawler.records import Event, Limits, Source
from crawler.web.fetcher import Web
from crawler.web.manners import USER_AGENT
from crawler.web.sharing import Shared
from crawler.web.visit import Visit

_SOURCES_AT_ONCE = 200
_KEYS_A_QUESTION = 5000


def _settings(limits: Limits) -> dict[str, Any]:
    return {
        "USER_AGENT": USER_AGENT,
        "DOWNLOAD_VERIFY_CERTIFICATES": True,
        "DOWNLOAD_HANDLERS": dict.fromkeys(("data", "file", "ftp", "s3")),
        "DOWNLOAD_TIMEOUT": limits.page_seconds,
        "DNS_TIMEOUT": limits.page_seconds,
        "DNSCACHE_SIZE": 1_000_000,  # A checked address must never be looked up anew.
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
        "COOKIES_ENABLED": False,
        "LOG_LEVEL": "CRITICAL",
        # The fetcher does these itself. Scrapy's own ignore Crawl-delay and Retry-After, and
        # take a server error on robots.txt for permission.
        "ROBOTSTXT_OBEY": False,
        "RETRY_ENABLED": False,
        "REDIRECT_ENABLED": False,
        "METAREFRESH_ENABLED": False,
        # Each source has one request under way. Shared caps would let slow ones block the rest.
        "CONCURRENT_REQUESTS": 2 * _SOURCES_AT_ONCE,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 2 * _SOURCES_AT_ONCE,
        "RESPONSE_MAX_ACTIVE_SIZE": 0,
        "REACTOR_THREADPOOL_MAXSIZE": _SOURCES_AT_ONCE,
    }


class _Caller:
    """The process that started this one. It saves what is emitted and knows what is known."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._waiting: deque[asyncio.Future[set[str]]] = deque()
        self._listening = asyncio.create_task(self._listen())

    def emit(self, event: Event) -> None:
        self._writer.write(channel.pack(event))

    async def known(self, keys: Sequence[str]) -> set[str]:
        """Waiting for the answer also keeps the crawl from running ahead of a slow caller."""
        found: set[str] = set()
        for start in range(0, len(keys), _KEYS_A_QUESTION):
            answer = asyncio.get_running_loop().create_future()
            self._waiting.append(answer)
            question = channel.Question(list(keys[start : start + _KEYS_A_QUESTION]))
            self._writer.write(channel.pack(question))
            found |= await answer
        return found

    async def hang_up(self) -> None:
        self._writer.write_eof()
        await self._listening

    async def _listen(self) -> None:
        try:
            while True:
                keys = await channel.receive_async(self._reader)
                if not (answer := self._waiting.popleft()).cancelled():
                    answer.set_result(keys)
        finally:
            # The caller is done or dead. This process leads a group that holds only its parsers.
            os.killpg(os.getpid(), signal.SIGKILL)


class NewsSpider(Spider):
    name = "news"
    job: channel.Job
    connection: socket.socket

    async def start(self) -> AsyncIterator[Any]:
        caller = _Caller(*await asyncio.open_connection(sock=self.connection))
        try:
            await self._visit_all(caller)
        except Exception:
            traceback.print_exc()
        await caller.hang_up()
        yield  # Never reached: Scrapy wants a generator.

    async def _visit_all(self, caller: _Caller) -> None:
        job = self.job
        assert self.crawler.engine
        web = Web(self.crawler.engine.download_async, job.limits)
        self.crawler.signals.connect(web.heard, signals.bytes_received)
        shared = Shared(job.sources)
        parsers = Parsers(PARSERS, job.limits.page_seconds)
        room = asyncio.Semaphore(_SOURCES_AT_ONCE)

        async def visit(source: Source) -> None:
            async with room:
                await Visit(source, job, web, shared, parsers, caller.emit, caller.known).run()

        await asyncio.gather(*map(visit, job.sources))


def main() -> None:
    connection = channel.to_parent()
    # Nothing follows the job until this side asks, so the buffer cannot read too far.
    with connection.makefile("rb") as stream:
        job = channel.receive(stream)
    os.environ["SSL_CERT_FILE"] = authorities_file()  # Scrapy has no setting for it.
    process = AsyncCrawlerProcess(_settings(job.limits))
    process.crawl(NewsSpider, job=job, connection=connection)
    process.start(install_signal_handlers=False)
