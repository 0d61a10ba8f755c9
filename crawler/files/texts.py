"""An article's text, from the shapes in which records hold it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from crawler.text import storable

_BLOCKS = ("p", "br", "div", "li", "td", "th", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6")
# Line ends mean nothing in HTML, and lxml refuses control characters.
_NOT_XML = re.compile(r"(?:[\x00-\x20\ufffe\uffff]|&#(?:[12]?\d|3[01]|[xX]1?[\da-fA-F]);)+")


def whole_text(body: object, snippet: object) -> str:
    text = "\n\n".join(_paragraphs(body))
    opening = "\n\n".join(_paragraphs(snippet))
    # Elsewhere a snippet is an excerpt, perhaps cut short.
    excerpt = " ".join(opening.strip(".… ").split())[:60]
    if excerpt and excerpt not in " ".join(text.split()):
        return f"{opening}\n\n{text}".strip()
    return text


def rendered(value: Mapping[str, Any]) -> list[str]:
    """The paragraphs of what WordPress gives as HTML."""
    if not isinstance(markup := value.get("rendered"), str):
        return []
    from lxml import html

    tree = html.document_fromstring(f"<body>{_NOT_XML.sub(' ', storable(markup))}</body>")
    for unseen in list(tree.iter("script", "style", "figcaption")):
        unseen.drop_tree()
    for block in tree.iter(*_BLOCKS):
        block.text, block.tail = f"\n{block.text or ''}", f"\n{block.tail or ''}"
    return [line.strip() for line in tree.text_content().split("\n") if line.strip()]


def _paragraphs(value: object, depth: int = 0) -> Iterator[str]:
    """Flatten a text that is a string, a list of paragraphs, or Fundus's tree of sections."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list) and depth < 5:
        for part in value:
            yield from _paragraphs(part, depth + 1)
    elif isinstance(value, dict) and depth < 5:
        yield from rendered(value)
        for key in ("summary", "sections", "headline", "paragraphs", "text"):
            yield from _paragraphs(value.get(key), depth + 1)
