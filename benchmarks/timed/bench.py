"""The homes and the news that the groups share, and how a time is taken and written."""

import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import msgspec
from harness import Home, home

from crawler.files import read_articles
from discovery.records import Article

Lines = Iterator[tuple[str, Sequence[str]]]

SHOOTINGS = "gold/shootings/articles.jsonl.xz"
NIGHT = "news/reuters1987/1987-10.jsonl.xz"


class Bench:
    """Homes are made when a group first needs them, and go when `stack` closes."""

    def __init__(self, data: Path, large: Path, stack: ExitStack) -> None:
        self.data, self._original, self._stack = data, large, stack
        self.first_night = 0.0

    def folder(self) -> Path:
        return Path(self._stack.enter_context(TemporaryDirectory()))

    def articles(self, name: str) -> list[Article]:
        return [item for item in read_articles([self.data / name]) if isinstance(item, Article)]

    def empty(self) -> Home:
        return started(self._stack.enter_context(home()))

    @cached_property
    def small(self) -> Home:
        broadsheet = self.empty()
        self.first_night = seconds(broadsheet, "run", self.data / NIGHT)
        return broadsheet

    @cached_property
    def large(self) -> Home:
        copy = shutil.copytree(self._original, self.folder() / "home")
        return started(self._stack.enter_context(home(copy)))

    @property
    def homes(self) -> tuple[Home, Home]:
        return self.small, self.large


def started(broadsheet: Home) -> Home:
    """So that no figure includes the start of PostgreSQL."""
    broadsheet("tables")
    return broadsheet


def seconds(call: Callable[..., object], *arguments: object, times: int = 1) -> float:
    """The median of so many calls."""
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        call(*arguments)
        taken.append(time.perf_counter() - start)
    return median(taken)


def figure(taken: float, size: int = 0, unit: str = "") -> str:
    if taken < 0.099:
        text = f"{1000 * taken:.2g} ms"
    else:
        text = f"{taken:.2f} s" if taken < 1 else f"{taken:.1f} s"
    return f"{text}, {size:,} {unit}" if unit else text


def count(broadsheet: Home, source: str) -> int:
    return broadsheet.query(f"SELECT count(*) FROM {source}")[0]["count"]


def write_jsonl(path: Path, records: Sequence[object]) -> None:
    path.write_bytes(msgspec.json.Encoder().encode_lines(records))
