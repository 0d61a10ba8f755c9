"""The web pages in a WARC stream."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from io import BytesIO, IOBase

from msgspec import Struct
from urllib3 import HTTPResponse
from urllib3.exceptions import DecodeError
from warcio.archiveiterator import WARCIterator

from crawler.dates import time_or_none
from crawler.errors import Refused
from crawler.page import Page, is_html
from crawler.parsers import Parsers
from crawler.urls import resolve


class Capture(Struct, frozen=True):
    """`number` counts the archive's records from 1."""

    number: int
    url: str
    fetched_at: datetime
    content_type: str
    content: bytes

    def read(self, max_bytes: int) -> Page:
        """Slow and at the page's mercy, so for a parser process."""
        from crawler.pages import read_page

        if len(self.content) > max_bytes:
            raise Refused("too large", f"the limit is {max_bytes:,} bytes")
        return read_page(self.content, self.url, self.fetched_at, self.content_type)

    def start(self, parsers: Parsers, max_bytes: int) -> Callable[[], Page]:
        """Hand it to a parser. The function that is returned waits for the page."""
        parsing = parsers.submit(self.read, max_bytes)

        def page() -> Page:
            try:
                return parsing.result()
            except Refused as refusal:
                return Page(url=self.url, fetched_at=self.fetched_at, refusal=refusal)

        return page


def captures(
    stream: IOBase, max_bytes: int, wanted: Callable[[str], object] = bool
) -> Iterator[Capture]:
    """Yield each successful HTML response whose address is `wanted`, read to one byte too many."""
    for number, record in enumerate(WARCIterator(stream), 1):
        http = record.http_headers
        if record.rec_type != "response" or not http or http.get_statuscode() != "200":
            continue
        url = resolve(record.rec_headers.get_header("WARC-Target-URI") or "")
        content_type = http.get_header("Content-Type") or ""
        if url and is_html(content_type) and wanted(url):
            fetched_at = time_or_none(record.rec_headers.get_header("WARC-Date"))
            content = record.content_stream().read(max_bytes + 1)
            if len(content) <= max_bytes:
                record.raw_stream.read()
                if getattr(record.raw_stream, "limit", 0):
                    raise EOFError("the archive ends in the middle of a page")
                content = _unpacked(content, http.get_header("Content-Encoding") or "", max_bytes)
            yield Capture(number, url, fetched_at or datetime.now(UTC), content_type, content)


def _unpacked(content: bytes, encoding: str, max_bytes: int) -> bytes:
    """Undo what warcio does not. Some archivers unpack a page and leave its header."""
    if "br" not in encoding.lower() and "zstd" not in encoding.lower():
        return content
    packed = HTTPResponse(BytesIO(content), {"Content-Encoding": encoding}, preload_content=False)
    try:
        return packed.read(max_bytes + 1) or content
    except DecodeError:
        return content
