"""A page's text, cut into blocks where a browser would start a new line."""

import re
from dataclasses import dataclass
from itertools import takewhile

from lxml import etree
from lxml.html import HtmlElement

from crawler.text import storable

_BLOCK_TAGS = frozenset({
    "address", "article", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl",
    "dt", "fieldset", "figure", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "html",
    "li", "main", "ol", "p", "pre", "section", "summary", "table", "tr", "ul",
})  # fmt: skip
_DROP_CAP = re.compile(r"[\"'“‘]?[A-Z]")
_SENTENCE_END = re.compile(r"[.!?:。][\"'”’)\]]*$")


@dataclass(eq=False, slots=True)
class Block:
    """`linked` is the share of the text that is in links."""

    text: str
    element: HtmlElement
    linked: float

    @property
    def is_sentence(self) -> bool:
        return self.linked < 0.5 and bool(_SENTENCE_END.search(self.text))

    @property
    def is_prose(self) -> bool:
        return len(self.text) >= 50 and self.is_sentence

    @property
    def is_heading(self) -> bool:
        return self.element.tag in ("h1", "h2", "h3", "h4", "h5", "h6")

    @property
    def is_bare_link(self) -> bool:
        return self.linked > (0.95 if _SENTENCE_END.search(self.text) else 0.75)

    @property
    def style(self) -> tuple[object, ...]:
        return self.element.tag, self.box.tag, self.box.get("class")

    def ancestors_below(self, top: HtmlElement) -> list[HtmlElement]:
        chain = (self.element, *self.element.iterancestors())
        return list(takewhile(lambda element: element is not top, chain))

    @property
    def box(self) -> HtmlElement:
        """What holds this block and its like."""
        parent = self.element.getparent()
        return parent if self.element.tag == "p" and parent is not None else self.element


def common_ancestor(first: HtmlElement, last: HtmlElement) -> HtmlElement:
    above_last = {last, *last.iterancestors()}
    return next(e for e in (first, *first.iterancestors()) if e in above_last)


def blocks_of(tree: HtmlElement) -> list[Block]:
    blocks: list[Block] = []
    opened, links = [tree], 0
    pieces: list[tuple[str, bool]] = []
    for event, element in etree.iterwalk(tree, events=("start", "end")):
        starts, tag = event == "start", element.tag
        if pieces and (tag in _BLOCK_TAGS or tag == "br"):
            _add(blocks, pieces, opened[-1])
            pieces = []
        if tag in _BLOCK_TAGS:
            opened.append(element) if starts else opened.pop()
        elif tag == "a" and "href" in element.attrib:
            links += 1 if starts else -1
        elif tag in ("td", "th") and starts:
            pieces.append((" | ", False))
        text = element.text if starts else element.tail
        if text and not (starts and tag == "script"):
            pieces.append((text, links > 0))
    return blocks


def _add(blocks: list[Block], pieces: list[tuple[str, bool]], element: HtmlElement) -> None:
    text = " ".join("".join(piece for piece, _ in pieces).split()).strip("| ")
    if not text:
        return
    if blocks and _DROP_CAP.fullmatch(blocks[-1].text) and re.match(r"[a-z]|[A-Z]+\b", text):
        text = _with_drop_cap(blocks.pop().text, text)
    linked = sum(len("".join(piece.split())) for piece, in_link in pieces if in_link)
    blocks.append(Block(storable(text), element, linked / len(text.replace(" ", ""))))


def _with_drop_cap(cap: str, text: str) -> str:
    """The letters A and I may be words of their own: "A man", but "After"."""
    if cap[-1] in "AI":
        from wordfreq import word_frequency

        rest = re.split(r"\W", text, maxsplit=1)[0]
        if word_frequency(rest, "en") > 5 * word_frequency(cap[-1] + rest, "en"):
            return f"{cap} {text}"
    return cap + text
