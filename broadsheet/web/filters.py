"""The table page's form, read from the address."""

import re
from calendar import monthrange
from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from flask import abort, request
from sqlalchemy import Connection

from storage.browsing import entities
from storage.browsing.catalog import Table
from storage.browsing.groups import MONTH, Group, Grouping, Unnumbered, groupings
from storage.browsing.selection import STATUSES, Selection, sort_columns

_LONGEST_WORDS = 200
_ID = re.compile(r"[0-9]{0,18}")
_NUMBER = re.compile(r"-?(\d{1,30}(\.\d{0,30})?|\.\d{1,30})([eE][-+]?\d{1,2})?")


def requested_selection(connection: Connection, table: Table) -> Selection:
    """A filter that cannot be applied is refused, or its rows would pass for filtered ones."""
    numbers = ["confidence", "independent_reports", *table.number_columns]
    exact = [*table.parts("unit"), *table.parts("country"), *table.parts("id")]
    words = " ".join(_given("name").split())
    if len(words) > _LONGEST_WORDS:
        abort(400, f"The words have {len(words):,} characters. Keep to {_LONGEST_WORDS}.")
    _check_columns(
        {"min": numbers, "max": numbers, "is": exact, "without": [*table.number_columns]}
    )
    for column in table.parts("id"):
        if not _ID.fullmatch(_given(f"is.{column}")):
            abort(400, f"{column} is given by an entity's id. For a name, use name=.")
    entity = request.args.getlist("entity", int)[:1]
    if _given("entity") and not entity:
        abort(400, "An entity is given by its id. For a name, use name=.")
    named = entities.ids_named(connection, words, table.name) if words else []
    sort = _choice("sort", [f"{sign}{c}" for c in sort_columns(table) for sign in ("", "-")])
    first, last = requested_day("from"), requested_day("to", end=True)
    if first and last and last < first:
        abort(400, f"The dates end ({_given('to')}) before they begin ({_given('from')}).")
    return Selection(
        table,
        first=first,
        last=last,
        words=words,
        entities=named if words else entity,
        status=_choice("status", list(STATUSES)),
        at_least={c: _number(f"min.{c}") for c in numbers if _given(f"min.{c}")},
        at_most={c: _number(f"max.{c}") for c in numbers if _given(f"max.{c}")},
        equal={column: _given(f"is.{column}") for column in exact if _given(f"is.{column}")},
        without=[column for column in table.number_columns if _given(f"without.{column}")],
        sort=sort.removeprefix("-") or "event_date",
        descending=not sort or sort.startswith("-"),
    )


def requested_grouping(selection: Selection) -> Grouping | None:
    by = _choice("group", groupings(selection.table))
    return Grouping(selection, by) if by else None


def group_filters(grouping: Grouping, group: Group) -> dict[str, object]:
    """What to add to the address for a group's rows. Nothing if no filter gives just those."""
    if grouping.by != MONTH:
        return {f"is.{grouping.id_column or grouping.by}": group.key} if group.key else {}
    if "-" not in (month := str(group.key)):
        return {}
    # A range that begins or ends within the month stays so.
    ends = {"from": grouping.selection.first, "to": grouping.selection.last}
    return {name: day if str(day).startswith(month) else month for name, day in ends.items()}


def unnumbered_filters(rows: Unnumbered) -> dict[str, object]:
    """What to change in the address for these rows."""
    bounds = (f"{end}.{column}" for end in ("min", "max") for column in rows.role.number_columns)
    dropped = [*bounds, f"is.{rows.role.parts.get('unit')}"] if rows.is_filtered_out else []
    return dict.fromkeys(dropped) | {f"without.{rows.column}": 1}


def requested_day(name: str, end: bool = False) -> date | None:
    """A year or a month stands for its first day, or with `end` for its last."""
    if not (given := _given(name)):
        return None
    try:
        if not re.fullmatch(r"\d{4}(-\d\d?){0,2}", given):
            raise ValueError(given)
        year, *rest = map(int, given.split("-"))
        month = rest[0] if rest else 12 if end else 1
        return date(year, month, rest[1] if rest[1:] else monthrange(year, month)[1] if end else 1)
    except ValueError:
        abort(400, f"{given!r} is not a date of the form 2024-03-25, 2024-03 or 2024.")


def _check_columns(by_prefix: Mapping[str, list[str]]) -> None:
    for name in filter(_given, request.args):
        prefix, _, column = name.partition(".")
        if column not in (known := by_prefix.get(prefix, [column])):
            choices = ", ".join(f"{prefix}.{each}" for each in known) or "none of that kind"
            abort(400, f"The table has no filter {name!r}. It has {choices}.")


def _given(name: str) -> str:
    return request.args.get(name, "").strip()


def _number(name: str) -> Decimal:
    if not _NUMBER.fullmatch(given := _given(name)):
        abort(400, f"{given!r} is not a number of the form 1500000 or 6.5.")
    return Decimal(given)


def _choice(name: str, choices: list[str]) -> str:
    if (given := _given(name)) and given not in choices:
        abort(400, f"The {name} cannot be {given!r}. Choose from {', '.join(choices)}.")
    return given
