"""A workbook in which text is never a formula or a link."""

from collections.abc import Iterable
from datetime import date, datetime
from decimal import Decimal
from itertools import count
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook  # type: ignore[import-untyped]

from broadsheet.values import as_text
from storage.browsing.snapshot import Sheet

_MOST_ROWS = 1_048_575
_LONGEST_NAME = 31
_FIRST_YEAR = 1901
_WIDTHS = {"evidence_sentence": 80, "sentence": 80, "value": 40, "url": 40, "description": 60}


def write_xlsx(path: Path, sheets: Iterable[Sheet]) -> None:
    with path.open("wb") as file:
        options = dict.fromkeys(("constant_memory", "remove_timezone", "use_zip64"), True)
        book = Workbook(file, options | {"tmpdir": path.parent})
        formats = {
            str: book.add_format({"bold": True}),
            date: book.add_format({"num_format": "yyyy-mm-dd"}),
            datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm"}),
        }
        taken = {"history"}  # Excel keeps this name for itself.
        for sheet in sheets:
            _write(book.add_worksheet(_claim(sheet.name, taken)), sheet, formats)
        book.close()


def _write(page: Any, sheet: Sheet, formats: dict[type, Any]) -> None:
    for place, name in enumerate(sheet.columns):
        page.write_string(0, place, name, formats[str])
        usual = 22 if sheet.columns[name] in ("text", "timestamptz") else 12
        page.set_column(place, place, _WIDTHS.get(name, max(usual, len(name) + 4)))
    line = 0
    for line, row in enumerate(sheet.rows, 1):
        if line > _MOST_ROWS:
            raise OSError(
                f"{sheet.name} has more than the {_MOST_ROWS:,} rows that a worksheet holds. "
                "Export fewer tables, or use .sqlite."
            )
        for place, value in enumerate(row):
            if isinstance(value, int | float | Decimal):
                page.write_number(line, place, value)
            elif isinstance(value, date) and value.year >= _FIRST_YEAR:
                page.write_datetime(line, place, value, formats[type(value)])
            elif text := as_text(value):
                # XlsxWriter takes a string between <r> and </r> for XML, and leaves it unescaped.
                page.write_string(line, place, f" {text}" if text.startswith("<r>") else text)
    page.freeze_panes(1, 0)
    page.autofilter(0, 0, line, len(sheet.columns) - 1)
    # Or a workbook of many tables would run out of open files. The library reopens it.
    page._opt_close()


def _claim(name: str, taken: set[str]) -> str:
    endings = ("" if number == 1 else f"~{number}" for number in count(1))
    names = (name[: _LONGEST_NAME - len(ending)] + ending for ending in endings)
    free = next(name for name in names if name not in taken)
    taken.add(free)
    return free
