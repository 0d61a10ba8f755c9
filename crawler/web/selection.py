"""Which of a site's sitemaps and listed pages are worth a request."""

from collections.abc import Iterable
from datetime import date, timedelta

from crawler.records import Days
from crawler.urls import span_in_name
from crawler.web.listings import Entry, Listing

RECENT = timedelta(days=7)
# Small and quiet sites are read whole: this many are taken however old they are.
_ALWAYS_PAGES = 200
_ALWAYS_PARTS = 5
# Addresses and sitemap names give the outlet's own day, which may not be the UTC day.
_ZONE = timedelta(days=1)
_USUAL_EDITING = timedelta(days=3)


def newest_first(entries: list[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: entry.likely_day or date.min, reverse=True)


def parts_to_open(parts: list[Entry], days: Days | None, today: date) -> list[Entry]:
    """The parts of an index that can hold the range, or else recent news; likeliest first."""
    if days:
        able = [part for part in parts if _can_hold(part, days.first, days.last)]
        return sorted(able, key=lambda part: _last_day(part) or date.max)
    # Numbered parts without dates have their newest at one end or the other.
    from_the_ends = sorted(range(len(parts)), key=lambda index: min(index, len(parts) - 1 - index))
    ordered = [parts[index] for index in from_the_ends]
    ordered.sort(key=lambda part: _last_day(part) or today, reverse=True)
    recent = [part for part in ordered if _can_hold(part, today - RECENT, today)]
    return ordered if len(parts) <= _ALWAYS_PARTS else recent or ordered[:1]


def reach_over(archives: Iterable[str], days: Days) -> bool:
    """Whether these archives can hold the whole range. One named for a month holds no other."""
    spans = list(map(span_in_name, archives))
    return all(any(not span or span[0] <= day <= span[1] for span in spans) for day in days)


def _last_day(part: Entry) -> date | None:
    span = span_in_name(part.url)
    return min(filter(None, (span and span[1], part.modified)), default=None)


def _can_hold(part: Entry, first: date, last: date) -> bool:
    if part.modified and part.modified < first - _ZONE:
        return False
    span = span_in_name(part.url)
    return not span or (span[0] - _ZONE <= last and first <= span[1] + _ZONE)


def in_range(listing: Listing, url: str, days: Days) -> list[Entry]:
    """The pages that may have been published in the range. The page itself has the last word."""
    span = span_in_name(url)

    def possible(entry: Entry) -> bool:
        if entry.day:
            slack = timedelta() if entry.published_at else _ZONE
            return days.first - slack <= entry.day <= days.last + slack
        if not entry.modified:
            return True
        # A change after the month that a sitemap is named for says nothing about the day.
        edited_later = span is not None and entry.modified > span[1]
        return edited_later or days.first - _ZONE <= entry.modified <= days.last + _USUAL_EDITING

    return list(filter(possible, listing.entries))


def recent(entries: list[Entry], today: date, has_news_list: bool) -> list[Entry]:
    """From general sitemaps, which reach back years, the pages that a nightly crawl takes."""
    ordered = newest_first(entries)
    if not has_news_list and not any(entry.likely_day for entry in entries):
        return ordered
    fresh = sum(1 for e in ordered if e.likely_day and e.likely_day >= today - RECENT)
    return ordered[: max(fresh, _ALWAYS_PAGES)]
