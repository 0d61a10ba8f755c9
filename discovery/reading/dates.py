"""Dates in text, resolved against the day of publication: "on Tuesday", "last month"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from discovery.english.numbers import NUMBER_WORDS
from discovery.english.words import MONTHS, WEEKDAYS
from discovery.records import DateBasis, DatePrecision, EventDate, Status

_MONTH = "(?-i:" + "|".join(rf"{m[:3].title()}(?:{m[3:]}|t?\.?)" for m in MONTHS) + ")"
_YEAR = r"(?:1\d|20)\d\d"
_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
_HOLIDAYS = {
    "christmas eve": (12, 24),
    "christmas day": (12, 25),
    "christmas morning": (12, 25),
    "christmas night": (12, 25),
    "boxing day": (12, 26),
    "new years eve": (12, 31),
    "new years day": (1, 1),
    "valentines day": (2, 14),
    "fourth of july": (7, 4),
    "halloween": (10, 31),
}
_HOLIDAY = "|".join(name.replace("s ", "'?s ").replace(" ", r"\ ") for name in _HOLIDAYS)
_DATE = re.compile(
    rf"""\b(?:
      (?P<iso>{_YEAR}-\d\d-\d\d)
    | (?:(?:(?:last|next|this)\ )?(?:{"|".join(WEEKDAYS)}),?\ +)?
        (?: (?P<month>{_MONTH})\ (?P<day>{_DAY})(?:st|nd|rd|th)?(?:-{_DAY})?
          | (?P<day_first>{_DAY})(?:(?:st|nd|rd|th)(?:\ of)?)?\ (?P<month_after>{_MONTH})
          | (?P<holiday>{_HOLIDAY}) )
        (?:,?\ (?P<year>{_YEAR})|,?\ (?:of\ )?(?P<last_year>last\ year))?
    | (?:(?P<step>last|next|this)\ )?(?P<weekday>{"|".join(WEEKDAYS)})
    | (?P<near>today|tonight|yesterday|tomorrow|last\ night|this\ (?:morning|afternoon|evening))
    | (?:(?P<month_step>last|next)\ |(?<=in\ )|(?<=early\ )|(?<=late\ |this\ )|(?=\w+\ {_YEAR}))
        (?P<whole_month>{_MONTH})(?!\ {_DAY}\b)
        (?:,?\ (?:of\ )?(?:(?P<month_year>{_YEAR})|(?P<of_last_year>last\ year)))?
    | (?:(?<=in\ )|(?<=early\ )|(?<=late\ )|(?<=the\ )|(?<=\ a\ )|(?<=mid-)|(?=\d+,\ when\b))
        (?P<whole_year>{_YEAR})
    | (?P<period_step>last|next|(?:earlier|later)\ this|this(?!\ week))\ (?P<period>week|month|year)
    | (?P<count>\d\d?|an?|{"|".join(NUMBER_WORDS)})\ (?P<span>day|week|month|year|decade)s?\ ago
    )(?![\w-])""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_MAY_HOLD_DATE = re.compile(
    rf"day|night|morrow|this |last |next | ago|\d{{4}}|{_MONTH}|christmas| eve|halloween", re.I
)
_LONG_AGO = re.compile(
    r"\b(?:last (?:spring|summer|autumn|fall|winter|season)|\d+0'?s|(?:month|year|decade)s? "
    r"(?:ago|earlier|later|before))\b",
    re.I,
)
_NEAR_DAYS = {"yesterday": -1, "last night": -1, "tomorrow": 1}
_STEPS = {"last": -1, "next": 1}
_BOUND = re.compile(r"\b(?:until|till|through|by|since|as of|before|after)\b[^,;]{0,12}$", re.I)
_STRETCH = re.compile(r"\bthe (?:last|next) ", re.I)
# The outlet's day may be ahead of the stated time of publication.
_GRACE = timedelta(days=1)
_SOON = {"weekday": timedelta(days=1), "month": timedelta(days=60)}


def _dated(day: date, precision: DatePrecision) -> EventDate:
    if precision is not DatePrecision.DAY:
        day = day.replace(day=1, month=day.month if precision is DatePrecision.MONTH else 1)
    return EventDate(day, precision, DateBasis.TEXT)


