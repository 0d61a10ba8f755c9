"""Tell an index page by its teasers."""

import re
from collections import Counter

from lxml.html import HtmlElement

from crawler.pages.metadata import text_of
from crawler.text import storable

_READ_MORE = re.compile(r"read more|continue reading|full story|more\W*$", re.IGNORECASE)
_MAX_TEASER_CHARS = 600
_DIVIDER = "\ue000"


def is_mostly_teasers(tree: HtmlElement, blocks: list[str]) -> bool:
    """Whether links to stories chop the text into short pieces, as they do on an index page."""
    if _has_only_cards(tree, blocks):
        return True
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


def _has_only_cards(tree: HtmlElement, blocks: list[str]) -> bool:
    """Whether the text stands in one of several look-alike boxes, each under a linked headline."""
    cards: dict[tuple[object, ...], list[HtmlElement]] = {}
    for heading in tree.iter("h1", "h2", "h3", "h4"):
        links = (a for a in heading.iter("a") if not a.get("href", "#").startswith("#"))
        if any(text_of(link) == text_of(heading) for link in links):
            size = len(text_of(heading)) + 50
            card = next((e for e in heading.iterancestors() if len(text_of(e)) > size), None)
            if card is not None:
                cards.setdefault((card.getparent(), card.tag), []).append(card)
    for alike in cards.values():
        texts = sorted(("".join(storable(c.text_content()).split()) for c in set(alike)), key=len)
        if len(texts) >= 3 and len(texts[-1]) < 3 * len(texts[-2]):
            letters = "".join(texts)
            inside = [b for b in blocks if "".join(b.removeprefix("- ").split()) in letters]
            if sum(map(len, inside)) > 0.8 * sum(map(len, blocks)):
                return True
    return False


def _leads_to_a_story(link: HtmlElement) -> bool:
    """A link of some words that is not part of a sentence, or a "Read more"."""
    text, parent = text_of(link), link.getparent()
    if _READ_MORE.match(text):
        return True
    if len(text) < 10 or parent is None or re.match(r"\s*[\w,.’']", link.tail or ""):
        return False
    previous = link.getprevious()
    return not ((parent.text if previous is None else previous.tail) or "").strip()
