"""JSON, Parquet and plain text as streams of numbered records, and opening any file."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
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
_COMPRESSED = (".gz", ".gzip", ".bz2", ".xz", ".zst")
# Not strict, so that a raw tab or NUL in a string costs no article.
_decode_json = json.JSONDecoder(strict=False).decode


def name_and_format(path: Path) -> tuple[str, str]:
    """Split "a.b.HTML.gz" into "a.b" and ".html"."""
    if path.suffix.lower() in _COMPRESSED:
        path = path.with_suffix("")
    return path.stem, path.suffix.lower()


def open_bytes(path: Path) -> IO[bytes]:
    return xopen(path, "rb", threads=0)


def open_text(path: Path) -> IO[str]:
    # Escaped, so that a bad byte costs only its own record.
    return xopen(path, "rt", threads=0, encoding="utf-8-sig", errors="surrogateescape")


def unless_utf8(text: str) -> Refused | None:
    if has_surrogates(text):
        return Refused("not UTF-8", 'save the file as UTF-8, or in a spreadsheet as "CSV UTF-8"')
    return None


def _json_lines(path: Path, fields: Fields) -> Records:
    with open_text(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARS), ""), 1):
            if len(line) == MAX_LINE_CHARS and not line.endswith("\n"):
                while line and not line.endswith("\n"):
                    line = file.readline(MAX_LINE_CHARS)
                yield number, Refused("too long", f"a line may have {MAX_LINE_CHARS:,} characters")
            elif refusal := unless_utf8(line):
                yield number, refusal
            elif line := line.strip().lstrip("\ufeff").removesuffix(","):
                try:
                    yield from ((number, item) for item in _items(_decode_json(line), fields))
                except (ValueError, RecursionError) as error:
                    yield number, Refused("broken JSON", one_line(getattr(error, "msg", error)))


def json_records(path: Path, fields: Fields) -> Records:
    """Read JSON Lines or one JSON document, since each is found under the other's suffix."""
    with open_text(path) as file:
        lines = iter(lambda: file.readline(MAX_LINE_CHARS), "")
        first, second = islice(chain(filter(str.strip, lines), ["", ""]), 2)
        opens_array = first.lstrip().startswith("[") and not first.rstrip().endswith("]")
        opens_object = first.lstrip().startswith("{") and second.lstrip().startswith('"')
        if refusal := unless_utf8(first[:1]):  # UTF-16, whose every line would be reported.
            raise refusal
        very_long = len(first) == MAX_LINE_CHARS and name_and_format(path)[1] == ".json"
        if not (opens_array or opens_object or very_long):
            yield from _json_lines(path, fields)
            return
        text = first + second + file.read(MAX_JSON_CHARS)
        if file.read(1):
            raise Refused("too long", f"over {MAX_JSON_CHARS:,} characters; use JSON Lines")
    if refusal := unless_utf8(text):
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


def parquet(path: Path, fields: Fields) -> Records:
    import pyarrow.parquet

    with open_bytes(path) as stream:
        file = pyarrow.parquet.ParquetFile(stream)
        found = fields.keys(tuple(file.schema_arrow.names))
        columns = [key for keys in found.values() for key in keys] if found["text"] else None
        batches = file.iter_batches(batch_size=500, columns=columns)
        yield from enumerate((row for batch in batches for row in _python_rows(batch)), 1)


def _python_rows(batch: Any) -> Iterator[Record]:
    """pandas keeps nanoseconds, which a datetime cannot. Hive and Impala write text as bytes."""
    import pyarrow

    kinds = [
        field.with_type(pyarrow.timestamp("us", field.type.tz))
        if pyarrow.types.is_timestamp(field.type)
        else field
        for field in batch.schema
    ]
    for row in batch.cast(pyarrow.schema(kinds), safe=False).to_pylist():
        yield {key: _decoded(value) for key, value in row.items()}


def _decoded(value: object) -> object:
    with suppress(UnicodeDecodeError):
        return value.decode() if isinstance(value, bytes) else value
    return value


def plain_text(path: Path, fields: Fields) -> Records:
    with open_text(path) as file:
        text = file.read(MAX_TEXT_CHARS + 1)
    if len(text) > MAX_TEXT_CHARS:
        raise Refused("too long", f"a text file is one article of up to {MAX_TEXT_CHARS:,} letters")
    text = "\n".join(map(str.rstrip, text.strip().split("\n")))
    yield 0, unless_utf8(text) or {"id": name_and_format(path)[0], "text": text}
