"""Values from the database as text, for commands and exports alike."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date, time
from decimal import Decimal

import msgspec

# What a spreadsheet takes for the start of a formula.
_FORMULA = re.compile(r"\s*[-=+@]")
_JSON = msgspec.json.Encoder(enc_hook=str, decimal_format="number")


def as_text(value: object) -> str:
    match value:
        case str():
            return value
        case None:
            return ""
        case bool() | list() | dict():
            return as_json(value)
        case date() | time():
            return value.isoformat()
        case Decimal():
            return f"{value:f}"
        case bytes():
            return f"\\x{value.hex()}"
    return str(value)


def as_csv_field(value: object) -> str:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else as_text(value)


def as_json(value: object) -> str:
    return _JSON.encode(_finite(value)).decode()


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def rows(number: int, planned: int) -> str:
    """What is only planned must not pass for what happened."""
    if not planned:
        return counted(number, "row")
    if planned == number:
        return counted(number, "planned row")
    return f"{counted(number, 'row')} ({number - planned:,} happened, {planned:,} planned)"


def distinct(names: Sequence[str]) -> list[str]:
    """A join may repeat a name, and an object would keep only one of its values."""
    seen: Counter[str] = Counter()
    keys = []
    for name in names:
        seen[name] += 1
        keys.append(name if seen[name] == 1 else f"{name}:{seen[name]}")
    return keys


def _finite(value: object) -> object:
    """JSON has no NaN or infinity."""
    if isinstance(value, list):
        return [_finite(item) for item in value]
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    return None if isinstance(value, Decimal) and not value.is_finite() else value
