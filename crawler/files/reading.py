"""Walk files and folders, and report what cannot be read without stopping."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path

from crawler.dates import day_comes_first
from crawler.errors import InputError, Refused
from crawler.files import formats, workbooks
from crawler.files.delimited import delimited
from crawler.files.fields import Fields, RefusedRecord
from crawler.files.furniture import SavedPage, without_furniture
from crawler.files.problem import Problem
from crawler.parsers import PARSERS, Parsers, ahead
from crawler.records import USUAL_LIMITS, Limits
from crawler.text import one_line
from discovery.records import Article

_READERS: dict[str, formats.Reader] = {
    ".jsonl": formats.json_records,
    ".ndjson": formats.json_records,
    ".json": formats.json_records,
    ".csv": delimited,
    ".tsv": delimited,
    **dict.fromkeys(workbooks.SUFFIXES, workbooks.workbook),
    ".parquet": formats.parquet,
    ".txt": formats.plain_text,
}
_WEB_PAGES = (".html", ".htm", ".warc")
# These make records of their own, to which the user's field names do not apply.
_WITHOUT_FIELDS = {".txt", *_WEB_PAGES}
# Hidden files, what macOS adds to a zip, and the lock of a workbook that Excel has open.
_NOT_THE_USERS = (".", "__MACOSX", "~$")


def read_articles(
    paths: Sequence[Path], fields: Mapping[str, str] = {}, limits: Limits = USUAL_LIMITS
) -> Iterator[Article | Problem]:
    """Stream the articles in files and folders, and a `Problem` for whatever is left out.

    A missing path raises `InputError` at once. A path with no usable article raises it after
    all the others have been read.
    """
    Fields(fields)
    for path in paths:
        if not path.exists():
            raise InputError(f"{one_line(path)}: no such file or folder.")
    return _read_paths(paths, fields, limits)


def _read_paths(
    paths: Sequence[Path], fields: Mapping[str, str], limits: Limits
) -> Iterator[Article | Problem]:
    usable: set[Path] = set()
    first_problems: dict[Path, Problem] = {}

    def read(parsers: Parsers) -> Iterator[Article | Problem | SavedPage]:
        files = ((path, file) for path in paths for file in _files_in(path))
        for path, file, reader in ahead((p, file, _reader(file, parsers)) for p, file in files):
            for item in _read_file(file, reader, fields):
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


def _reader(path: Path, parsers: Parsers) -> formats.Reader | None:
    suffix = formats.name_and_format(path)[1]
    if path.is_dir():
        return _closed_folder
    if suffix not in _WEB_PAGES:
        return _READERS.get(suffix)
    from crawler.files.pages import saved_page, web_archive  # Slow to load, and seldom needed.

    return partial(web_archive, parsers) if suffix == ".warc" else saved_page(parsers, path)


def _closed_folder(*_: object) -> formats.Records:
    yield 0, Refused("unreadable file", "the folder cannot be opened")


def _read_file(
    path: Path, reader: formats.Reader | None, chosen: Mapping[str, str]
) -> Iterator[Article | Problem | SavedPage]:
    suffix = formats.name_and_format(path)[1]
    if not reader:
        known = ", ".join([*_READERS, *_WEB_PAGES])
        yield Problem(path, 0, "unknown format", f"the name must end in {known}")
        return
    fields = Fields({} if suffix in _WITHOUT_FIELDS else chosen)

    @cache
    def day_first() -> bool | None:
        """Let the file's other dates settle 01/02/2024, if they agree."""
        records = (r for _, r in _guarded(reader(path, fields)) if not isinstance(r, Refused))
        orders = {day_comes_first(str(fields.values(r).get("published"))) for r in records}
        orders.discard(None)
        return orders.pop() if len(orders) == 1 else None

    for line, record in _guarded(reader(path, fields)):
        try:
            if isinstance(record, Refused):
                raise record
            article, dropped = fields.article(record, day_first)
        except Refused as refusal:
            lost = record.record if isinstance(record, RefusedRecord) else record
            source, time = fields.origin({} if isinstance(lost, Refused) else lost)
            yield Problem(path, line, refusal.reason, refusal.detail, source=source, time=time)
            continue
        yield from (Problem(path, line, why.reason, why.detail, kept=True) for why in dropped)
        yield SavedPage(path, line, article) if suffix in _WEB_PAGES else article
    for field in sorted(fields.chosen.keys() - fields.seen - {"text"}):
        detail = f"no record has '{one_line(fields.chosen[field])}' for {field}"
        yield Problem(path, 0, "no such field", detail, kept=True)


def _guarded(records: formats.Records) -> formats.Records:
    """End a damaged file with a refusal, and keep what came before the damage."""
    line = 0
    try:
        for line, record in records:
            yield line, record
    except Refused as refusal:
        yield 0, refusal
    except Exception as error:  # Every decompressor and parser has errors of its own.
        yield line and line + 1, Refused("unreadable file", one_line(error))
