"""Excel and OpenDocument workbooks, of articles or of answers."""

import io
from collections.abc import Iterator
from pathlib import Path

from crawler.errors import Refused
from crawler.files.delimited import find_header, record_of
from crawler.files.fields import Fields
from crawler.files.formats import Records, open_bytes

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")


def sheets(path: Path) -> Iterator[tuple[str, list[list[str]]]]:
    """Each sheet's name, and its rows from the first, as text."""
    from python_calamine import CalamineWorkbook

    with open_bytes(path) as file:
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.read()))
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        yield name, [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]


def workbook(path: Path, fields: Fields) -> Records:
    """The articles of every sheet that has a column of text."""
    has_articles = False
    for _, rows in sheets(path):
        if header := find_header(([row] for row in rows), fields):
            has_articles = True
            for number, row in enumerate(rows[header.line :], header.line + 1):
                if record := record_of(header.names, row):
                    yield number, record
    if not has_articles:
        raise Refused("no text field", "no sheet has its heading; name it with --field text=NAME")


def _text(value: object) -> str:
    """A workbook keeps even an id as a float."""
    is_whole = isinstance(value, float) and value.is_integer()
    return f"{value:.0f}" if is_whole else str(value).strip()
