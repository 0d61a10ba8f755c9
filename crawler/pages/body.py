"""A page's body as paragraphs.

trafilatura says roughly where the story is. The text is then taken from the page's own blocks,
because trafilatura stops after one container, skips bare text, joins neighbouring blocks without a
space, and runs on into the teasers below.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import deepcopy
from itertools import pairwise
from typing import Any

import trafilatura
from lxml.html import HtmlElement, builder

from crawler.layout import topic_of
from crawler.pages.blocks import Block, blocks_of, common_ancestor
from crawler.pages.continuation import further_blocks
from crawler.pages.furniture import is_caption, is_in_furniture
from crawler.pages.metadata import words_of
from crawler.text import storable


def paragraphs(tree: HtmlElement, titles: list[str]) -> list[str]:
    blocks, lines = blocks_of(tree), _found_in(tree)
    headline = _headline(blocks, titles[0])
    if headline and (article := _passed_over(headline, blocks, lines)) is not None:
        lines = _found_in(article)
    picked = _among(lines, blocks)
    if _size(picked) < sum(map(len, lines)) / 2:
        return lines  # The story is only in the linked data.
    story = _story(blocks, picked, headline)
    headlines = list(map(words_of, titles))
    return [
        f"- {block.text}" if block.element.tag == "li" else block.text
        for block in blocks
        if block in story and not (len(block.text) < 300 and words_of(block.text) in headlines)
    ]


def _found_in(tree: HtmlElement) -> list[str]:
    if tree.tag != "html":
        tree = builder.HTML(builder.BODY(deepcopy(tree)))
    found: Any = trafilatura.bare_extraction(tree, fast=True, include_comments=False)
    lines = storable(found.text).splitlines() if found else []
    return [" ".join(line.split()) for line in lines if line.strip()]


def _headline(blocks: list[Block], title: str) -> Block | None:
    words = set(words_of(title))
    headings = (block for block in blocks if block.element.tag == "h1")
    return max(headings, key=lambda h1: len(words.intersection(words_of(h1.text))), default=None)


def _passed_over(headline: Block, blocks: list[Block], lines: list[str]) -> HtmlElement | None:
    """The headline's own article, if it has a story and trafilatura took another box for that."""
    article = next(headline.element.iterancestors("article", "main"), None)
    inside = set() if article is None else set(article.iter())
    own = [block for block in blocks if block.element in inside and block.is_prose]
    if len(own) < 2 or _among(lines, own):
        return None
    subject = topic_of(headline.text)
    ours, theirs = topic_of(" ".join(block.text for block in own)), topic_of(" ".join(lines))
    return article if len(subject & ours) > len(subject & theirs) else None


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


def _story(blocks: list[Block], picked: list[Block], headline: Block | None) -> set[Block]:
    """Find the column whose paragraphs make up the text; fill it, and stop where it ends."""
    chosen = {block for block in picked if not block.is_bare_link}
    sizes = Counter[tuple[object, ...]]()
    for block in filter(chosen.__contains__, picked):
        sizes[block.style] += len(block.text)
    if not sizes or max(sizes.values()) < 0.4 * sizes.total():
        return chosen
    style = max(sizes, key=sizes.__getitem__)
    column = [block for block in picked if block in chosen and block.style == style]
    holder = common_ancestor(column[0].box, column[-1].box)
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
    story.update(column, further_blocks(blocks, column, headline))
    return story.union(
        block
        for block, following in pairwise(blocks[first:])
        if following in story and block.is_heading and not block.is_bare_link
        if not is_in_furniture(block, common_ancestor(block.element, following.element))
    )


def _triples(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(words, words[1:], words[2:], strict=False)


def _size(blocks: Iterable[Block]) -> int:
    return sum(len(block.text) for block in blocks)
