"""Each file format as a stream of numbered records."""

import csv
import json
from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

from xopen import xopen

from crawler.errors import Refused
from crawler.files.fields import MAX_TEXT_CHARS, Fields, Record
from crawler.text import has_surrogates, one_line

Records = Iterator[tuple[int, Record | Refused]]
Reader = Callable[[Path, Fields], Records]

MAX_LINE_CHARS = 20_000_000
MAX_JSON_CHARS = 500_000_000
_HEADER_SEARCH_ROWS = 50
_MAX_ROW_LINES = 100_000
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
# Not strict, so that a raw tab or NUL in a string costs no article.
_decode_json = json.JSONDecoder(strict=False).decode


def name_and_format(path: Path) -> tuple[str, str]:
    """Split "a.b.HTML.gz" into "a.b" and ".html"."""
    if path.suffix.lower() in _COMPRESSED:
        path = path.with_suffix("")
    return path.stem, path.suffix.lower()


def open_bytes(path: Path) -> IO[bytes]:
    return xopen(path, "rb", threads=0)


def _open_text(path: Path) -> IO[str]:
    # Escaped, so that a bad byte costs only its own record.
    return xopen(path, "rt", threads=0, encoding="utf-8-sig", errors="surrogateescape")


def _unless_utf8(text: str) -> Refused | None:
    if has_surrogates(text):
        return Refused("not UTF-8", 'save the file as UTF-8, or in a spreadsheet as "CSV UTF-8"')
    return None


def _json_lines(path: Path, fields: Fields) -> Records:
    with _open_text(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARS), ""), 1):
            if len(line) == MAX_LINE_CHARS and not line.endswith("\n"):
                while line and not line.endswith("\n"):
                    line = file.readline(MAX_LINE_CHARS)
                yield number, Refused("too long", f"a line may have {MAX_LINE_CHARS:,} characters")
            elif refusal := _unless_utf8(line):
                yield number, refusal
            elif line := line.strip().lstrip("\ufeff").removesuffix(","):
                try:
                    yield from ((number, item) for item in _items(_decode_json(line), fields))
                except (ValueError, RecursionError) as error:
                    yield number, Refused("broken JSON", one_line(getattr(error, "msg", error)))


def json_records(path: Path, fields: Fields) -> Records:
    """Read JSON Lines or one JSON document, since each is found under the other's suffix."""
    with _open_text(path) as file:
        lines = iter(lambda: file.readline(MAX_LINE_CHARS), "")
        first, second = islice(chain(filter(str.strip, lines), ["", ""]), 2)
        opens_array = first.lstrip().startswith("[") and not first.rstrip().endswith("]")
        opens_object = first.lstrip().startswith("{") and second.lstrip().startswith('"')
        if refusal := _unless_utf8(first[:1]):  # UTF-16, whose every line would be reported.
            raise refusal
        very_long = len(first) == MAX_LINE_CHARS and name_and_format(path)[1] == ".json"
        if not (opens_array or opens_object or very_long):
            yield from _json_lines(path, fields)
            return
        text = first + second + file.read(MAX_JSON_CHARS)
        if file.read(1):
            raise Refused("too long", f"over {MAX_JSON_CHARS:,} characters; use JSON Lines")
    if refusal := _unless_utf8(text):
        raise refusal
    try:
        yield from enumerate(_items(_decode_json(text), fields), 1)
    except (ValueError, RecursionError) as error:
        raise Refused("broken JSON", one_line(error)) from None


def _items(value: Any, fields: Fields) -> Iterator[Record | Refused]:
    if isinstance(value, dict) and not fields.keys(tuple(value))["text"]:
        # An API's envelope, such as {"status": "ok", "articles": [...]}.
        lists = (v for v in value.values() if v and isinstance(v, list) and isinstance(v[0], dict))
        value = next((v for v in lists if fields.keys(tuple(v[0]))["text"]), value)
    for item in value if isinstance(value, list) else [value]:
        yield item if isinstance(item, dict) else Refused("not an object", one_line(item, 60))


def delimited(path: Path, fields: Fields) -> Records:
    csv.field_size_limit(MAX_LINE_CHARS)
    with _open_text(path) as file:
        head = list(islice(iter(lambda: file.readline(MAX_LINE_CHARS), ""), _HEADER_SEARCH_ROWS))
    if not head:
        return
    header_line, delimiter, header = _find_header(head, fields)
    with _open_text(path) as file:
        for number, row in _rows(file, header_line, delimiter, len(header)):
            if isinstance(row, Refused):
                yield number, row
                continue
            cells = [cell.strip() for cell in row]
            if refusal := _unless_utf8("".join(cells)):
                yield number, refusal
            elif any(cells[len(header) :]):
                detail = f"{len(row)} cells under {len(header)} headings; check the quotes"
                yield number, Refused("broken row", detail)
            elif any(cells) and cells != header:
                cells += [""] * (len(header) - len(cells))
                yield number, dict(reversed(list(zip(header, cells, strict=False))))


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


def _find_header(lines: list[str], fields: Fields) -> tuple[int, str, list[str]]:
    """Find the line and the separator that give a text column and the most other fields."""
    best, best_score = None, (0, 0)
    for number, line in enumerate(lines, 1):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line[:50_000]], delimiter=delimiter, skipinitialspace=True))
            header = [cell.strip() for cell in cells]
            found = fields.keys(tuple(header))
            known = sum(map(bool, found.values()))
            # A lower line must name more fields: a lone "story" further down is only a word.
            score = (known, len(header) if best is None or best[0] == number else 0)
            if found["text"] and score > best_score:
                best, best_score = (number, delimiter, header), score
    if best is None:
        first = next((line for line in lines if line.strip()), "nothing")
        advice = f"found {one_line(first, 120)}; name it with --field text=NAME"
        raise _unless_utf8(first) or Refused("no text field", advice)
    return best


def parquet(path: Path, fields: Fields) -> Records:
    import pyarrow.parquet

    with open_bytes(path) as stream:
        file = pyarrow.parquet.ParquetFile(stream)
        found = fields.keys(tuple(file.schema_arrow.names))
        columns = [key for keys in found.values() for key in keys] if found["text"] else None
        batches = file.iter_batches(batch_size=500, columns=columns)
        yield from enumerate((row for batch in batches for row in batch.to_pylist()), 1)


def plain_text(path: Path, fields: Fields) -> Records:
    with _open_text(path) as file:
        text = file.read(MAX_TEXT_CHARS + 1)
    if len(text) > MAX_TEXT_CHARS:
        raise Refused("too long", f"a text file is one article of up to {MAX_TEXT_CHARS:,} letters")
    text = "\n".join(map(str.rstrip, text.strip().split("\n")))
    yield 0, _unless_utf8(text) or {"id": name_and_format(path)[0], "text": text}
