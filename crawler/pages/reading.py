"""Read a page, and decide whether it is an English article."""

import re
from datetime import datetime
from itertools import dropwhile

from lxml.html import HtmlElement
from trafilatura.utils import load_html
from w3lib.encoding import html_to_unicode

from crawler.dates import no_later_than
from crawler.errors import Refused
from crawler.page import MIN_WORDS, Page, is_html
from crawler.pages.blocks import blocks_of
from crawler.pages.body import paragraphs
from crawler.pages.furniture import prune, without_promotions
from crawler.pages.hidden import drop_hidden
from crawler.pages.language import language_of
from crawler.pages.metadata import Metadata, text_of
from crawler.pages.printed_time import printed_time
from crawler.pages.teasers import is_mostly_teasers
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
_GATE = re.compile(
    r"\b(subscri\w+|sign (in|up)|log ?in|register|account|member\w*)\b.{0,60}\bto (continue"
    r"|keep reading|unlock|(read|access|view) (on\b|this|the (full|rest|whole)))"
    r"|\bto (continue|keep) reading\b.{0,60}\b(subscri|sign (in|up)|log ?in|register)"
    r"|\b(continue|keep) reading with\b|\bunlock (this|the full) (article|story)"
    r"|\balready a (subscriber|member)\?"
    r"|\bthis (article|story|content) is\b.{0,30}\b(subscribers|members)\b"
    r"|\byou(['’]ve| have) (reached|read|used)\b.{0,40}\b(limit|free)",
    re.IGNORECASE,
)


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
    scripted = _is_drawn_by_scripts(tree)
    like_an_index = not about.declares_article and len(tree.findall(".//a")) >= 3
    drop_hidden(tree, title)
    asides = list(map(text_of, tree.xpath("//article//aside | //main//aside")))
    prune(tree)
    blocks = paragraphs(tree, [title, *about.headings[:1]])
    refusal = _why_not_an_article(tree, blocks, about) or _gate(tree, blocks, asides)
    blocks = without_promotions(blocks)
    refusal = refusal or _too_short(blocks, scripted, like_an_index)
    language = None if refusal else language_of(blocks)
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


def _why_not_an_article(tree: HtmlElement, blocks: list[str], about: Metadata) -> Refused | None:
    words = sum(len(block.split()) for block in blocks)
    if not about.declares_article and is_mostly_teasers(tree, blocks):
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


def _gate(tree: HtmlElement, blocks: list[str], asides: list[str]) -> Refused | None:
    """Find a gate below a story's first lines. It often stands in a box that is no part of them."""
    if sum(len(block.split()) for block in blocks) >= _STUB_WORDS:
        return None
    below = dropwhile(lambda b: not (b.is_prose and b.text in blocks), blocks_of(tree))
    notes = (text for text in (*(block.text for block in below), *asides) if len(text) < 200)
    gated = any(_GATE.search(note) and not re.search('["“]| said', note) for note in notes)
    return Refused("paywall") if gated else None


def _is_drawn_by_scripts(tree: HtmlElement) -> bool:
    """Whether the page runs scripts and has an empty place for them, or asks for them."""
    if all("json" in script.get("type", "") for script in tree.iter("script")):
        return False
    if any("javascript" in text_of(note).lower() for note in tree.iter("noscript")):
        return (
            len(tree.xpath("//a[not(ancestor::nav or ancestor::footer or ancestor::header)]")) < 3
        )
    places = tree.xpath("//main | //article | body/div[@id]")
    return bool(places) and all(len(text_of(place)) < 30 for place in places)


def _too_short(blocks: list[str], scripted: bool, like_an_index: bool) -> Refused | None:
    words = sum(len(block.split()) for block in blocks)
    # The count of characters speaks for languages that put no spaces between words.
    if sum(map(len, blocks)) < 10 * MIN_WORDS and words < MIN_WORDS:
        if scripted:
            return Refused("needs JavaScript", "the page is empty until its scripts have run")
        if like_an_index:
            return Refused("index page")
        return Refused("too short", f"{words} words; an article has at least {MIN_WORDS}")
    return None
