"""Dates as people and programs write them. No part of a day is ever guessed."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone
from typing import NamedTuple

from dateutil import parser

from crawler.errors import Refused
from crawler.text import one_line

# Only abbreviations with one common meaning in English-language news, in hours east of UTC.
_ZONES = {
    "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
    "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "SAST": 2, "IST": 5.5, "SGT": 8,
    "HKT": 8, "AWST": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
}  # fmt: skip
_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)([/.-]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)(?![\d/])")
_TWO_DIGIT_PARTS = re.compile(r"\d\d-\d\d-\d\d")
_ENDS_IN_WEEKDAY = re.compile(r"(mon|tues|wednes|thurs|fri|satur|sun)day$", re.IGNORECASE)
_NUMBER = re.compile(r"\d+(\.\d+)?")
# dateutil reads "GMT+1" the POSIX way, as an hour behind.
_NAMED_OFFSET = re.compile(r"(?:GMT|UTC) ?([+-]\d[\d:]*)(?: \(.*\))?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_FIRST_YEAR = 1700


class DayOrder(NamedTuple):
    """Whether the day comes before the month: as the user says, and as a file's dates show."""

    given: bool | None = None
    shown: Callable[[], bool | None] = lambda: None


_UNKNOWN_ORDER = DayOrder()


def day_comes_first(text: str) -> bool | None:
    """Say what a date such as 25/12/2023 shows about the order of day and month, if anything."""
    if (match := _DAY_AND_MONTH.search(text[:100])) and not _may_begin_with_year(match[0]):
        first, second = int(match[1]), int(match[3])
        if first <= 12 < second <= 31:
            return False
        if second <= 12 < first <= 31:
            return True
    return None


def parse_time(value: object, order: DayOrder = _UNKNOWN_ORDER) -> datetime:
    """Return an aware time, or raise `Refused`."""
    try:
        time = _parse(value, order)
        offset = time.utcoffset() or timedelta()
        if abs(offset) > timedelta(hours=15):
            raise ValueError
        time = time.replace(tzinfo=timezone(offset))
    except (ValueError, ArithmeticError):
        raise Refused("bad date", f"'{one_line(value, 60)}' is not a whole date") from None
    if time == _UNIX_EPOCH or not _FIRST_YEAR <= time.year <= date.today().year + 1:
        raise Refused("bad date", f"'{one_line(value, 60)}' cannot be the date of an article")
    return time


def time_or_none(value: object) -> datetime | None:
    """Parse a date from a page, feed or sitemap, where a bad one is as good as none."""
    try:
        return parse_time(value) if value else None
    except Refused:
        return None


def no_later_than(time: datetime | None, fetched_at: datetime) -> datetime | None:
    """Bound a time by the fetch. Less than a day ahead is a wrong zone; more is a wrong date."""
    if time is None or time - fetched_at > timedelta(days=1):
        return None
    return min(time, fetched_at.astimezone(time.tzinfo))


def utc_day(time: datetime) -> date:
    return time.astimezone(UTC).date()


def _parse(value: object, order: DayOrder) -> datetime:
    text = str(value).strip()
    if len(text) > 100:
        raise ValueError
    if _NUMBER.fullmatch(text):
        return _from_number(text)
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return _from_words(_NAMED_OFFSET.sub(r" \1", text), order)


def _from_number(text: str) -> datetime:
    digits = text.partition(".")[0]
    match len(digits):
        case 5:
            return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text) * 86400))
        # As milliseconds, twelve digits that begin like a year would fall in 1976.
        case 8 | 12 | 14 if digits.startswith(("17", "18", "19", "20")):
            return datetime.strptime(digits.ljust(14, "0"), "%Y%m%d%H%M%S")
        case 9 | 10:
            return _UNIX_EPOCH + timedelta(seconds=float(text))
        case 12 | 13:
            return _UNIX_EPOCH + timedelta(milliseconds=float(text))
    raise ValueError


def _from_words(text: str, order: DayOrder) -> datetime:
    day_first = _day_first(text, order)
    # Archives add notes, as in "March 4, 2024 Monday, Late Edition - Final".
    for end in reversed([word.end() for word in re.finditer(r"[^\s,;]+", text)]):
        if _ENDS_IN_WEEKDAY.search(text[:end]) or not re.search(r"\d", text[end:]):
            with suppress(ValueError):
                return _whole_date(text[:end], day_first)
    raise ValueError


def _whole_date(text: str, day_first: bool) -> datetime:
    # dateutil fills in what is missing, so two different defaults reveal a partial date.
    first, second = (
        parser.parse(text, default=default, dayfirst=day_first, tzinfos=_zone)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
    )
    if first != second:
        raise ValueError
    return first


def _day_first(text: str, order: DayOrder) -> bool:
    if not (match := _DAY_AND_MONTH.search(text)):
        return False
    first, second = int(match[1]), int(match[3])
    if order.given is not None:
        if (second if order.given else first) > 12:
            option = "--day-first" if order.given else "--month-first"
            raise Refused("bad date", f"'{one_line(text)}' does not fit {option}")
        return order.given
    year_may_lead = _may_begin_with_year(match[0])
    if not year_may_lead and (first == second or not 0 < first <= 12 or second > 12):
        return bool(day_comes_first(text))
    if (shown := order.shown()) is not None:
        return shown
    # Those who write dots put the day first, unless their other dates say otherwise.
    if match[2] == ".":
        return True
    parts = "day and year" if first > 12 else "day and month"
    advice = "give --day-first or --month-first, or write YYYY-MM-DD"
    raise Refused("ambiguous date", f"in '{one_line(text)}' {parts} cannot be told apart; {advice}")


def _may_begin_with_year(text: str) -> bool:
    """Such as 24-03-04, which looks like ISO 8601 cut short."""
    with suppress(ValueError):
        if _TWO_DIGIT_PARTS.fullmatch(text) and 12 < int(text[:2]) != int(text[-2:]):
            return date.fromisoformat(f"20{text}") <= date.today()
    return False


def _zone(name: str | None, offset: int | None) -> int:
    return offset if offset is not None else int(_ZONES.get(name or "", 0) * 3600)
