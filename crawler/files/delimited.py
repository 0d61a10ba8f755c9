"""CSV and its kin, and the rules for a header that workbooks share."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat
from pathlib import Path
from typing import IO, NamedTuple

from crawler.errors import Refused
from crawler.files.fields import Fields, Record, Records
from crawler.files.opening import lines_up_to, open_text, unless_decoded
from crawler.text import one_line

SEPARATORS = ",;\t|"
_HEADER_SEARCH_ROWS = 50
_HEADER_CHARS = 50_000
_MAX_ROW_LINES = 100_000
_MAX_ROW_CHARS = 5_000_000


class Header(NamedTuple):
    """`cut` tells which of the ways to cut its line gave the names."""

    line: int
    cut: int
    names: list[str]


def find_header(lines: Iterable[list[list[str]]], fields: Fields) -> Header | None:
    """Of each line's possible cuts into cells, the one with a text column and the most fields."""
    best, best_score = None, (0, 0)
    for number, cuts in enumerate(islice(lines, _HEADER_SEARCH_ROWS), 1):
        for cut, cells in enumerate(cuts):
            names = [cell.strip() for cell in cells]
            found = fields.keys(tuple(names))
            known = sum(map(bool, found.values()))
            # A lower line must name more fields: a lone "story" further down is only a word.
            score = (known, len(names) if best is None or best.line == number else 0)
            if found["text"] and score > best_score:
                best, best_score = Header(number, cut, names), score
    return best


def record_of(names: list[str], cells: list[str]) -> Record | None:
    """None for an empty row or a repeated header. Of two columns with one name, the first wins."""
    if not any(cells) or cells == names:
        return None
    return dict(reversed(list(zip(names, chain(cells, repeat("")), strict=False))))


def delimited(path: Path, fields: Fields) -> Records:
    csv.field_size_limit(_MAX_ROW_CHARS)
    if not (head := _head(path)):
        return
    if not (header := find_header(map(_cuts, head), fields)):
        first = next((line for line in head if line.strip()), "nothing")
        advice = f"found {one_line(first, 120)}; name it with --field text=NAME"
        raise unless_decoded(first) or Refused("no text field", advice)
    width = len(header.names)
    with open_text(path) as file:
        for number, row in _rows(file, header.line, SEPARATORS[header.cut], width):
            if isinstance(row, Refused):
                yield number, row
                continue
            cells = [cell.strip() for cell in row]
            if refusal := unless_decoded("".join(cells)):
                yield number, refusal
            elif any(cells[width:]):
                detail = f"{len(row)} cells under {width} headings; check the quotes"
                yield number, Refused("broken row", detail)
            elif record := record_of(header.names, cells):
                yield number, record


def is_table(path: Path, fields: Fields) -> bool:
    """Whether a text file was saved from a spreadsheet, even if its headings are unknown."""
    head = _head(path)
    if header := find_header(map(_cuts, head), fields):
        known = sum(map(bool, fields.keys(tuple(header.names)).values()))
        has_tabs = SEPARATORS[header.cut] == "\t" and len(header.names) > 1
        # A line of prose may well hold ", story, " and ", date, ".
        if has_tabs or (known > 1 and all(len(name.split()) < 4 for name in header.names)):
            return True
    rows = [line.strip().split("\t") for line in head if line.strip()][:2]
    return len(rows) == 2 and min(map(len, rows)) > 1 and max(map(len, rows[0])) < 40


def _head(path: Path) -> list[str]:
    """The start of each of the first lines, as far as the first that is too long."""
    head: list[str] = []
    with open_text(path) as file:
        for line in islice(lines_up_to(file, _MAX_ROW_CHARS), _HEADER_SEARCH_ROWS):
            if isinstance(line, Refused):
                if head:
                    break
                raise line
            head.append(line[:_HEADER_CHARS])
    return head


def _cuts(line: str) -> list[list[str]]:
    return [next(csv.reader([line], delimiter=each, skipinitialspace=True)) for each in SEPARATORS]


def _rows(
    file: IO[str], skip: int, delimiter: str, width: int
) -> Iterator[tuple[int, list[str] | Refused]]:
    """Yield each row with its first line. A stray quote costs its own row and no other."""
    numbered = islice(enumerate(lines_up_to(file, _MAX_ROW_CHARS), 1), skip, None)
    again: deque[tuple[int, str | Refused]] = deque()
    taken: list[tuple[int, str | Refused]] = []

    def lines() -> Iterator[str]:
        size = 0
        while size < _MAX_ROW_CHARS and len(taken) <= _MAX_ROW_LINES:
            if not (line := again.popleft() if again else next(numbered, None)):
                return
            taken.append(line)
            if isinstance(line[1], Refused):
                raise line[1]
            size += len(line[1])
            yield line[1]

    adrift = False
    while True:
        taken.clear()
        try:
            row = next(csv.reader(lines(), delimiter=delimiter, strict=True, skipinitialspace=True))
        except StopIteration:
            return
        except (csv.Error, Refused) as error:
            again.extendleft(reversed(taken[1:]))
            if isinstance(first := taken[0][1], Refused):
                adrift = True
                yield taken[0][0], first
                continue
            row = first.rstrip("\n").split(delimiter)
            # Tab-separated files are often written with no quoting at all.
            if delimiter != "\t" or len(row) != width:
                adrift = True
                yield taken[0][0], Refused("broken row", f"check its quotes: {error}")
                continue
        if adrift and len(row) != width:
            if any(row):
                yield taken[0][0], Refused("broken row", "it seems to belong to the row above")
            continue
        adrift = False
        yield taken[0][0], row
