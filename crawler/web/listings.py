"""Feeds and sitemaps: lists of articles, or of further lists."""

import gzip
import re
import zlib
from datetime import UTC, date, datetime
from io import BytesIO
from typing import Self

import feedparser
from lxml import etree
from msgspec import Struct
from msgspec.structs import replace

from crawler.dates import time_or_none, utc_day
from crawler.errors import Refused
from crawler.urls import day_in_path, resolve


class Entry(Struct, frozen=True, gc=False):
    """A listed page. `day` is when it was published, `modified` when it was last changed.

    `changed_at` is the latest time that the list gives for it, of either kind.
    """

    url: str
    published_at: datetime | None = None
    day: date | None = None
    modified: date | None = None
    changed_at: datetime | None = None
    language: str = ""
    listed_in: str = ""

    @property
    def likely_day(self) -> date | None:
        return self.day or self.modified

    def joined_with(self, other: Self) -> Self:
        """Add what another list says of the same page."""
        changed_at = max(filter(None, (self.changed_at, other.changed_at)), default=None)
        return replace(self, changed_at=changed_at, language=self.language or other.language)


class Listing(Struct, frozen=True):
    """`parts` are an index's sitemaps. `news` marks a feed or a news sitemap."""

    entries: list[Entry]
    parts: list[Entry]
    news: bool
    etag: str | None = None
    last_modified: str | None = None


def looks_like_listing(content: bytes) -> bool:
    root = re.search(rb"<(?:\w+:)?([a-z]+)[\s>]", content[:4000], re.IGNORECASE)
    return bool(root and root[1].lower() in (b"rss", b"feed", b"rdf", b"urlset", b"sitemapindex"))


def read_listing(content: bytes, url: str, max_bytes: int) -> Listing:
    """Tell the kind from the content, since names and media types are often wrong."""
    if content.startswith(b"\x1f\x8b"):
        try:
            content = gzip.GzipFile(fileobj=BytesIO(content)).read(max_bytes + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise Refused("broken download", str(error)) from None
        if len(content) > max_bytes:
            raise Refused("too large", f"unpacks to more than {max_bytes:,} bytes")
    content = content.removeprefix(b"\xef\xbb\xbf").lstrip()
    if re.search(rb"<(\w+:)?(urlset|sitemapindex)\b", content[:4000]):
        return _sitemap(content, url)
    if re.match(rb"https?://", content):
        links = (resolve(line) for line in content.decode(errors="replace").split())
        return Listing([_entry(link) for link in links if link], [], news=False)
    return _feed(content, url)


def _entry(
    url: str,
    published: datetime | None = None,
    modified: datetime | None = None,
    language: str = "",
) -> Entry:
    day = utc_day(published) if published else day_in_path(url)
    changed_at = max(filter(None, (published, modified)), default=None)
    return Entry(url, published, day, utc_day(modified) if modified else None, changed_at, language)


def _sitemap(content: bytes, url: str) -> Listing:
    entries: list[Entry] = []
    parts: list[Entry] = []
    # Sitemaps often have a bare "&" in an address, which recovery would silently cut short.
    content = re.sub(
        rb"<loc>[^<]*&[^<]*", lambda loc: re.sub(rb"&(?!#?\w+;)", b"&amp;", loc[0]), content
    )
    items = etree.iterparse(
        BytesIO(content), tag=("{*}url", "{*}sitemap"), resolve_entities=False, recover=True
    )
    for _, item in items:
        location = item.findtext("{*}loc")
        if location and (link := resolve(location, url)):
            published = time_or_none(item.findtext("{*}news/{*}publication_date"))
            language = (item.findtext("{*}news//{*}language") or "").strip().lower()
            entry = _entry(link, published, time_or_none(item.findtext("{*}lastmod")), language)
            (parts if str(item.tag).endswith("sitemap") else entries).append(entry)
        item.clear()
    return Listing(entries, parts, news=any(entry.published_at for entry in entries))


def _feed(content: bytes, url: str) -> Listing:
    feed = feedparser.parse(
        BytesIO(content),
        response_headers={"content-location": url},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not feed.get("version"):
        raise Refused("not a feed or sitemap")
    entries = []
    for item in feed.entries:
        address = item.get("feedburner_origlink") or item.get("link")
        if address and (link := resolve(address, url)):
            updated = dict.get(item, "updated")  # The item's own get() falls back, and warns.
            # What feedparser calls "updated" in RSS is its dc:date, the day of publication.
            in_rss = updated if feed.version.startswith("rss") else None
            published = time_or_none(item.get("published") or in_rss)
            if not published and item.get("published_parsed"):
                published = time_or_none(datetime(*item.published_parsed[:5]).replace(tzinfo=UTC))
            entries.append(_entry(link, published, time_or_none(updated)))
    return Listing(entries, [], news=True)
