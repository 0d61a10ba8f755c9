"""Walk files and folders, and report what cannot be read without stopping."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path

from crawler.dates import day_comes_first
from crawler.errors import InputError, Refused
from crawler.files import formats
from crawler.files.fields import Fields, RefusedRecord
from crawler.files.furniture import SavedPage, without_furniture
from crawler.files.problem import Problem
from crawler.parsers import Parsers
from crawler.records import USUAL_LIMITS, Limits
from crawler.text import one_line
from discovery.records import Article


def _web_pages(parsers: Parsers, path: Path, fields: Fields) -> formats.Records:
    from crawler.files import pages  # Slow to load, and most runs have no use for it.

    archive = formats.name_and_format(path)[1] == ".warc"
    return (pages.web_archive if archive else pages.saved_page)(parsers, path, fields)


_READERS: dict[str, formats.Reader] = {
    ".jsonl": formats.json_records,
    ".ndjson": formats.json_records,
    ".json": formats.json_records,
    ".csv": formats.delimited,
    ".tsv": formats.delimited,
    ".parquet": formats.parquet,
    ".txt": formats.plain_text,
}
_WEB_PAGES = (".html", ".htm", ".warc")
# These make records of their own, to which the user's field names do not apply.
_WITHOUT_FIELDS = {".txt", *_WEB_PAGES}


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
    complaints = []

    def read(path: Path, parsers: Parsers) -> Iterator[Article | Problem | SavedPage]:
        usable, problem = False, None
        for file in _files_in(path):
            for item in _read_file(file, fields, parsers):
                if isinstance(item, Problem):
                    problem = problem or item
                else:
                    usable = True
                yield item
        if not usable:
            why = str(problem or "it is empty").removeprefix(one_line(path) + ": ")
            why = why.removeprefix(one_line(path) + ", ")
            complaints.append(f"No usable article in {one_line(path)}: {why}.")

    with Parsers(1, limits.page_seconds) as parsers:
        yield from without_furniture(item for path in paths for item in read(path, parsers))
    if complaints:
        more = f" Nor in {len(complaints) - 1} more of the paths." if complaints[1:] else ""
        raise InputError(complaints[0] + more)


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    # Browsers keep a saved page's images and frames in a folder named PAGE_files.
    pages = {page.with_name(page.stem + "_files") for page in path.rglob("*.htm*")}
    return sorted(
        file
        for file in path.rglob("*")
        if file.is_file()
        and not any(part.startswith((".", "__MACOSX")) for part in file.relative_to(path).parts)
        and pages.isdisjoint(file.parents)
    )


def _read_file(
    path: Path, chosen: Mapping[str, str], parsers: Parsers
) -> Iterator[Article | Problem | SavedPage]:
    suffix = formats.name_and_format(path)[1]
    reader = partial(_web_pages, parsers) if suffix in _WEB_PAGES else _READERS.get(suffix)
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
