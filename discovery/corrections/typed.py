"""Reads the values that users type."""

import re
import unicodedata
from datetime import date

from discovery.english.numbers import DAYS_IN
from discovery.entities.names import spelling
from discovery.entities.quantities import Quantity, find_quantities
from discovery.entities.shapes import country_of
from discovery.errors import DiscoveryError
from discovery.records import (
    NAME_KINDS,
    NUMERIC_KINDS,
    Cell,
    DateBasis,
    DatePrecision,
    EventDate,
    Kind,
    Origin,
    Status,
)

_LONGEST_TEXT = 500
_PLAIN_NUMBER = re.compile(r"-?(?:[0-9]{1,15}|[0-9]{1,3}(?:,[0-9]{3}){1,4})(?:\.[0-9]{1,6})?")
# Only these go into a column of numbers as words, so that a mistyped number never does.
_QUOTED = re.compile(r'["“] ?(.*\w.*?) ?["”]')
_DATE = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2}))?)?")
# Anything else is a slip of the keys.
_YEARS = range(1000, 2200)
_OLDEST = 130
_NEVER_NEGATIVE = (Kind.AGE, Kind.COUNT, Kind.DURATION)
_EXAMPLES = {
    Kind.MONEY: "$4.5 million",
    Kind.DURATION: "18 months",
    Kind.PERCENT: "12%",
    Kind.MEASURE: "40 km",
}


def read_text(typed: str) -> str:
    """On one line, with single spaces."""
    text = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(text) > _LONGEST_TEXT:
        raise DiscoveryError(f"The text has {len(text):,} characters. Keep to {_LONGEST_TEXT}.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise DiscoveryError(f"{text!r} holds a control character. Type it without.")
    return text


def read_cell(text: str, kind: Kind, unit: str | None, replaced: str = "") -> Cell:
    """A cell without evidence. `unit` is that of a bare number, and of any length of time."""
    if kind in NUMERIC_KINDS and (words := _QUOTED.fullmatch(text)):
        return Cell(column="", value=words[1], evidence=(), qualifier=words[1], origin=Origin.USER)
    if kind in NUMERIC_KINDS:
        _check_unit_is_clear(text, unit, replaced)
        amount: Quantity | None = _possible(_amount(text, kind, unit), text)
    else:
        amount = _leading_count(text)
    return Cell(
        column="",
        value=text,
        evidence=(),
        number=amount.number if amount else None,
        unit=amount.unit if amount else None,
        qualifier=amount.qualifier if amount else None,
        origin=Origin.USER,
    )


def entity_key(cell: Cell, kind: Kind, event_id: int) -> str | None:
    """The key that discovery would give to this name, if it is a name."""
    spelt = spelling(country_of(cell.value) or cell.value)
    if not spelt or cell.number is not None or cell.value == cell.value.lower():
        return None
    return f"{spelt}@{event_id}" if kind is Kind.PERSON and " " not in spelt else spelt


def read_date(text: str) -> EventDate:
    match = _DATE.fullmatch(text)
    year, month, day = match.groups() if match else ("0", None, None)
    try:
        first = date(int(year), int(month or 1), int(day or 1))
    except ValueError:
        raise DiscoveryError(f"{text!r} is not a date like 2024-03-25, 2024-03 or 2024.") from None
    if first.year not in _YEARS:
        raise DiscoveryError(f"The year of {text!r} is not from {_YEARS[0]} to {_YEARS[-1]}.")
    precision = DatePrecision.DAY if day else DatePrecision.MONTH if month else DatePrecision.YEAR
    return EventDate(first, precision, DateBasis.TEXT)


def read_status(text: str) -> Status:
    try:
        return Status(text.lower())
    except ValueError:
        raise DiscoveryError(f"{text!r} is not a status. Use {', '.join(Status)}.") from None


def read_kind(text: str) -> Kind:
    if (name := read_text(text).lower()) not in NAME_KINDS:
        raise DiscoveryError(f"{text!r} is not a type of entity. Use {', '.join(NAME_KINDS)}.")
    return Kind(name)


def _check_unit_is_clear(text: str, usual: str | None, replaced: str) -> None:
    """A term of "30 months" is kept as 2.5 years, so "31" in its place could mean either."""
    worded = next((found.unit for found in find_quantities(replaced)), None)
    has_unit = any(found.unit for found in find_quantities(text))
    is_bare = _PLAIN_NUMBER.fullmatch(text) or (any(find_quantities(text)) and not has_unit)
    if is_bare and worded in DAYS_IN and usual in DAYS_IN and worded != usual:
        raise DiscoveryError(
            f"{replaced!r} is kept in {usual}s, so say which you mean: "
            f"{text} {worded}s or {text} {usual}s."
        )


def _possible(amount: Quantity, text: str) -> Quantity:
    number = amount.number or 0
    if amount.kind in _NEVER_NEGATIVE and number < 0:
        raise DiscoveryError(f"This {amount.kind} cannot be {text!r}: it is below 0.")
    years = number * DAYS_IN.get(amount.unit or "year", 0) / DAYS_IN["year"]
    if amount.kind is Kind.AGE and years > _OLDEST:
        raise DiscoveryError(f"This age cannot be {text!r}: it is over {_OLDEST} years.")
    return amount


def _amount(text: str, kind: Kind, usual: str | None) -> Quantity:
    if _PLAIN_NUMBER.fullmatch(text):
        return Quantity(0, len(text), kind, float(text.replace(",", "")), usual)
    found = next(find_quantities(text), None)
    if found and found.number is not None and (found.start, found.end) == (0, len(text)):
        number, unit = found.number, found.unit or usual
        if not found.unit or found.kind is kind or (found.kind, kind) == (Kind.DURATION, Kind.AGE):
            if unit in DAYS_IN and usual in DAYS_IN:
                number, unit = round(number * DAYS_IN[unit] / DAYS_IN[usual], 4), usual
            return Quantity(0, len(text), kind, number, unit, found.qualifier)
    example = _EXAMPLES.get(kind, "at least 12")
    raise DiscoveryError(
        f"This {kind} column needs a number, such as 45 or {example}, and not {text!r}. "
        "To give words in its place, put them in double quotes."
    )


def _leading_count(text: str) -> Quantity | None:
    """As in "three men", but not in "Seven Network"."""
    found = next(find_quantities(text), None)
    if found and found.start == 0 and found.kind is Kind.COUNT:
        noun = text[found.end :]
        return found if noun[:1] in ("", " ") and not noun[1:2].isupper() else None
    return None