def _month_and_day(match: re.Match[str]) -> tuple[int, int]:
    """The day is 0 for a whole month."""
    if match["holiday"]:
        return _HOLIDAYS[match["holiday"].lower().replace("'", "")]
    name = match["month"] or match["month_after"] or match["whole_month"]
    month = next(i for i, full in enumerate(MONTHS, 1) if full.startswith(name[:3].lower()))
    return month, int(match["day"] or match["day_first"] or 0)


def _calendar(match: re.Match[str], today: date | None, ahead: bool) -> EventDate | None:
    month, day = _month_and_day(match)
    if stated := match["year"] or match["month_year"]:
        year = int(stated)
    elif today is None:
        return None
    elif match["last_year"] or match["of_last_year"]:
        year = today.year - 1
    else:
        # A day's grace, as the outlet's day may be ahead of the stated time of publication.
        distance = (month - today.month) * 31 + (day - today.day if day else 0)
        step = _STEPS.get((match["month_step"] or "").lower())
        if step:
            year = today.year + (step if distance * step <= 0 else 0)
        else:
            year = today.year + (distance < -31 if ahead else -(distance > 1))
    try:
        return _dated(
            date(year, month, day or 1), DatePrecision.DAY if day else DatePrecision.MONTH
        )
    except ValueError:
        return None


def _relative(match: re.Match[str], today: date, ahead: bool) -> EventDate:
    if match["weekday"]:
        step = _STEPS.get((match["step"] or "").lower())
        direction = step or (1 if ahead else -1)
        days = direction * (WEEKDAYS.index(match["weekday"].lower()) - today.weekday()) % 7
        return _dated(today + timedelta(direction * (days or 7 * bool(step))), DatePrecision.DAY)
    if match["near"]:
        return _dated(
            today + timedelta(_NEAR_DAYS.get(match["near"].lower(), 0)), DatePrecision.DAY
        )
    if match["period"]:
        unit, count = match["period"].lower(), _STEPS.get(match["period_step"].lower(), 0)
    else:
        word = match["count"].lower()
        unit, count = (
            match["span"].lower(),
            -(int(word) if word.isdigit() else NUMBER_WORDS.get(word, 1)),
        )
    shift, precision = {
        "day": (relativedelta(days=count), DatePrecision.DAY),
        "week": (relativedelta(weeks=count), DatePrecision.MONTH),
        "month": (relativedelta(months=count), DatePrecision.MONTH),
        "year": (relativedelta(years=count), DatePrecision.YEAR),
        "decade": (relativedelta(years=10 * count), DatePrecision.YEAR),
    }[unit]
    return _dated(today + shift, precision)


def resolve(match: re.Match[str], today: date | None, ahead: bool) -> EventDate | None:
    """`today` is the day of publication; `ahead` says that the event is still to come."""
    if match["iso"]:
        with suppress(ValueError):
            return _dated(date.fromisoformat(match["iso"]), DatePrecision.DAY)
        return None
    if match["whole_year"]:
        return _dated(date(int(match["whole_year"]), 1, 1), DatePrecision.YEAR)
    if match["month"] or match["month_after"] or match["whole_month"] or match["holiday"]:
        return _calendar(match, today, ahead)
    return _relative(match, today, ahead) if today else None


def date_of_event(match: re.Match[str], today: date | None, status: Status) -> EventDate | None:
    """None where the words only bound the event, or hardly fit its status."""
    is_planned = status is Status.PLANNED
    found = resolve(match, today, ahead=is_planned)
    if not found or _BOUND.search(match.string[max(0, match.start() - 25) : match.start()]):
        return None
    if _STRETCH.match(match.string, max(0, match.start() - 4)):
        return None
    if today is None:
        return found
    if status is Status.HAPPENED and found.day > today + _GRACE:
        return None
    # In Thursday's news, "Friday" is seldom six days ago, and in October "November 2" no year.
    other = resolve(match, today, ahead=not is_planned)
    soon = _SOON["weekday" if match["weekday"] else "month"]
    is_doubtful = other and abs(other.day - today) <= soon < abs(found.day - today)
    return None if is_doubtful else found


def is_over(found: EventDate, today: date) -> bool:
    return found.day < _dated(today - _GRACE, found.precision).day


def is_long_ago(words: str) -> bool:
    """Such words as "last summer" give no date, but show that it is not today's."""
    return _LONG_AGO.search(words) is not None


def find_dates(text: str) -> Iterator[re.Match[str]]:
    return _DATE.finditer(text) if _MAY_HOLD_DATE.search(text) else iter(())
