"""The geometry of the charts. The templates draw them as SVG."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from math import cos, sin, tau
from typing import NamedTuple

from broadsheet.web.wording import day

# Each period, with the longest span in days that it is used for.
_PERIODS = {"day": 92, "week": 740, "month": 3700, "year": 36_500}
_COARSER_THAN = {"day": ("month", "year"), "week": ("month", "year"), "month": ("year",)}


class Bar(NamedTuple):
    label: str
    rows: int
    planned: int
    articles: int
    # Days of the period on which no article was read, as shares of it: where, and how wide.
    gaps: list[tuple[float, float]]
    unread_days: int


class Timeline(NamedTuple):
    period: str
    bars: list[Bar]
    left_out: int
    # Of the whole span, even where that is too long to be drawn.
    days: int
    unread_days: int


def timeline(
    dates: Iterable[tuple[date | None, str | None, int, int]],
    articles: Mapping[date, int],
    first: date | None = None,
    last: date | None = None,
) -> Timeline | None:
    """Rows and articles by period, over the range. An open end is that of the days read."""
    if not articles:
        return None
    first, last = _span(first, last, min(articles), max(articles))
    length = (last - first).days + 1
    unread = length - sum(first <= each <= last for each in articles)
    if length > _PERIODS["year"]:
        last = min(last, max(max(articles), first + timedelta(_PERIODS["year"] - 1)))
    days = [last - timedelta(n) for n in range(min((last - first).days + 1, _PERIODS["year"]))]
    period = next(name for name, longest in _PERIODS.items() if len(days) <= longest)
    rows: Counter[date | None] = Counter()
    planned: Counter[date | None] = Counter()
    for when, precision, number, plans in dates:
        fits = when and days[-1] <= when <= last and precision not in _COARSER_THAN.get(period, ())
        start = _start(when, period) if when and fits else None
        rows[start] += number
        planned[start] += plans
    read: dict[date, list[int]] = {}
    for each in reversed(days):
        read.setdefault(_start(each, period), []).append(articles.get(each, 0))
    bars = [
        Bar(_label(at, period), rows[at], planned[at], sum(counts), _gaps(counts), counts.count(0))
        for at, counts in read.items()
    ]
    return Timeline(period, bars, rows[None], length, unread)


def _span(first: date | None, last: date | None, begun: date, ended: date) -> tuple[date, date]:
    """A range that lies wholly outside the days read still gets some days to show."""
    if not last:
        last = max(first, datetime.now(UTC).date()) if first and first > ended else ended
    return first or (begun if begun <= last else last.replace(month=1, day=1)), last


def unread_spans(read: Iterable[date], until: date) -> list[tuple[date, date]]:
    """The first and last of each run of days without articles, the latest run first."""
    day_ = timedelta(1)
    days = [*sorted(each for each in read if each <= until), until + day_]
    return [(one + day_, other - day_) for one, other in pairwise(days) if other - one > day_][::-1]


def _start(when: date, period: str) -> date:
    if period == "week":
        return when - timedelta(when.weekday())
    return {"month": when.replace(day=1), "year": when.replace(month=1, day=1)}.get(period, when)


def _label(start: date, period: str) -> str:
    return {"month": f"{start:%b %Y}", "year": str(start.year)}.get(period) or day(start)


def _gaps(counts: list[int]) -> list[tuple[float, float]]:
    """Runs of days without articles."""
    starts = [i for i, n in enumerate(counts) if not n and (i == 0 or counts[i - 1])]
    ends = [next((j for j in range(i, len(counts)) if counts[j]), len(counts)) for i in starts]
    return [(i / len(counts), (j - i) / len(counts)) for i, j in zip(starts, ends, strict=True)]


def ring(number: int) -> list[tuple[float, float]]:
    """Points around the middle of a chart, in per cent, clockwise from the top."""
    angles = (tau * place / number for place in range(number))
    return [(round(50 + 35 * sin(angle), 1), round(50 - 41 * cos(angle), 1)) for angle in angles]
