"""The templates' filters: values in the words that a reader expects. All return plain text."""

import re
import unicodedata
from collections.abc import Callable
from datetime import UTC, date, datetime, time
from decimal import Decimal
from operator import itemgetter
from typing import Any

from broadsheet.values import counted, rows
from discovery.places.gazetteer import countries
from storage.browsing.facts import Cell, Evidence, Fact

_SCALES = ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"))
_COUNTED_UNITS = ("hour", "day", "week", "month", "year", "mile", "acre", "hectare", "ton", "tonne")
_WEB_ADDRESS = re.compile(r"https?://[^\s/\\]\S*", re.IGNORECASE)


def heading(name: str) -> str:
    return name.replace("_", " ").capitalize()


def figure(number: Decimal | float | str) -> str:
    """Never rounded: 58 million, but 58,000,001."""
    exact = Decimal(str(number))
    for size, word in _SCALES:
        if size <= abs(exact) < 1000 * size and exact % (size // 100) == 0:
            return f"{(exact / size).normalize():,f} {word}"
    return f"{exact.normalize():,f}"


def amount(held: Cell | Evidence) -> str:
    if held.number is None:
        return ""
    number, unit = figure(held.number), held.unit or ""
    if unit in ("%", "magnitude"):
        return number + unit.removeprefix("magnitude")
    if len(unit) == 1 and unicodedata.category(unit) == "Sc":
        return unit + number
    if re.fullmatch("[A-Z]{3}", unit):
        return f"{unit} {number}"
    return f"{number} {unit}{'s' if unit in _COUNTED_UNITS and held.number != 1 else ''}".strip()


def day(value: date) -> str:
    return f"{value.day} {value:%b} {value.year}"


def moment(value: datetime) -> str:
    """A date that came without a time is stored as midnight."""
    value = value.astimezone(UTC)
    return day(value) if value.time() == time() else f"{day(value)}, {value:%H:%M} UTC"


def ago(value: datetime) -> str:
    since = datetime.now(UTC) - value
    if since.days >= 2:
        return f"{since.days:,} days ago"
    hours = int(since.total_seconds() // 3600)
    return f"{counted(hours, 'hour')} ago" if hours > 0 else "within the last hour"


def unit_name(unit: str) -> str:
    return f"{unit}s" if unit in _COUNTED_UNITS else unit


def when(fact: Fact) -> str:
    """No more exact than the text was."""
    if fact.event_date is None:
        return "undated"
    coarse = {"year": str(fact.event_date.year), "month": f"{fact.event_date:%b %Y}"}
    return coarse.get(fact.date_precision or "") or day(fact.event_date)


def month(key: str) -> str:
    """Of 2024-03, or of a bare year."""
    return f"{date.fromisoformat(f'{key}-01'):%B %Y}" if "-" in key else f"{key}, month unknown"


def country(code: str) -> str:
    return own.name if (own := countries().get(code)) else code


def whereabouts(place: Any) -> str:
    """Of anything with a region and a country."""
    return ", ".join(filter(None, [place.region, place.country and country(place.country)]))


def slots(description: str) -> list[str]:
    """Words and [slots] by turns, words first."""
    return re.split(r"\[([^\[\]]*)\]", description)


def web_address(url: str | None) -> str | None:
    """An article's address, if a link to it can do nothing but open a web page."""
    return url if url and _WEB_ADDRESS.fullmatch(url) else None


_NAMED = (ago, amount, counted, day, heading, moment, slots, unit_name, web_address, when)
_OF_GROUPS = (country, month, rows, whereabouts)
FILTERS: dict[str, Callable[..., Any]] = {
    **{f.__name__: f for f in (*_NAMED, *_OF_GROUPS)},
    "pairs": lambda values: [(value, value) for value in values],
    "figure": figure,
    "country_options": lambda codes: sorted(((c, country(c)) for c in codes), key=itemgetter(1)),
    "number": "{:,}".format,
    "percent": "{:.0%}".format,
}
