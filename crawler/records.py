"""What a crawl takes and what it gives back."""

from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date, timedelta
from enum import StrEnum

from msgspec import Struct

from crawler.errors import InputError
from discovery.records import Article


class Source(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """An outlet. `sites` names further domains that are its own; `delay` is in seconds."""

    name: str
    url: str
    feeds: tuple[str, ...] = ()
    sitemaps: tuple[str, ...] = ()
    archives: tuple[str, ...] = ()
    sites: tuple[str, ...] = ()
    delay: float = 1.0


class Days(Struct, frozen=True):
    """UTC publication days, both ends included."""

    first: date
    last: date

    def __post_init__(self) -> None:
        if self.last < self.first:
            raise InputError(f"The range ends on {self.last}, before its start on {self.first}.")
        if self.first.year < 1700:
            raise InputError(f"The range starts on {self.first}, too early for any news.")
        if self.last.year > date.today().year + 1:
            raise InputError(f"The range ends on {self.last}, too far in the future.")

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last

    def nearest(self, day: date) -> date:
        return min(max(day, self.first), self.last)

    def __len__(self) -> int:
        return (self.last - self.first).days + 1

    def __iter__(self) -> Iterator[date]:
        return (self.first + timedelta(offset) for offset in range(len(self)))


class Limits(Struct, frozen=True, kw_only=True):
    """`pages`, `sitemaps` and `source_seconds` are for one source and each day of a range."""

    page_bytes: int = 10_000_000
    list_bytes: int = 55_000_000  # The sitemap protocol allows 50 MiB.
    page_seconds: float = 30
    wait_seconds: float = 120
    source_seconds: float = 3600
    pages: int = 2000
    sitemaps: int = 100
    sitemap_depth: int = 3
    link_depth: int = 3
    redirects: int = 5
    failures_in_a_row: int = 10


class Result(StrEnum):
    STORED = "stored"
    SKIPPED = "skipped"
    FAILED = "failed"


class Outcome(Struct, frozen=True, kw_only=True):
    """What became of `count` pages. Save `article` and `remember` in one transaction.

    `day` is the UTC day of publication where that is known, else the day of the crawl.
    `reason` is a short fixed phrase, empty for a stored article. `count` is 0 where there is
    only something to remember. `pages` has their addresses, and is empty for a fault of a list or
    a whole source. With `whole_range`, such a fault may have cost any day of the crawl's range.
    """

    source: str
    day: date
    result: Result
    url: str
    reason: str = ""
    detail: str = ""
    count: int = 1
    pages: tuple[str, ...] = ()
    whole_range: bool = False
    article: Article | None = None
    remember: tuple[str, ...] = ()


class Validator(Struct, frozen=True):
    """Lets the next crawl ask whether a feed has changed. Replaces that of its source and URL."""

    source: str
    url: str
    etag: str | None
    last_modified: str | None


class PageLayout(Struct, frozen=True, array_like=True):
    """Hashes of a page's title, its blocks, and those of them that are foreign to its story."""

    story: int
    blocks: tuple[int, ...]
    foreign: tuple[int, ...]


class Layout(Struct, frozen=True):
    """A source's latest pages. Replaces the source's earlier layout."""

    source: str
    pages: tuple[PageLayout, ...]


class SourceReport(Struct, frozen=True, kw_only=True):
    """A source's last event. `error` is set if nothing of it could be read.

    `known` counts listed pages that an earlier crawl has read, and `older` those left for a crawl
    of their own days. `lists` holds the feeds and sitemaps that answered, and `gaps` the days of
    a range for which nothing was on offer.
    """

    source: str
    stored: int
    skipped: int
    failed: int
    known: int
    older: int
    lists: tuple[str, ...]
    gaps: tuple[date, ...]
    error: str | None


Event = Outcome | Validator | Layout | SourceReport


class Memory(Struct, frozen=True, kw_only=True):
    """What earlier crawls left.

    `known` returns those of the given keys that came in an `Outcome.remember`. It is a look-up,
    so that a night's cost does not grow with the archive, and runs in the caller's thread.
    """

    known: Callable[[Sequence[str]], Collection[str]] = frozenset[str]().intersection
    validators: Sequence[Validator] = ()
    layouts: Sequence[Layout] = ()


NO_MEMORY = Memory()
USUAL_LIMITS = Limits()
