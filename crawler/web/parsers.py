"""Parse pages and lists on all cores, in processes that are killed when they overrun."""

import asyncio
import gc
import logging
import subprocess
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, ParamSpec, TypeVar

from crawler.errors import Refused
from crawler.page import Page
from crawler.text import one_line
from crawler.web import channel

if TYPE_CHECKING:
    from scrapy.http import Response

P = ParamSpec("P")
T = TypeVar("T")


class _Parser(NamedTuple):
    process: subprocess.Popen[bytes]
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter


class Parsers:
    def __init__(self, size: int, seconds: float) -> None:
        self._free = asyncio.Semaphore(size)
        self._idle: list[_Parser] = []
        self._seconds = seconds

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a function in a parser process. Whatever goes wrong there becomes `Refused`."""
        async with self._free:
            parser = self._idle.pop() if self._idle else await _start()
            try:
                async with asyncio.timeout(self._seconds):
                    parser.writer.write(channel.pack(partial(function, *args, **kwargs)))
                    result: T | Refused = await channel.receive_async(parser.reader)
            except BaseException as error:
                _stop(parser)
                if isinstance(error, TimeoutError):
                    raise Refused("too slow to parse", f"over {self._seconds:g} s") from None
                if isinstance(error, EOFError | ConnectionError):
                    raise Refused("unreadable", "the parser crashed") from None
                raise
            self._idle.append(parser)
        if isinstance(result, Refused):
            raise result
        return result

    async def page(self, response: "Response", with_links: bool) -> Page:
        kind = (response.headers.get("Content-Type") or b"").decode("latin-1")
        now = datetime.now(UTC)
        return await self.run(_read_page, response.body, response.url, now, kind, with_links)


def _read_page(content: bytes, url: str, now: datetime, kind: str, with_links: bool) -> Page:
    from crawler.pages import read_page  # Only the parser processes load trafilatura.

    return read_page(content, url, now, kind, with_links)


async def _start() -> _Parser:
    process, connection = channel.start(__name__)
    parser = _Parser(process, *await asyncio.open_connection(sock=connection, limit=2**22))
    await channel.receive_async(parser.reader)  # Starting up does not count against a page.
    return parser


def _stop(parser: _Parser) -> None:
    parser.writer.close()
    parser.process.kill()
    parser.process.wait()


def main() -> None:
    import crawler.pages.reading
    import crawler.web.listings  # noqa: F401

    logging.disable()
    gc.freeze()  # Spares each collection a walk through all the imported modules.
    parent = channel.to_parent()
    with suppress(EOFError, ConnectionError), parent.makefile("rb") as calls:
        parent.sendall(channel.pack("ready"))
        while True:
            call = channel.receive(calls)
            try:
                result = call()
            except Refused as refusal:
                result = refusal
            except Exception as error:
                result = Refused("unreadable", one_line(repr(error)))
            parent.sendall(channel.pack(result))
