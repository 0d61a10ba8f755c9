"""Prints rows as a table, CSV or JSON."""

import csv
import shutil
import sys
from collections.abc import Iterable, Sequence
from itertools import islice

from rich.cells import cell_len, set_cell_size

from broadsheet.cli.terminal import printable, without_controls
from broadsheet.values import as_csv_field, as_json, as_text, distinct
from storage.browsing.queries import Result

_TABLE_ROWS = 1000
_TABLE_CELL_WIDTH = 300


def print_result(result: Result, form: str) -> None:
    {"table": _print_table, "csv": _print_csv, "json": _print_json}[form](result)


def _print_csv(result: Result) -> None:
    # What goes into a pipe may well end on a terminal, as with `| head`.
    harmless = printable if sys.stdout.isatty() else without_controls
    writer = csv.writer(sys.stdout)
    writer.writerow(map(harmless, result.columns))
    writer.writerows(map(harmless, map(as_csv_field, row)) for row in result.rows)


def _print_json(result: Result) -> None:
    keys = distinct(result.columns)
    on_terminal = sys.stdout.isatty()
    separator = ""
    sys.stdout.write("[")
    for row in result.rows:
        line = as_json(dict(zip(keys, row, strict=True)))
        sys.stdout.write(f"{separator}\n{printable(line) if on_terminal else line}")
        separator = ","
    sys.stdout.write("\n]\n" if separator else "]\n")


def _print_table(result: Result) -> None:
    header = [printable(name) for name in result.columns]
    rows = [[_brief(value) for value in row] for row in islice(result.rows, _TABLE_ROWS)]
    widths = [max(map(cell_len, column)) for column in zip(header, *rows, strict=True)]
    too_wide = sum(widths) + 2 * len(widths) > shutil.get_terminal_size().columns
    if rows and too_wide and sys.stdout.isatty():
        _print_records(header, rows)
    else:
        for row in (header, ["-" * width for width in widths], *rows):
            print("  ".join(map(set_cell_size, row, widths)).rstrip())
    if next(result.rows, None) is not None:
        print(f"Only the first {_TABLE_ROWS:,} rows are shown: use --format csv.", file=sys.stderr)


def _print_records(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """One line a value, for rows that the terminal cannot hold side by side."""
    width = max(map(cell_len, header))
    for row in rows:
        for name, text in zip(header, row, strict=True):
            if text:
                print(f"{set_cell_size(name, width)}  {text}")
        print()


def _brief(value: object) -> str:
    text = printable(", ".join(map(as_text, value)) if isinstance(value, list) else as_text(value))
    return text if len(text) <= _TABLE_CELL_WIDTH else text[: _TABLE_CELL_WIDTH - 1] + "…"
