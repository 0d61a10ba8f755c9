"""A page's body as paragraphs.

trafilatura says roughly where the story is. The text is then taken from the page's own blocks,
because trafilatura stops after one container, skips bare text, joins neighbouring blocks without a
space, and runs on into the teasers below.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import trafilatura
from lxml.html import HtmlElement

from crawler.layout import topic_of
from crawler.pages.blocks import Block, blocks_of
from crawler.pages.furniture import is_caption, is_in_furniture
from crawler.pages.metadata import words_of
from crawler.text import storable

_HEADINGS = ("h2", "h3", "h4", "h5", "h6")
_BODY_NAMES = re.compile("body|content|continu|text|story|paragraph", re.IGNORECASE)
_OTHER_MATTER = re.compile(r"(about|more|related|most|latest|\d* ?comments?)\b", re.IGNORECASE)
# The share of a further box's words that the story must have used.
_SAME_TOPIC = 0.3


def paragraphs(tree: HtmlElement, titles: list[str]) -> list[str]:
    found: Any = trafilatura.bare_extraction(tree, fast=True, include_comments=False)
    if found is None:
        return []
    lines = [" ".join(line.split()) for line in storable(found.text).splitlines() if line.strip()]
    blocks = blocks_of(tree)
    picked = _among(lines, blocks)
    if _size(picked) < sum(map(len, lines)) / 2:
        return lines  # The story is only in the linked data.
    story = _story(blocks, picked)
    headlines = list(map(words_of, titles))
    return [
        f"- {block.text}" if block.element.tag == "li" else block.text
        for block in blocks
        if block in story and not (len(block.text) < 300 and words_of(block.text) in headlines)
    ]


def _among(lines: list[str], blocks: list[Block]) -> list[Block]:
    """The blocks that make up these lines."""
    whole = {tuple(words_of(line)) for line in lines}
    known = set(_triples(words_of(" ".join(lines))))

    def is_there(block: Block) -> bool:
        words = words_of(block.text)
        if len(words) < 6:
            return bool(words) and tuple(words) in whole
        return sum(triple in known for triple in _triples(words)) > 0.6 * (len(words) - 2)

    return list(filter(is_there, blocks))


def _story(blocks: list[Block], picked: list[Block]) -> set[Block]:
    """Find the column whose paragraphs make up the text; fill it, and stop where it ends."""
    chosen = {block for block in picked if not block.is_bare_link}
    sizes = Counter[tuple[object, ...]]()
    for block in filter(chosen.__contains__, picked):
        sizes[block.style] += len(block.text)
    if not sizes or max(sizes.values()) < 0.4 * sizes.total():
        return chosen
    style = max(sizes, key=sizes.__getitem__)
    column = [block for block in picked if block in chosen and block.style == style]
    holder = _common_ancestor(column[0].box, column[-1].box)
    inside, told = set(holder.iter()), " ".join(block.text for block in column)
    long = [b for b in picked if b.element in inside and b.is_prose and len(b.text) > 200]
    first, last = blocks.index(column[0]), max(map(blocks.index, [column[-1], *long[-1:]]))

    def belongs(place: int, block: Block) -> bool:
        # A pull quote, or a paragraph that is repeated for another size of screen.
        if block.is_bare_link or (len(block.text) > 50 and block.text.strip('“”"') in told):
            return False
        if block.element not in inside:
            near = place < first or len(column) < 3
            return near and block in chosen and block.is_prose and not is_caption(block, holder)
        within = first < place <= last
        if within and any(e.tag == "blockquote" for e in block.ancestors_below(holder)):
            return True
        if is_caption(block, holder):
            return False
        if is_in_furniture(block, holder):
            return block in chosen and within
        return block in chosen or within or (block.is_prose if place < first else block.is_sentence)

    story = {block for place, block in enumerate(blocks) if belongs(place, block)}
    story.update(column, _further_boxes(blocks, column, holder))
    return story.union(
        block
        for block, following in pairwise(blocks[first:])
        if following in story and block.element.tag in _HEADINGS and not block.is_bare_link
        if not is_in_furniture(block, _common_ancestor(block.element, following.element))
    )


def _further_boxes(
    blocks: list[Block], column: list[Block], holder: HtmlElement
) -> Iterator[Block]:
    """The parts of a story that advertisements and the like have cut off from its column."""
    above = [holder, *holder.iterancestors()]
    article = next((e for e in above if e.tag == "article"), above[:2][-1])
    around = set(article.iter()) - set(holder.iter())
    boxes = defaultdict[HtmlElement, list[Block]](list)
    for block in blocks:
        if block.element in around:
            heading_of = block.element.getparent() if block.element.tag in _HEADINGS else None
            boxes[block.box if heading_of is None else heading_of].append(block)
    topic = topic_of(" ".join(block.text for block in column))
    for box, own in boxes.items():
        if not (prose := [block for block in own if block.is_prose]):
            continue
        fork = next(e for e in (box, *box.iterancestors()) if e in above)
        if _look_alike(prose[0], column[0], fork) or (
            not is_in_furniture(prose[0], fork) and _continues(own, topic)
        ):
            yield from (b for b in own if b.is_sentence or (len(prose) > 1 and not b.is_bare_link))


def _look_alike(block: Block, model: Block, fork: HtmlElement) -> bool:
    if any(element.tag == "article" for element in block.ancestors_below(fork)):
        return False
    if block.box.get("class") and block.style == model.style:
        return True
    name = block.element.get("class")
    return bool(name) and name == model.element.get("class") and not is_in_furniture(block, fork)


def _continues(box: list[Block], topic: set[str]) -> bool:
    """Two of three signs must agree: the story's words, a body's name, several paragraphs."""
    teases = any(block.element.tag in _HEADINGS and block.is_bare_link for block in box)
    if teases or (not box[0].is_prose and _OTHER_MATTER.match(box[0].text)):
        return False
    prose = [block for block in box if block.is_prose]
    words = topic_of(" ".join(block.text for block in prose))
    related = len(words & topic) >= _SAME_TOPIC * len(words)
    named = bool(_BODY_NAMES.search(prose[0].box.get("class", "")))
    return related + named + (len(prose) > 1) >= 2


def _common_ancestor(first: HtmlElement, last: HtmlElement) -> HtmlElement:
    above_last = {last, *last.iterancestors()}
    return next(e for e in (first, *first.iterancestors()) if e in above_last)


def _triples(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(words, words[1:], words[2:], strict=False)


def _size(blocks: Iterable[Block]) -> int:
    return sum(len(block.text) for block in blocks)
