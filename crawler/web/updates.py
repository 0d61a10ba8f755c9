"""Notice that a recent page has been updated since it was read.

A crawl remembers nothing but keys. For a recent page they include one for the day of its
publication, one for the time that its list gave, and one for its text.
"""

from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, date, datetime, timedelta

from crawler.dates import utc_day
from crawler.page import Page
from crawler.urls import key_of, url_key
from crawler.web.listings import Entry
from crawler.web.selection import RECENT

Known = Callable[[Sequence[str]], Awaitable[set[str]]]


async def updated(entries: Sequence[Entry], known: Known) -> list[Entry]:
    """Of pages that were read before, the recent ones that are listed with another time now."""
    days = _recent_days()
    stamped = {_stamp_key(e): e for e in entries if e.changed_at and (e.day or days[0]) >= days[0]}
    seen = await known(list(stamped))
    # Some sitemaps give every page the time of their own making, so the page's own day decides.
    by_day = {_day_key(e, day): e for key, e in stamped.items() if key not in seen for day in days}
    recent = await known(list(by_day))
    return list(dict.fromkeys(entry for key, entry in by_day.items() if key in recent))


def watch_keys(entry: Entry, page: Page, first_time: bool) -> set[str]:
    """What to remember of a page, so that `updated` will know it."""
    day = utc_day(page.published_at or page.fetched_at)
    if not first_time:
        return {_stamp_key(entry), text_key(page)}
    if day < _recent_days()[0]:
        return set()
    return {_stamp_key(entry), text_key(page), _day_key(entry, day)}


def text_key(page: Page) -> str:
    return key_of(f"{url_key(page.url)} reads {page.title} {page.blocks}")


def _stamp_key(entry: Entry) -> str:
    return key_of(
        f"{url_key(entry.url)} changed {entry.changed_at and entry.changed_at.timestamp()}"
    )


def _day_key(entry: Entry, day: date) -> str:
    return key_of(f"{url_key(entry.url)} published {day}")


def _recent_days() -> list[date]:
    first = datetime.now(UTC).date() - RECENT
    return [first + timedelta(offset) for offset in range(RECENT.days + 1)]
