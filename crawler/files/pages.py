"""Saved pages and web archives as records."""

import io
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from crawler.errors import Refused
from crawler.files.fields import Fields, Reader, Record, Records, RefusedRecord
from crawler.files.opening import name_and_format, open_bytes
from crawler.page import Page
from crawler.parsers import Parsers, ahead
from crawler.records import USUAL_LIMITS, Source
from crawler.scope import Scope
from crawler.text import one_line
from crawler.urls import site_of, without_tracking
from crawler.warc import Capture, captures

_MAX_BYTES = USUAL_LIMITS.page_bytes


class _Unpacked(io.RawIOBase):
    """warcio would take a decompressor's EOFError for the archive's proper end."""

    def __init__(self, file: Any) -> None:
        self._file = file

    def read(self, size: int = -1) -> bytes:
        try:
            return bytes(self._file.read1(size))
        except EOFError as error:
            raise OSError(error) from None

    def tell(self) -> int:
        return int(self._file.tell())


def saved_page(parsers: Parsers, path: Path) -> Reader:
    """Parsing starts at once, and the reader waits for it."""
    parsing = parsers.submit(_read_saved, path)

    def read(*_: object) -> Records:
        page = parsing.result()
        yield 0, _record(page, page.canonical, id=name_and_format(path)[0])

    return read


def _read_saved(path: Path) -> Page:
    try:
        with open_bytes(path) as file:
            content = file.read(_MAX_BYTES + 1)
    except Exception as error:  # Every decompressor has errors of its own.
        raise Refused("unreadable file", one_line(error)) from None
    return Capture(0, "", datetime.now(UTC), "", content).read(_MAX_BYTES)


def web_archive(parsers: Parsers, path: Path, fields: Fields) -> Records:
    with open_bytes(path) as file:
        found = captures(_Unpacked(file), _MAX_BYTES)
        for number, parsed in ahead((c.number, c.start(parsers, _MAX_BYTES)) for c in found):
            page = parsed()
            url = page.article_url(Scope(Source(name="", url=page.url)).owns)
            yield number, _record(page, url, fetched=page.fetched_at)


def _record(page: Page, url: str | None, **more: object) -> Record | RefusedRecord:
    record = {
        "text": list(page.blocks),
        "title": page.title,
        "url": url and without_tracking(url),
        "source": url and site_of(url),
        "published": page.published_at,
        **more,
    }
    if page.refusal:
        return RefusedRecord(page.refusal.reason, page.url or page.refusal.detail, record)
    return record
