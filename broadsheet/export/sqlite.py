"""One SQLite file, with a table for each sheet."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from decimal import Decimal
from pathlib import Path

from broadsheet.values import as_text
from storage.browsing.snapshot import Sheet

_TYPES = {"int4": "INTEGER", "int8": "INTEGER", "float8": "REAL", "numeric": "NUMERIC"}


def write_sqlite(path: Path, sheets: Iterable[Sheet]) -> None:
    try:
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("BEGIN")
            for sheet in sheets:
                _write(database, sheet)
    except sqlite3.Error as error:
        raise OSError(f"Cannot write {path.name}: {error}") from error


def _write(database: sqlite3.Connection, sheet: Sheet) -> None:
    table, first = _quoted(sheet.name), next(iter(sheet.columns))
    columns = [
        f"{_quoted(name)} {_TYPES.get(kind, 'TEXT')}" for name, kind in sheet.columns.items()
    ]
    is_evidence = list(sheet.columns)[:2] == ["row_id", "table_name"]
    if first.endswith("_id") and not is_evidence:
        columns[0] += " PRIMARY KEY"
    database.execute(f"CREATE TABLE {table} ({', '.join(columns)})")
    database.executemany(
        f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})",
        ([_plain(value) for value in row] for row in sheet.rows),
    )
    if is_evidence:
        database.execute(f'CREATE INDEX "evidence by row" ON {table} (row_id)')


def _plain(value: object) -> object:
    if isinstance(value, Decimal):
        return float(value)  # A NUMERIC column stores a whole one as an integer.
    return value if value is None or isinstance(value, int | float) else as_text(value)


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
