"""The publication time of a page that has no date tags.

htmldate is not used, because it also takes dates that the story merely mentions.
"""

import re
from datetime import datetime
from itertools import islice

from lxml.html import HtmlElement

from crawler.dates import time_or_none
from crawler.pages.metadata import text_of
from crawler.urls import day_in_path

_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\b\d\d?(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"(?:{_MONTH} {_DAY}|{_DAY} {_MONTH}),? \d{{4}}\b|\b\d{{4}}-\d\d-\d\d\b"
    r"|\b\d\d?[/.]\d\d?[/.]\d{4}\b",
    re.IGNORECASE,
)
_STAMP_CLASS = re.compile("(?<!up)date|time|publish|posted|byline|meta", re.IGNORECASE)
_STAMP_START = re.compile(
    r"(first |originally |last )?(published|posted|by|updated|modified)\b", re.IGNORECASE
)
_UPDATE = re.compile("update|modified|revised|amended|corrected|edited(?! by)", re.IGNORECASE)
_PUBLICATION = re.compile("publish|posted|created", re.IGNORECASE)
_MAX_STAMP_CHARS = 160
_NEAR_ELEMENTS = 60


def printed_time(tree: HtmlElement, url: str) -> datetime | None:
    """Take a time stamp by the headline of a pruned tree, or else the day in the address."""
    heading = max(tree.iter("h1"), key=lambda h1: len(text_of(h1)), default=None)
    article = next((tree if heading is None else heading).iterancestors("article"), None)
    if heading is None:
        near = list(islice(tree.iterfind(".//article//*"), _NEAR_ELEMENTS))
    else:
        near = heading.xpath(f"following::*[position() <= {_NEAR_ELEMENTS}]")
        # Above the headline of a bare page, a date is often today's, in the masthead.
        near += list(islice(article.iter("*"), _NEAR_ELEMENTS)) if article is not None else []
    stamps = (_stamp(e) for e in near if next(e.iterancestors("a"), None) is None)
    stamp, in_address = next(filter(None, stamps), None), day_in_path(url)
    if stamp and not (in_address and abs((stamp.date() - in_address).days) > 1):
        return stamp
    return time_or_none(in_address)


def _stamp(element: HtmlElement) -> datetime | None:
    text = text_of(element)
    if len(text) > _MAX_STAMP_CHARS:
        return None
    if element.tag == "time" and (time := time_or_none(element.get("datetime"))):
        return None if _tells_of_an_update(element, re.split(r"\d", text)[0]) else time
    # A child that is a date is asked in its turn. A blank year stands in, to end its label.
    parts = [element.text or ""]
    for child in element:
        dated = next(child.iter("time"), None) is not None or _DATE.fullmatch(text_of(child))
        parts += ["0000" if dated else child.text_content(), child.tail or ""]
    own = " ".join(" ".join(parts).split())
    marked = element.tag == "time" or _STAMP_CLASS.search(element.get("class", ""))
    for date in _DATE.finditer(own):
        is_stamp = marked or _STAMP_START.match(text) or date[0] == text
        if is_stamp and not _tells_of_an_update(element, own[: date.start()]):
            return time_or_none(date[0])
    return None


def _tells_of_an_update(element: HtmlElement, before: str) -> bool:
    """Go by the nearest label since the date before, or else by the element's names."""
    earlier = element.xpath("preceding::text()[normalize-space()][position() <= 2]")
    labels = [
        t for t in earlier if len(t.strip()) < 30 and (t.is_tail or t.getparent().tag != "h1")
    ]
    label = re.split(r"\b\d{4}\b", " ".join([*labels, before]))[-1]
    if words := re.findall(f"({_UPDATE.pattern})|{_PUBLICATION.pattern}", label, re.IGNORECASE):
        return bool(words[-1])
    boxes = (element, *islice(element.iterancestors(), 1))
    for names in (f"{box.get('class')} {box.get('itemprop')}" for box in boxes):
        if _PUBLICATION.search(names) or _UPDATE.search(names):
            return not _PUBLICATION.search(names)
    return False
