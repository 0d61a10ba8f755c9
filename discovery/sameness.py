"""When two reports can be of one fact, for discovery's folding and for users' mergers alike."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta

from discovery.records import DateBasis, DatePrecision, EventDate

FOLLOW_UP = timedelta(days=7)
# How far apart two dates of one event may start: a night spans two days, "last week" two months.
_DAYS_APART = {DatePrecision.DAY: 1, DatePrecision.MONTH: 45, DatePrecision.YEAR: 365}
_BY_EXACTNESS = list(DatePrecision)


def are_apart(one: EventDate | None, other: EventDate | None) -> bool:
    if not one or not other:
        return False
    if one.precision is other.precision is DatePrecision.YEAR:
        return one.day != other.day
    slack = max(_DAYS_APART[one.precision], _DAYS_APART[other.precision])
    return abs((one.day - other.day).days) > slack


def is_same_time(one: EventDate | None, other: EventDate | None, between: timedelta) -> bool:
    """By the dates that the texts give or, lacking one, by the time `between` the reports."""
    return not are_apart(one, other) if one and other else abs(between) <= FOLLOW_UP


def weeks_near(day: date, seeking: bool) -> list[int]:
    """A day is filed under its week, and seeks the weeks on either side too."""
    week = day.toordinal() // FOLLOW_UP.days
    return [week - 1, week, week + 1] if seeking else [week]


def times_near(reported: date, stated: EventDate | None, seeking: bool) -> list[object]:
    """Keys for an index: a report is filed under one that each report of its time seeks."""
    return [*weeks_near(reported, seeking), *([stated.day] if stated else [])]


def best_date(dates: Iterable[EventDate | None]) -> EventDate | None:
    """The commonest of the most exact that a text gives, else the first day of publication."""
    known = list(filter(None, dates))
    if stated := [found for found in known if found.basis is DateBasis.TEXT]:
        votes = Counter(stated)
        return min(votes, key=lambda found: (_BY_EXACTNESS.index(found.precision), -votes[found]))
    return min(known, key=lambda found: found.day, default=None)


def is_several(number: float | None, is_plural: bool) -> bool:
    """Several people are never the same participant as one."""
    return is_plural or (number or 0) > 1
