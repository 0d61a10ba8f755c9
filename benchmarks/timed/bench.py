"""The homes and the news that the groups share."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import psycopg
from harness import Home, home
from psycopg.rows import dict_row

from crawler.files import read_articles
from discovery.records import Article
from timed.clock import Clock

# Features, each with its figure on one home, or with its small and large ones.
Cells = Iterator[tuple[str, str]]
Lines = Iterator[tuple[str, Sequence[str]]]

SHOOTINGS = "gold/shootings/articles.jsonl.xz"
SEARCH = "company buys rival"


class Bench:
    """Homes are made when a group first needs them, and go when `stack` closes."""

    def __init__(
        self, data: Path, small: Path | None, large: Path, clock: Clock, stack: ExitStack
    ) -> None:
        self.data, self._small, self._large, self._stack = data, small, large, stack
        self.clock, self.seconds = clock, clock.seconds

    def folder(self) -> Path:
        return Path(self._stack.enter_context(TemporaryDirectory()))

    def articles(self, name: str, most: int | None = None) -> list[Article]:
        items = read_articles([self.data / name])
        return list(islice((item for item in items if isinstance(item, Article)), most))

    def empty(self) -> Home:
        return self._started(self.folder())

    @cached_property
    def small(self) -> Home:
        if self._small:
            return self._copy(self._small)
        Home(folder := self.folder())("demo")
        return self._started(folder / "demo")

    @cached_property
    def large(self) -> Home:
        return self._copy(self._large)

    def on_both(self, timed: Callable[[Home], Cells]) -> Lines:
        small, large = list(timed(self.small)), list(timed(self.large))
        for (feature, first), (_, second) in zip(small, large, strict=True):
            yield feature, [first, second]

    def _copy(self, original: Path) -> Home:
        return self._started(shutil.copytree(original, self.folder() / "home"))

    def _started(self, folder: Path) -> Home:
        """So that no figure includes the start of PostgreSQL, or a migration."""
        broadsheet = self._stack.enter_context(home(folder))
        broadsheet("tables")
        self.clock.include(folder)
        return broadsheet


@cache
def url_of(broadsheet: Home) -> str:
    return broadsheet("db", "url").strip()


def query(broadsheet: Home, text: str) -> list[dict]:
    """Quicker than the command, for what is not timed."""
    with psycopg.connect(url_of(broadsheet), row_factory=dict_row) as database:
        return database.execute(text.encode()).fetchall()


def count(broadsheet: Home, source: str) -> int:
    return query(broadsheet, f"SELECT count(*) FROM {source}")[0]["count"]


def largest(broadsheet: Home, number: int = 1) -> list[dict]:
    return query(broadsheet, f"TABLE news.catalog ORDER BY row_count DESC, 1 LIMIT {number}")


def write_jsonl(path: Path, records: Sequence[object]) -> None:
    path.write_bytes(msgspec.json.Encoder().encode_lines(records))
