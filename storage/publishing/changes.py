"""Records what a run did to the tables and rows that users see."""

from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from sqlalchemy import Connection, select

from storage import bulk
from storage.schema import changes, tables


class Version(NamedTuple):
    """A row at one time. `values` has its status, date and cells as text, by column name."""

    table_id: int
    published: bool
    values: Mapping[str, str]


def record_tables(connection: Connection, run_id: int, before: Set[int], after: Set[int]) -> None:
    lines = [(id_, "added" if id_ in after else "withdrawn") for id_ in sorted(before ^ after)]
    rows = ((run_id, *line) for line in lines)
    bulk.copy(connection, changes, ("run_id", "table_id", "change"), rows)


def record_rows(
    connection: Connection, run_id: int, before: Mapping[int, Version], after: Mapping[int, Version]
) -> None:
    names = bulk.mapping(connection, select(*tables.c["table_id", "name"]))
    rows = (
        (run_id, *line)
        for row_id in sorted(before.keys() | after.keys())
        for line in _lines(row_id, before.get(row_id), after.get(row_id), names)
    )
    bulk.copy(connection, changes, changes.c.keys(), rows)


def _lines(
    row_id: int, old: Version | None, new: Version | None, names: Mapping[int, str]
) -> Iterator[tuple[object, ...]]:
    if old and new and old.published and new.published:
        if old.table_id != new.table_id:
            moved = names[old.table_id], names[new.table_id]
            yield new.table_id, row_id, "revised", "table_name", *moved
            return
        for column in sorted(old.values.keys() | new.values.keys()):
            was, now = old.values.get(column), new.values.get(column)
            if was != now:
                yield new.table_id, row_id, "revised", column, was, now
    elif new and new.published:
        yield new.table_id, row_id, "added", *_status_change(old, new)
    elif old and old.published:
        yield old.table_id, row_id, "withdrawn", *_status_change(old, new)


def _status_change(
    old: Version | None, new: Version | None
) -> tuple[str, str, str] | tuple[None, None, None]:
    """A rumour that comes true is added, and a report that is denied is withdrawn."""
    if old and new and old.values["status"] != new.values["status"]:
        return "status", old.values["status"], new.values["status"]
    return None, None, None
