"""Records what a run did to the tables and rows that users see."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, select, text

from storage import bulk
from storage.schema import changes, fields, tables


class Version(NamedTuple):
    """A row at one time. `values` has its status, date and cells as text, by column name."""

    table_id: int
    published: bool
    values: Mapping[str, str]


# The name of each table that users see, by its id and None, and of its roles, by its id and theirs.
Names = dict[tuple[int, int | None], str]

_NAMES = text(f"""SELECT table_id, NULL, name FROM {tables} WHERE NOT withdrawn
    UNION ALL SELECT table_id, column_id, name FROM {fields} WHERE part = 'value'""")


def listed_names(connection: Connection) -> Names:
    return {(table, column): name for table, column, name in connection.execute(_NAMES)}


def record_tables(connection: Connection, run_id: int, before: Names, after: Names) -> None:
    lines: list[tuple[object, ...]] = []
    for key in sorted(before.keys() | after.keys(), key=lambda key: (key[0], key[1] or 0)):
        (table, column), old, new = key, before.get(key), after.get(key)
        if old and new and old != new:
            lines.append((table, None, "revised", new if column else "table_name", old, new))
        elif old != new and not column:
            lines.append((table, None, "added" if new else "withdrawn", None, None, None))
    bulk.copy(connection, changes, changes.c.keys(), ((run_id, *line) for line in lines))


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
