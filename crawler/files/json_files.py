"""JSON and JSON Lines, and finding the articles in whatever they are wrapped in."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from crawler.errors import Refused
from crawler.files.fields import Fields, Record, Records, flattened
from crawler.files.opening import lines_up_to, name_and_format, open_text, unless_decoded
from crawler.text import one_line

_MAX_LINE_CHARS = 20_000_000
_MAX_DOCUMENT_CHARS = 500_000_000
_MAX_WRAPPING = 5
# Not strict, so that a raw tab or NUL in a string costs no article.
_decode = json.JSONDecoder(strict=False).decode


def json_records(path: Path, fields: Fields) -> Records:
    """Read JSON Lines or one JSON document, since each is found under the other's suffix."""
    return (_document if _is_document(path) else _json_lines)(path, fields)


def _is_document(path: Path) -> bool:
    with open_text(path) as file:
        lines = iter(partial(file.readline, _MAX_LINE_CHARS), "")
        first, second = islice(chain(filter(str.strip, lines), ["", ""]), 2)
    opens_array = first.lstrip().startswith("[") and not first.rstrip().endswith("]")
    opens_object = first.lstrip().startswith("{") and second.lstrip().startswith('"')
    very_long = len(first) == _MAX_LINE_CHARS and name_and_format(path)[1] == ".json"
    return opens_array or opens_object or very_long


def _json_lines(path: Path, fields: Fields) -> Records:
    with open_text(path) as file:
        for number, line in enumerate(lines_up_to(file, _MAX_LINE_CHARS), 1):
            if isinstance(line, Refused):
                yield number, line
            elif refusal := unless_decoded(line):
                yield number, refusal
            elif line := line.strip().lstrip("\ufeff").removesuffix(","):
                try:
                    yield from ((number, item) for item in _items(_decode(line), fields))
                except (ValueError, RecursionError) as error:
                    yield number, Refused("broken JSON", one_line(getattr(error, "msg", error)))


def _document(path: Path, fields: Fields) -> Records:
    with open_text(path) as file:  # Measured first, so that refusing it takes no memory.
        size = 0
        while piece := file.read(1_000_000):
            if (size := size + len(piece)) > _MAX_DOCUMENT_CHARS:
                raise Refused(
                    "too long", f"over {_MAX_DOCUMENT_CHARS:,} characters; use JSON Lines"
                )
    with open_text(path) as file:
        text = file.read()
    if refusal := unless_decoded(text):
        raise refusal
    try:
        yield from enumerate(_items(_decode(text), fields), 1)
    except (ValueError, RecursionError) as error:
        raise Refused("broken JSON", one_line(error)) from None


def _items(value: Any, fields: Fields) -> Iterator[Record | Refused]:
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, dict):
            yield from map(flattened, _articles_in(item, fields, _MAX_WRAPPING) or [item])
        else:
            yield Refused("not an object", one_line(item, 60))


def _articles_in(value: Any, fields: Fields, depth: int) -> list[Record]:
    """The value itself, or what it wraps, as in {"status": "ok", "articles": [...]}."""
    if not depth or not isinstance(value, list | dict):
        return []
    if isinstance(value, list):
        found = [(item, _articles_in(item, fields, depth - 1)) for item in value]
        if not any(own for _, own in found):
            return []
        # One without a text is then reported, and not passed over.
        return [r for item, own in found if isinstance(item, dict) for r in own or [item]]
    if rows := _table_rows(value, fields):
        return rows
    has_text = fields.keys(tuple(flattened(value)))["text"]
    if has_text and _is_labelled(value, fields):
        return [value]
    inner = [record for held in value.values() for record in _articles_in(held, fields, depth - 1)]
    # Unlike the paragraphs of one text, the articles under "content" have titles or the like.
    if fields.keys(tuple(value))["text"] and not any(_is_labelled(r, fields) for r in inner):
        return [value]
    # What stands beside the one object with a text, such as its id, belongs to it.
    return [value] if has_text and len(inner) == 1 and not _is_labelled(inner[0], fields) else inner


def _is_labelled(record: Record, fields: Fields) -> bool:
    found = fields.keys(tuple(record))
    return any(found[field] for field in ("title", "url", "published"))


def _table_rows(value: Record, fields: Fields) -> list[Record]:
    """The rows of a table that pandas has written column by column, or as `orient="split"`."""
    names, rows = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(rows, list):
        names = list(map(str, names))
        return [dict(zip(names, row, strict=False)) for row in rows if isinstance(row, list)]
    if not all(isinstance(column, list | dict) for column in value.values()):
        return []
    columns = {k: v if isinstance(v, dict) else dict(enumerate(v)) for k, v in value.items()}
    if not (texts := fields.keys(tuple(value))["text"]) or texts[0] not in columns:
        return []
    index = columns[texts[0]]
    if any(c.keys() != index.keys() for c in columns.values()) or "rendered" in index:
        return []
    # On its own, a text may as well be a list or tree of paragraphs.
    if len(columns) == 1 and not all(isinstance(key, str) and key.isdigit() for key in index):
        return []
    return [{name: column[row] for name, column in columns.items()} for row in index]
