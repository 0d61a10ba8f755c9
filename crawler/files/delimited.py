"""CSV and its kin, and the rules for a header that workbooks share."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat
from pathlib import Path
from typing import IO, NamedTuple

from crawler.errors import Refused
from crawler.files.fields import Fields, Record
from crawler.files.formats import MAX_LINE_CHARS, Records, open_text, unless_utf8
from crawler.text import one_line

SEPARATORS = ",;\t|"
_HEADER_SEARCH_ROWS = 50
_MAX_ROW_LINES = 100_000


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
    csv.field_size_limit(MAX_LINE_CHARS)
    with open_text(path) as file:
        head = list(islice(iter(lambda: file.readline(MAX_LINE_CHARS), ""), _HEADER_SEARCH_ROWS))
    if not head:
        return
    if not (header := find_header(map(_cuts, head), fields)):
        first = next((line for line in head if line.strip()), "nothing")
        advice = f"found {one_line(first, 120)}; name it with --field text=NAME"
        raise unless_utf8(first) or Refused("no text field", advice)
    width = len(header.names)
    with open_text(path) as file:
        for number, row in _rows(file, header.line, SEPARATORS[header.cut], width):
            if isinstance(row, Refused):
                yield number, row
                continue
            cells = [cell.strip() for cell in row]
            if refusal := unless_utf8("".join(cells)):
                yield number, refusal
            elif any(cells[width:]):
                detail = f"{len(row)} cells under {width} headings; check the quotes"
                yield number, Refused("broken row", detail)
            elif record := record_of(header.names, cells):
                yield number, record


def _cuts(line: str) -> list[list[str]]:
    start = [line[:50_000]]
    return [next(csv.reader(start, delimiter=each, skipinitialspace=True)) for each in SEPARATORS]


def _rows(
    file: IO[str], skip: int, delimiter: str, width: int
) -> Iterator[tuple[int, list[str] | Refused]]:
    """Yield each row with its first line. A stray quote costs its own row and no other."""
    numbered = islice(enumerate(file, 1), skip, None)
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def lines() -> Iterator[str]:
        while line := again.popleft() if again else next(numbered, None):
            taken.append(line)
            yield line[1]
            if len(taken) > _MAX_ROW_LINES:
                return

    adrift = False
    while True:
        taken.clear()
        try:
            row = next(csv.reader(lines(), delimiter=delimiter, strict=True, skipinitialspace=True))
        except StopIteration:
            return
        except csv.Error as error:
            again.extendleft(reversed(taken[1:]))
            row = taken[0][1].rstrip("\n").split(delimiter)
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
