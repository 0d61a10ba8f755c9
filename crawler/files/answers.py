"""Answer keys: JSON with events and roles, or a spreadsheet of article, role and value."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from crawler.errors import InputError
from crawler.files import workbooks
from crawler.files.delimited import SEPARATORS
from crawler.files.opening import name_and_format, open_text, unless_decoded
from crawler.text import one_line, storable

_HEADINGS = (
    ("externalid", "articleid", "id", "docid", "article", "document", "file", "url"),
    ("role",),
    ("value", "answer", "filler"),
)
_MAX_CHARS = 100_000_000
_OTHER_MENTION = " | "


class Answer(Struct, frozen=True):
    """One entity by its mentions. With no role, it says only that the article has an event."""

    place: str
    article: str
    role: str = ""
    mentions: tuple[str, ...] = ()
    is_optional: bool = False


_Roles = dict[str, list[list[str] | str]]


class _Event(Struct):
    roles: _Roles = {}


class _Key(Struct):
    id: str | int
    events: list[_Event]
    optional: _Roles | None = None


def role_name(given: str) -> str:
    return one_line(unicodedata.normalize("NFKC", given).casefold()).rstrip(".:")


def read_text(path: Path) -> str:
    with open_text(path) as file:
        text = file.read(_MAX_CHARS + 1)
    if len(text) > _MAX_CHARS:
        raise InputError(f"{one_line(path)} is too long: the limit is {_MAX_CHARS:,} characters.")
    if unless_decoded(text):
        raise InputError(f"{one_line(path)} is not text. Save it as UTF-8.")
    return storable(text).lstrip("\ufeff")


def read_answers(path: Path) -> list[Answer]:
    if not path.is_file():
        raise InputError(f"{one_line(path)}: no such file.")
    suffix = name_and_format(path)[1]
    try:
        if suffix in (".jsonl", ".ndjson", ".json"):
            return list(_from_json(path))
        sheets = _workbook(path) if suffix in workbooks.SUFFIXES else _delimited(path)
        return _from_sheets(path, sheets)
    except InputError:
        raise
    except Exception as error:  # Every decompressor and parser has errors of its own.
        raise InputError(f"{one_line(path)} cannot be read: {one_line(error)}.") from None


def _keys(path: Path) -> Iterator[tuple[str, _Key]]:
    text, place = read_text(path), one_line(path)
    try:
        if text.lstrip().startswith("["):
            for number, key in enumerate(msgspec.json.decode(text, type=list[_Key]), 1):
                yield f"{place}, item {number}", key
            return
        for number, line in enumerate(io.StringIO(text, newline=None), 1):
            place = f"{one_line(path)}, line {number}"
            if line := line.strip().lstrip("\ufeff"):
                yield place, msgspec.json.decode(line, type=_Key)
    except msgspec.DecodeError as error:
        raise InputError(
            f"{place}: {one_line(error)}. An article's answers look like "
            '{"id": "a1", "events": [{"roles": {"buyer": [["Acme Corp", "Acme"]]}}]}.'
        ) from None


def _from_json(path: Path) -> Iterator[Answer]:
    for place, key in _keys(path):
        article = str(key.id).strip()
        if key.events:
            yield Answer(place, article)
        groups = [*((event.roles, False) for event in key.events), (key.optional or {}, True)]
        for roles, is_optional in groups:
            for role, entities in roles.items():
                for entity in filter(None, entities):
                    mentions = (entity,) if isinstance(entity, str) else tuple(entity)
                    yield Answer(place, article, role_name(role), mentions, is_optional)


Sheet = tuple[str, Iterable[Sequence[str]]]


def _workbook(path: Path) -> Iterator[Sheet]:
    return ((f", sheet {one_line(name)}", rows) for name, rows in workbooks.sheets(path))


def _delimited(path: Path) -> Iterator[Sheet]:
    """The file as each separator would cut it. Only the right one gives the headings."""
    text = read_text(path)
    for separator in SEPARATORS:
        lines = io.StringIO(text, newline=None)
        yield "", csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _columns(cells: Sequence[str]) -> list[int] | None:
    plain = [re.sub(r"[\W_]+", "", cell).casefold().removesuffix("s") for cell in cells]
    found = [[plain.index(name) for name in names if name in plain] for names in _HEADINGS]
    return [places[0] for places in found] if all(found) else None


def _from_sheets(path: Path, sheets: Iterable[Sheet]) -> list[Answer]:
    answers: list[Answer] = []
    has_headings = False
    for sheet, rows in sheets:
        columns, above = None, ("", "")
        for number, row in enumerate(rows, 1):
            cells = [" ".join(value.split()) for value in row]
            if headings := _columns(cells):
                columns, has_headings = headings, True
            elif columns:
                article, role, value = (cells[i] if i < len(cells) else "" for i in columns)
                # Blank or merged cells repeat the row above.
                above = (article, role) if article else (above[0], role or above[1])
                place = f"{one_line(path)}{sheet}, row {number}"
                if value and not all(above):
                    raise InputError(f"{place}: {one_line(value)!r} lacks its article or role.")
                if value:
                    mentions = tuple(value.split(_OTHER_MENTION))
                    answers.append(Answer(place, above[0], role_name(above[1]), mentions))
    if not has_headings:
        raise InputError(f"{one_line(path)} has no row with the headings article, role and value.")
    return answers
