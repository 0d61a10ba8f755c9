"""Read a page, and decide whether it is an English article."""

import re
from datetime import datetime

import pycld2
from lxml.html import HtmlElement
from trafilatura.utils import load_html
from w3lib.encoding import html_to_unicode

from crawler.dates import no_later_than
from crawler.errors import Refused
from crawler.page import MIN_WORDS, Page, is_html
from crawler.pages import body
from crawler.pages.metadata import Metadata
from crawler.pages.printed_time import printed_time
from crawler.text import storable
from crawler.urls import resolve

_MAX_LINKS = 2000
_STUB_WORDS = 150
# Walls speak to the reader, which tells them from short news about cookies or subscriptions.
_WALLS = {
    "paywall": re.compile(
        r"\b(subscribe|sign in|log ?in|register|subscription)\b.{0,60}\bto (continue|read|keep"
        r"|unlock|access|view)|\bto (continue|keep) reading|already (a subscriber|a member|have an"
        r" account)|\b(this|full) (article|story|content)\b.{0,40}\b(subscribers|members)"
        r"|\byou(['’]ve| have) (reached|read|used)\b.{0,40}\b(limit|free)|\bsubscribe (now|today)",
        re.IGNORECASE,
    ),
    "cookie wall": re.compile(
        r"\b(we|this (web)?site|our partners)\b.{0,30}\b(uses?|store)\b.{0,50}\bcookies"
        r"|\b(accept|reject) all\b|\byour (consent|privacy choices|cookie)|we value your privacy",
        re.IGNORECASE,
    ),
    "browser check": re.compile(
        r"\b(enable|turn on) javascript|\byou are (a )?human|\byour (ad ?blocker|browser)\b",
        re.IGNORECASE,
    ),
}


def read_page(
    content: bytes,
    url: str,
    fetched_at: datetime,
    content_type: str = "",
    with_links: bool = False,
    english_only: bool = True,
) -> Page:
    """`url` may be empty, as it is for a saved page."""
    tree = None
    if is_html(content_type):
        tree = load_html(html_to_unicode(content_type, content)[1])
    if tree is None:
        return Page(url=url, fetched_at=fetched_at, refusal=Refused("not a web page"))
    about = Metadata(tree)
    base = next((resolve(tag.get("href", ""), url) for tag in tree.iter("base")), None) or url
    canonical, feeds = _head_links(tree, base)
    canonical = canonical or (None if url else resolve(about.tags.get("og:url", "")))
    links = _links(tree, base) if with_links else ()
    title = storable(about.title(url or canonical or ""))
    like_an_index = not about.declares_article and len(tree.findall(".//a")) >= 3
    body.prune(tree)
    blocks = body.paragraphs(tree, [title, *about.headings[:1]])
    language = _language(blocks)
    refusal = _why_not_an_article(tree, blocks, about)
    blocks = body.without_promotions(blocks)
    refusal = refusal or _too_short(blocks, like_an_index)
    if not refusal and english_only and language not in ("en", None):
        refusal = Refused("other language", language or "")
    published_at = about.published(fetched_at)
    if not published_at and not refusal:
        published_at = no_later_than(printed_time(tree, url or canonical or ""), fetched_at)
    return Page(
        url=url,
        fetched_at=fetched_at,
        blocks=tuple(blocks),
        title=title,
        published_at=published_at,
        language=language,
        canonical=canonical,
        links=links,
        feeds=feeds,
        refusal=refusal,
    )


def _head_links(tree: HtmlElement, base: str) -> tuple[str | None, tuple[str, ...]]:
    canonical, feeds = None, []
    for tag in tree.iter("link"):
        relations, href = tag.get("rel", "").lower().split(), tag.get("href", "")
        if "canonical" in relations:
            canonical = canonical or resolve(href, base)
        elif "alternate" in relations and re.search("rss|atom|rdf", tag.get("type", "").lower()):
            about_comments = re.search(r"\bcomments\b", f"{href} {tag.get('title')}".lower())
            feeds.append(None if about_comments else resolve(href, base))
    return canonical, tuple(dict.fromkeys(filter(None, feeds)))


def _links(tree: HtmlElement, base: str) -> tuple[str, ...]:
    hrefs = dict.fromkeys(
        link.get("href", "") for link in tree.iter("a") if "nofollow" not in link.get("rel", "")
    )
    return tuple(filter(None, (resolve(href, base) for href in list(hrefs)[:_MAX_LINKS])))


def _language(blocks: list[str]) -> str | None:
    sample = re.sub(r"[^\w.,'’]+", " ", " ".join(blocks)[:3000])  # CLD2 rejects control codes.
    code: str = pycld2.detect(sample, isPlainText=True, bestEffort=True)[2][0][1]
    return None if code == "un" else code


def _why_not_an_article(tree: HtmlElement, blocks: list[str], about: Metadata) -> Refused | None:
    words = sum(len(block.split()) for block in blocks)
    if not about.declares_article and body.is_mostly_teasers(tree, blocks):
        return Refused("index page")
    if words < 2 * _STUB_WORDS:
        for reason, wall in _WALLS.items():
            free = sum(len(block.split()) for block in blocks if not wall.search(block))
            if free < words and free < max(MIN_WORDS, words / 2):
                return Refused(reason)
    cut_off = bool(blocks) and blocks[-1].endswith(("…", "..."))
    if about.paid and (words < MIN_WORDS or (cut_off and words < _STUB_WORDS)):
        return Refused("paywall")
    return None


def _too_short(blocks: list[str], like_an_index: bool) -> Refused | None:
    words = sum(len(block.split()) for block in blocks)
    # The count of characters speaks for languages that put no spaces between words.
    if sum(map(len, blocks)) < 10 * MIN_WORDS and words < MIN_WORDS:
        if like_an_index:
            return Refused("index page")
        return Refused("too short", f"{words} words; an article has at least {MIN_WORDS}")
    return None
