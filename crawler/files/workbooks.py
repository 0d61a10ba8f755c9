"""Excel and OpenDocument workbooks, of articles or of answers."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from pathlib import Path
from zipfile import ZipFile, is_zipfile

from crawler.errors import Refused
from crawler.files.delimited import find_header, record_of
from crawler.files.fields import Fields, Records
from crawler.files.opening import open_bytes

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")

_Sheets = Iterator[tuple[str, Iterable[Sequence[object]]]]

_MAX_BYTES = 500_000_000
# Text packs to a tenth at best. Below this size, nothing is refused for packing better.
_MAX_PACKING, _SMALL_BYTES = 100, 50_000_000
_FEW_CELLS = 1_000_000
_CELL_OR_ROW = re.compile(rb"""\br=["']([A-Za-z]{0,3})(\d{1,10})["']""")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def sheets(path: Path) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Each sheet's name, and its rows from the first, as text."""
    content = io.BytesIO()
    with open_bytes(path) as file:
        while piece := file.read(1_000_000):
            content.write(piece)
            _check_size(content.tell(), path)
    read = _row_by_row if is_zipfile(content) and _is_sparse(ZipFile(content), path) else _whole
    content.seek(0)
    for name, rows in read(content):
        yield name, (list(map(_text, row)) for row in rows)


def workbook(path: Path, fields: Fields) -> Records:
    """The articles of every sheet that has a column of text."""
    has_articles = False
    for _, rows in sheets(path):
        head, rows = tee(rows)
        header = find_header(([row] for row in head), fields)
        del head  # Or every row would be kept for it.
        if header:
            has_articles = True
            for number, row in enumerate(rows, 1):
                if number > header.line and (record := record_of(header.names, row)):
                    yield number, record
    if not has_articles:
        raise Refused("no text field", "no sheet has its heading; name it with --field text=NAME")


def _whole(content: io.BytesIO) -> _Sheets:
    """Fast and tolerant, but it holds every cell as far as the last, empty or not."""
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(content)
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        yield name, sheet.to_python(skip_empty_area=False)


def _row_by_row(content: io.BytesIO) -> _Sheets:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # Of styles and the like, which it drops.
        book = load_workbook(content, read_only=True, data_only=True)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # Or each row would be padded to the widest.
        yield sheet.title, sheet.values


def _check_size(size: int, path: Path) -> None:
    limit = min(max(_SMALL_BYTES, _MAX_PACKING * path.stat().st_size), _MAX_BYTES)
    if size > limit:
        raise Refused("too large", f"it unpacks to over {limit:,} bytes; save it as CSV")


def _is_sparse(book: ZipFile, path: Path) -> bool:
    """Whether a stray cell makes a sheet far larger than what it holds."""
    _check_size(sum(part.file_size for part in book.infolist()), path)
    for part in book.infolist():
        most = max(_FEW_CELLS, part.file_size // 10)
        if part.filename == "content.xml" and _open_document_area(book) > most:
            advice = "delete it, or save the file as .xlsx or CSV"
            raise Refused("too large", f"a cell lies far beyond the rest; {advice}")
        if "worksheets/" in part.filename and _excel_area(book.read(part)) > most:
            return True
    return False


def _excel_area(sheet: bytes) -> int:
    height, last = 0, b"A"
    for place in _CELL_OR_ROW.finditer(sheet):
        height = max(height, int(place[2]))
        last = max(last, place[1].upper(), key=lambda letters: (len(letters), letters))
    return height * sum((letter - 64) * 26**power for power, letter in enumerate(last[::-1]))


def _open_document_area(book: ZipFile) -> int:
    """Of all sheets, up to the last cell with something in it. Blank ones come in huge runs."""
    from lxml import etree

    area = rows = height = width = 0
    tags = f"{_TABLE}table-row", f"{_TABLE}table"
    for _, row in etree.iterparse(book.open("content.xml"), tag=tags, resolve_entities=False):
        if row.tag == tags[1]:
            area, rows, height, width = area + height * width, 0, 0, 0
            continue
        rows, columns = rows + int(row.get(f"{_TABLE}number-rows-repeated", 1)), 0
        for cell in row:
            columns += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if len(cell) or any("value" in name for name in map(str, cell.attrib)):
                height, width = rows, max(width, columns)
        row.clear()
    return area


def _text(value: object) -> str:
    """A workbook keeps even an id as a float."""
    is_whole = isinstance(value, float) and value.is_integer()
    return f"{value:.0f}" if is_whole else "" if value is None else str(value).strip()
