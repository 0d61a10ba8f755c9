"""One source's pages, turned into outcomes: duplicates out, furniture off, everything counted."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import UTC, date, datetime

from crawler.dates import utc_day
from crawler.errors import UNREADABLE, Refused
from crawler.layout import ONLY_FURNITURE, Furniture
from crawler.page import Page
from crawler.records import Days, Event, Layout, Outcome, Result, Source, SourceReport
from crawler.scope import Scope
from crawler.text import one_line
from crawler.urls import key_of, plain_form
from discovery.records import Article

# A new site's first articles wait until there are enough of them to tell its furniture.
_WARM_UP_PAGES = 12


class Intake:
    def __init__(
        self,
        source: Source,
        days: Days | None,
        layouts: Iterable[Layout],
        emit: Callable[[Event], None],
        taken: set[str],
    ) -> None:
        """`taken` has the identities of the articles that any source of this crawl has given."""
        self.source = source
        self.days = days
        self.scope = Scope(source)
        self.known = 0
        self.offered_days: set[date] = set()
        self._emit = emit
        self._furniture = Furniture(p for x in layouts if x.source == source.name for p in x.pages)
        self._held: list[tuple[str, Page, tuple[str, ...]]] = []
        self._taken = taken
        self._counts: Counter[Result] = Counter()
        self._pages_read = 0
        self._first_failure: str | None = None

    def identity(self, page: Page) -> str:
        """A key that an article's addresses share.

        The title is part of it, because some sites give all their pages one canonical link.
        """
        address = plain_form(page.own_canonical(self.scope.owns) or page.url)
        return key_of(f"{address} {page.title or page.blocks}")

    def add(self, asked: str, page: Page, keys: Collection[str], known: bool) -> None:
        """Take the page that `asked` led to, under `keys`. `known` is about its identity."""
        self._pages_read += 1
        day, identity = _day_of(page), self.identity(page)
        if page.published_at:
            self.offered_days.add(day)
        if page.refusal:
            result = Result.FAILED if page.refusal.reason in UNREADABLE else Result.SKIPPED
            self.count_pages(result, [asked], page.refusal, day, keys)
        elif known or identity in self._taken:
            self.count_pages(Result.SKIPPED, [asked], Refused("duplicate"), day, keys)
        elif self.days and page.published_at and day not in self.days:
            # Not remembered: another range will want it.
            self.count_pages(Result.SKIPPED, [asked], Refused("outside the range"), day)
        else:
            self._taken.add(identity)
            self._held.append((asked, page, (*keys, identity)))
            if len(self._held) + len(self._furniture.pages) >= _WARM_UP_PAGES:
                self.release()

    def add_again(self, asked: str, page: Page, keys: Collection[str], same: bool) -> None:
        """Take a page that is said to have been updated. It teaches nothing new about furniture."""
        if same or page.refusal:
            why = Refused("not updated")
            self.count(Result.SKIPPED, asked, why, _day_of(page), count=0, remember=keys)
        else:
            self._store(asked, page, (*keys, self.identity(page)))

    def release(self) -> None:
        """Give out the articles that are waiting."""
        held, self._held = self._held, []
        before = len(self._furniture.pages)
        self._furniture.learn([page for _, page, _ in held])
        for asked, page, keys in held:
            self._store(asked, page, keys)
        if held and before < _WARM_UP_PAGES:
            self._emit_layout()

    def count_pages(
        self,
        result: Result,
        urls: Sequence[str],
        why: Refused,
        day: date | None,
        remember: Collection[str] = (),
    ) -> None:
        """Record pages that were skipped or failed."""
        self.count(result, urls[0], why, day, len(urls), remember, urls)

    def count(
        self,
        result: Result,
        url: str,
        why: Refused,
        day: date | None = None,
        count: int = 1,
        remember: Collection[str] = (),
        pages: Sequence[str] = (),
    ) -> None:
        """Record a fault, which without `pages` is that of a list or of the whole source."""
        when = day or datetime.now(UTC).date()
        self._counts[result] += count
        if result is Result.FAILED and not self._first_failure:
            self._first_failure = f"{why} at {one_line(url)}"
        self._emit(
            Outcome(
                source=self.source.name,
                day=self.days.nearest(when) if self.days else when,
                result=result,
                url=url,
                reason=why.reason,
                detail=why.detail,
                count=count,
                pages=tuple(pages),
                whole_range=bool(self.days) and not (day or pages),
                remember=tuple(remember),
            )
        )

    def finish(self, lists: Iterable[str] = (), unchanged: bool = False, older: int = 0) -> None:
        self.release()
        if self._counts[Result.STORED]:
            self._emit_layout()
        alive = self._pages_read or self.known or unchanged
        self._emit(
            SourceReport(
                source=self.source.name,
                stored=self._counts[Result.STORED],
                skipped=self._counts[Result.SKIPPED],
                failed=self._counts[Result.FAILED],
                known=self.known,
                older=older,
                lists=tuple(lists),
                gaps=tuple(day for day in self.days or () if day not in self.offered_days),
                error=None if alive else self._first_failure,
            )
        )

    def _store(self, asked: str, page: Page, keys: tuple[str, ...]) -> None:
        text = self._furniture.text_of(page.blocks)
        if text is None:
            why = Refused(ONLY_FURNITURE)
            self.count_pages(Result.SKIPPED, [asked], why, _day_of(page), keys)
            return
        url = page.article_url(self.scope.owns)
        article = Article(
            text=text,
            title=page.title,
            url=url,
            source=self.source.name,
            published_at=page.published_at,
            fetched_at=page.fetched_at,
        )
        self._counts[Result.STORED] += 1
        self._emit(
            Outcome(
                source=self.source.name,
                day=_day_of(page),
                result=Result.STORED,
                url=url,
                article=article,
                remember=keys,
            )
        )

    def _emit_layout(self) -> None:
        self._emit(Layout(self.source.name, tuple(self._furniture.pages)))


def _day_of(page: Page) -> date:
    return utc_day(page.published_at or page.fetched_at)
