"""A page's body as paragraphs: trafilatura's choice, less what is plainly not the article."""

import re
from collections import Counter
from typing import Any

import trafilatura
from lxml import etree
from lxml.html import HtmlElement

from crawler.pages.metadata import text_of, words_of
from crawler.text import storable

# trafilatura drops most of these too, but only after it has copied the tree several times.
_NEVER_TEXT = (
    "head", "style", "svg", "nav", "footer", "aside", "iframe", "select", "button", "figcaption",
    "img", "source", "input", "link", "meta", "template",
)  # fmt: skip
_PROMOTION = re.compile(
    r"(read (more|also|next)|also read|related( \w+)?|see also|more|watch|recommended) ?[:|]"
    r"|(click here|sign up (for|to|now)|subscribe|follow us|share this|story continues)\b"
    r"|advertisement\W*$"
    r"|(©|copyright \W*\d{4})|.{0,80}\ball rights reserved\b",
    re.IGNORECASE,
)
_ASIDES = re.compile(r"caption|newsletter|photo-?credit|image-?credit", re.IGNORECASE)
_MAX_ASIDE_CHARS = 600
_ONLY_LINKS = etree.XPath("not(.//text()[normalize-space()][not(ancestor::a)][1])")
_READ_MORE = re.compile(r"read more|continue reading|full story|more\W*$", re.IGNORECASE)
_MAX_TEASER_CHARS = 600
_DIVIDER = "\ue000"


def prune(tree: HtmlElement) -> None:
    for script in tree.iter("script"):
        # trafilatura's last resort is the articleBody in the linked data.
        if "articleBody" not in (script.text or "") or "ld+json" not in script.get("type", ""):
            script.tag = "style"
    etree.strip_elements(tree, *_NEVER_TEXT, with_tail=False)
    for menu in list(tree.iter("ul")):
        if _ONLY_LINKS(menu) and menu.getparent() is not None:
            menu.drop_tree()
    for element in list(tree.iter("div", "p", "span", "section")):
        named = _ASIDES.search(element.get("class", "")) and element.getparent() is not None
        if named and len(text_of(element)) < _MAX_ASIDE_CHARS:
            element.drop_tree()


def paragraphs(tree: HtmlElement, titles: list[str]) -> list[str]:
    found: Any = trafilatura.bare_extraction(tree, fast=True, include_comments=False)
    if found is None:
        return []
    blocks = [" ".join(line.split()) for line in storable(found.text).splitlines()]
    blocks = _fit_to_column(tree, list(filter(None, blocks)))
    headlines = list(map(words_of, titles))
    links = {text_of(link) for link in tree.iter("a")}
    return [
        block
        for block in blocks
        if block.removeprefix("- ") not in links
        and not (len(block) < 300 and words_of(block) in headlines)
    ]


def without_promotions(blocks: list[str]) -> list[str]:
    return [block for block in blocks if len(block) > 300 or not _PROMOTION.match(block)]


def _fit_to_column(tree: HtmlElement, blocks: list[str]) -> list[str]:
    """Find the column whose paragraphs make up the text; finish it, and stop where it ends.

    Sites cut a long article into look-alike boxes, of which trafilatura may take only the first,
    and it often runs on into the teasers below.
    """
    position = {block: index for index, block in enumerate(blocks)}
    columns: dict[tuple[str | None, ...], list[tuple[HtmlElement, str]]] = {}
    for paragraph in tree.iter("p"):
        box = paragraph.getparent()
        if box is not None and (text := storable(text_of(paragraph))):
            columns.setdefault((str(box.tag), box.get("class")), []).append((box, text))
    taken = {
        style: [(box, text) for box, text in column if text in position]
        for style, column in columns.items()
    }
    size = {style: sum(len(text) for _, text in taken[style]) for style in taken}
    style = max(size, key=size.__getitem__, default=())
    if not style or len(taken[style]) < 3 or size[style] < 0.4 * sum(map(len, blocks)):
        return blocks
    last_box, last_text = taken[style][-1]
    holder = _common_ancestor([box for box, _ in taken[style]])
    inside = "".join(words_of(storable(holder.text_content())))
    end = max(position[text] for _, text in taken[style]) + 1
    tail = [block for block in blocks[end:][:500] if "".join(words_of(block)) in inside]
    article = next(last_box.iterancestors("article"), None)
    rest = columns[style][columns[style].index((last_box, last_text)) + 1 :]
    missed = [
        text
        for box, text in rest
        if style[1]
        and box is not last_box
        and text not in position
        and article is not None
        and next(box.iterancestors("article"), None) is article
    ]
    return blocks[:end] + tail + missed


def _common_ancestor(elements: list[HtmlElement]) -> HtmlElement:
    above_last = {elements[-1], *elements[-1].iterancestors()}
    return next(e for e in (elements[0], *elements[0].iterancestors()) if e in above_last)


def is_mostly_teasers(tree: HtmlElement, blocks: list[str]) -> bool:
    """Whether links to stories chop the text into short pieces, as they do on an index page."""
    dividers = [(link, link.text) for link in tree.iter("a") if _leads_to_a_story(link)]
    for link, text in dividers:
        link.text = _DIVIDER + (text or "")
    pieces = "".join(storable(tree.text_content()).split()).split(_DIVIDER)
    for link, text in dividers:
        link.text = text
    short = [piece for piece in pieces if len(piece) < _MAX_TEASER_CHARS]
    letters = ["".join(block.split()) for block in blocks]
    samples = [text[at : at + 30] for text in letters for at in range(0, len(text) - 30, 50)]
    homes = Counter(
        next((number for number, piece in enumerate(short) if sample in piece), None)
        for sample in samples[:500]
    )
    elsewhere = homes.pop(None, 0)
    return len(homes) >= 3 and homes.total() > 1.5 * elsewhere


def _leads_to_a_story(link: HtmlElement) -> bool:
    """A link of some words that is not part of a sentence, or a "Read more"."""
    text, parent = text_of(link), link.getparent()
    if _READ_MORE.match(text):
        return True
    if len(text) < 10 or parent is None or re.match(r"\s*[\w,.’']", link.tail or ""):
        return False
    previous = link.getprevious()
    return not ((parent.text if previous is None else previous.tail) or "").strip()
