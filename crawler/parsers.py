"""Parse pages and lists in other processes, which die when one overruns its time."""

import gc
import logging
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any, Self, TypeVar

from crawler import channel
from crawler.errors import Refused
from crawler.page import Page
from crawler.text import one_line

T = TypeVar("T")

# At least two, so that one page that is slow to parse leaves a parser for the others.
PARSERS = min(max(2, os.cpu_count() or 2), 8)


class _Parser:
    def __init__(self) -> None:
        self.process, self._connection = channel.start(__name__)
        self._answers = self._connection.makefile("rb")

    def ask(self, call: Callable[[], object], seconds: float) -> Any:
        self._connection.sendall(channel.pack((call, seconds)))
        return channel.receive(self._answers)

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self._answers.close()
        self._connection.close()


class Parsers:
    """Up to `size` processes, started when needed. concurrent.futures cannot stop just one."""

    def __init__(self, size: int, seconds: float) -> None:
        self._threads = ThreadPoolExecutor(size)
        self._by_thread: dict[int, _Parser] = {}
        self._seconds = seconds

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(cancel_futures=True)
        for parser in self._by_thread.values():
            parser.stop()

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        """Call a function in a parser process. Whatever goes wrong there becomes `Refused`."""
        return self._threads.submit(self._call, partial(function, *arguments))

    def page(
        self, content: bytes, url: str, fetched_at: datetime, kind: str, with_links: bool = False
    ) -> Future[Page]:
        return self.submit(_read_page, content, url, fetched_at, kind, with_links)

    def _call(self, call: Callable[[], T]) -> T:
        thread = threading.get_ident()
        parser = self._by_thread[thread] = self._by_thread.get(thread) or _Parser()
        try:
            result: T | Refused = parser.ask(call, self._seconds)
        except (EOFError, ConnectionError):
            self._by_thread.pop(thread).stop()
            if parser.process.returncode == -signal.SIGALRM:
                raise Refused("too slow to parse", f"over {self._seconds:g} s") from None
            raise Refused("unreadable", "the parser crashed") from None
        if isinstance(result, Refused):
            raise result
        return result


def ahead(started: Iterable[T]) -> Iterator[T]:
    """Draw enough items early to keep the parsers busy. An error comes after those before it."""
    waiting: deque[T] = deque()
    try:
        for item in started:
            waiting.append(item)
            if len(waiting) > 4 * PARSERS:
                yield waiting.popleft()
    except Exception:
        yield from waiting
        raise
    yield from waiting


def _read_page(*arguments: Any) -> Page:
    from crawler.pages import read_page  # Only the parser processes load trafilatura.

    return read_page(*arguments)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's.
    import crawler.pages  # noqa: F401

    logging.disable()
    gc.freeze()  # Spares each collection a walk through all the imported modules.
    parent = channel.to_parent()
    with suppress(EOFError, ConnectionError), parent.makefile("rb") as calls:
        while True:
            call, seconds = channel.receive(calls)
            # With no handler, the alarm ends this process even inside C code or as an orphan.
            signal.setitimer(signal.ITIMER_REAL, seconds)
            try:
                result = call()
            except Refused as refusal:
                result = refusal
            except Exception as error:
                result = Refused("unreadable", one_line(repr(error)))
            signal.setitimer(signal.ITIMER_REAL, 0)
            parent.sendall(channel.pack(result))
