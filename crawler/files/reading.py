"""Walk files and folders, and report what cannot be read without stopping."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from crawler.errors import InputError, Refused
from crawler.files import workbooks
from crawler.files.dating import Dating
from crawler.files.delimited import delimited, is_table
from crawler.files.fields import Fields, Reader, Records, RefusedRecord
from crawler.files.frames import Frame
from crawler.files.furniture import SavedPage, without_furniture
from crawler.files.json_files import json_records
from crawler.files.opening import name_and_format
from crawler.files.parquet import parquet
from crawler.files.plain import plain_text
from crawler.files.problem import Problem
from crawler.parsers import PARSERS, Parsers, ahead
from crawler.records import USUAL_LIMITS, Limits
from crawler.text import one_line
from discovery.records import Article

_READERS: dict[str, Reader] = {
    ".jsonl": json_records,
    ".ndjson": json_records,
    ".json": json_records,
    ".csv": delimited,
    ".tsv": delimited,
    **dict.fromkeys(workbooks.SUFFIXES, workbooks.workbook),
    ".parquet": parquet,
    ".txt": plain_text,
}
_WEB_PAGES = (".html", ".htm", ".warc")
# Hidden files, what macOS adds to a zip, and the lock of a workbook that Excel has open.
_NOT_THE_USERS = (".", "__MACOSX", "~$")

_Items = Iterator[Article | Problem | SavedPage]


def read_articles(
    paths: Sequence[Path | Frame],
    fields: Mapping[str, str] = {},
    limits: Limits = USUAL_LIMITS,
    day_first: bool | None = None,
) -> Iterator[Article | Problem]:
    """Stream the articles in files, folders and frames, and a `Problem` for what is left out.

    A missing path raises `InputError` at once. A path with no usable article raises it after
    all the others have been read. `day_first` settles 01/02/2024.
    """
    Fields(fields)
    for path in paths:
        if isinstance(path, Path) and not path.exists():
            raise InputError(f"{one_line(path)}: no such file or folder.")
    return _read_paths(paths, fields, limits, day_first)


def _read_paths(
    paths: Sequence[Path | Frame], fields: Mapping[str, str], limits: Limits, day_first: bool | None
) -> Iterator[Article | Problem]:
    usable: set[Path | Frame] = set()
    first_problems: dict[Path | Frame, Problem] = {}

    def started(parsers: Parsers) -> Iterator[tuple[Path | Frame, _Items]]:
        for path in paths:
            if isinstance(path, Frame):
                yield path, _read_frame(path, fields, day_first)
                continue
            for file in _files_in(path):
                yield path, _read_file(file, _reader(file, parsers), fields, day_first)

    def read(parsers: Parsers) -> _Items:
        for path, items in ahead(started(parsers)):
            for item in items:
                if isinstance(item, Problem):
                    first_problems.setdefault(path, item)
                else:
                    usable.add(path)
                yield item

    with Parsers(PARSERS, limits.page_seconds) as parsers:
        yield from without_furniture(read(parsers))
    if useless := [path for path in paths if path not in usable]:
        name = one_line(useless[0])
        why = str(first_problems.get(useless[0], "it is empty"))
        why = why.removeprefix(f"{name}: ").removeprefix(f"{name}, ")
        more = f" Nor in {len(useless) - 1} more of the paths." if useless[1:] else ""
        raise InputError(f"No usable article in {name}: {why}.{more}")


def _files_in(path: Path) -> Iterator[Path]:
    """In name order. A folder that cannot be listed is given as it is, and reported like a file."""
    try:
        inside = sorted(path.iterdir(), key=lambda entry: entry.name)
    except OSError:
        yield path
        return
    # Browsers keep a saved page's images and frames in a folder named PAGE_files.
    parts_of_pages = {f"{entry.stem}_files" for entry in inside if ".htm" in entry.name.lower()}
    for entry in inside:
        if entry.name.startswith(_NOT_THE_USERS) or entry.name in parts_of_pages:
            continue
        if entry.is_file():
            yield entry
        elif entry.is_dir() and not entry.is_symlink():
            yield from _files_in(entry)


def _reader(path: Path, parsers: Parsers) -> Reader | None:
    suffix = name_and_format(path)[1]
    if path.is_dir():
        return _closed_folder
    if suffix not in _WEB_PAGES:
        return _READERS.get(suffix)
    from crawler.files.pages import saved_page, web_archive  # Slow to load, and seldom needed.

    return partial(web_archive, parsers) if suffix == ".warc" else saved_page(parsers, path)


def _closed_folder(*_: object) -> Records:
    yield 0, Refused("unreadable file", "the folder cannot be opened")


def _read_file(
    path: Path, reader: Reader | None, chosen: Mapping[str, str], day_first: bool | None
) -> _Items:
    suffix = name_and_format(path)[1]
    if not reader:
        known = ", ".join([*_READERS, *_WEB_PAGES])
        yield Problem(path, 0, "unknown format", f"the name must end in {known}")
        return
    with suppress(Exception):  # The reader will report it.
        reader = delimited if reader is plain_text and is_table(path, Fields(chosen)) else reader
    # Pages and plain texts make records of their own, to which the user's names do not apply.
    has_fields = reader is not plain_text and suffix not in _WEB_PAGES
    fields = Fields(chosen if has_fields else {})
    records = partial(reader, path, fields)
    dating = Dating(path, fields, lambda: _guarded(records()) if has_fields else (), day_first)
    for line, item in _articles(path, records(), fields, dating):
        if suffix in _WEB_PAGES and isinstance(item, Article):
            yield SavedPage(path, line, item)
        else:
            yield item


def _read_frame(frame: Frame, chosen: Mapping[str, str], day_first: bool | None) -> _Items:
    fields = Fields(chosen)
    dating = Dating(frame.name, fields, frame.records, day_first)
    for line, item in _articles(frame.name, frame.records(), fields, dating):
        lacks_id = frame.numbered and isinstance(item, Article) and not item.external_id
        yield replace(item, external_id=str(line - 1)) if lacks_id else item


def _articles(
    path: Path | str, records: Records, fields: Fields, dating: Dating
) -> Iterator[tuple[int, Article | Problem]]:
    for line, record in _guarded(records):
        try:
            if isinstance(record, Refused):
                raise record
            article, dropped = fields.article(record, dating.order, dating.column)
        except Refused as refusal:
            lost = record.record if isinstance(record, RefusedRecord) else record
            source, time = fields.origin({} if isinstance(lost, Refused) else lost)
            yield line, Problem(path, line, refusal.reason, refusal.detail, False, source, time)
            continue
        for why in dropped:
            yield line, Problem(path, line, why.reason, why.detail, kept=True)
        yield line, article
    if dating.doubt:
        yield 0, Problem(path, 0, "unknown date column", dating.doubt, kept=True)
    for field in sorted(fields.chosen.keys() - fields.seen - {"text"}):
        detail = f"no record has '{one_line(fields.chosen[field])}' for {field}"
        yield 0, Problem(path, 0, "no such field", detail, kept=True)


def _guarded(records: Records) -> Records:
    """End a damaged file with a refusal, and keep what came before the damage."""
    line = 0
    try:
        for line, record in records:
            yield line, record
    except Refused as refusal:
        yield 0, refusal
    except Exception as error:  # Every decompressor and parser has errors of its own.
        yield line and line + 1, Refused("unreadable file", one_line(error))
