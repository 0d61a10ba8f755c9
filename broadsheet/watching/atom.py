"""A watch's latest entries as an Atom feed."""

import re
from collections.abc import Callable
from hashlib import sha256
from uuid import NAMESPACE_URL, uuid5

from lxml import etree
from lxml.builder import ElementMaker
from sqlalchemy import Connection

from broadsheet.watching.entries import Entry, entries_of
from storage.watching import notices, subjects
from storage.watching.watches import Watch

_NOTICES = 30
_ENTRIES = 500
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_ATOM, _XHTML = (
    ElementMaker(namespace=space, nsmap={None: space})
    for space in ("http://www.w3.org/2005/Atom", "http://www.w3.org/1999/xhtml")
)


def latest_entries(connection: Connection, watch: Watch) -> list[Entry]:
    latest = notices.load(connection, watch.watch_id, most=_NOTICES)
    while sum(len(notice.items) for notice in latest[1:]) >= _ENTRIES:
        del latest[0]
    return entries_of(connection, watch, latest)


def feed(
    connection: Connection, watch: Watch, row_page: Callable[[int], str] | None = None
) -> bytes:
    entries = latest_entries(connection, watch)

    def identity(key: str) -> str:
        return uuid5(NAMESPACE_URL, f"{sha256(watch.token.encode()).hexdigest()} {key}").urn

    def element(entry: Entry) -> etree._Element:
        page = row_page(entry.row_id) if row_page and entry.row_id else None
        links = {"alternate": entry.url, "related": page}
        lines = (_XHTML.p(_text(line)) for line in entry.lines)
        return _ATOM.entry(
            _ATOM.id(identity(entry.key)),
            _ATOM.title(_text(entry.title)),
            _ATOM.updated(entry.made_at.isoformat()),
            *(_ATOM.link(rel=rel, href=_text(url)) for rel, url in links.items() if url),
            _ATOM.content(_XHTML.div(*lines), type="xhtml"),
        )

    updated = max((entry.made_at for entry in entries), default=watch.created_at)
    root = _ATOM.feed(
        _ATOM.id(identity("")),
        _ATOM.title(f"Broadsheet: {watch.name}"),
        _ATOM.subtitle(_text(subjects.in_words(connection, watch.subject))),
        _ATOM.updated(updated.isoformat()),
        _ATOM.author(_ATOM.name("Broadsheet")),
        *map(element, entries),
    )
    return etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)


def _text(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)
