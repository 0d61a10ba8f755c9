"""The parts of a story that advertisements and the like have cut off from its column."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lxml.html import HtmlElement

from crawler.layout import topic_of
from crawler.pages.blocks import Block, common_ancestor
from crawler.pages.furniture import is_caption, is_in_furniture

_BODY_NAMES = re.compile("body|content|continu|text|story|paragraph|lead|lede|intro", re.IGNORECASE)
_OTHER_MATTER = re.compile(r"(about|more|related|most|latest|\d* ?comments?)\b", re.IGNORECASE)
# The share of a further box's words that the story must have used.
_SAME_TOPIC = 0.3


def further_blocks(
    blocks: list[Block], column: list[Block], headline: Block | None
) -> Iterator[Block]:
    holder = common_ancestor(column[0].box, column[-1].box)
    above = [holder, *holder.iterancestors()]
    with_headline = common_ancestor(holder, headline.element) if headline else above[:2][-1]
    article = next((e for e in above if e.tag == "article"), with_headline)
    near = set(article.iter())
    around = set(above[above.index(article) :][:2][-1].iter()) - set(holder.iter())
    boxes = defaultdict[HtmlElement, list[Block]](list)
    for block in blocks[blocks.index(headline) + 1 if headline else 0 :]:
        if block.element in around:
            heading_of = block.element.getparent() if block.is_heading else None
            boxes[block.box if heading_of is None else heading_of].append(block)
    topic = topic_of(" ".join(block.text for block in column))
    subject = topic & topic_of(headline.text if headline else "")
    for box, own in boxes.items():
        if not (prose := [block for block in own if block.is_prose]):
            continue
        fork = common_ancestor(box, holder)
        if not (box in near and _look_alike(prose[0], column[0], fork)):
            if is_in_furniture(prose[0], fork) or is_caption(prose[0], fork) or _is_other(own):
                continue
            if _signs(prose, topic, subject) < (2 if box in near else 4):
                continue
        yield from (b for b in own if b.is_sentence or (len(prose) > 1 and not b.is_bare_link))


def _look_alike(block: Block, model: Block, fork: HtmlElement) -> bool:
    if any(element.tag == "article" for element in block.ancestors_below(fork)):
        return False
    if block.box.get("class") and block.style == model.style:
        return True
    name = block.element.get("class")
    return bool(name) and name == model.element.get("class") and not is_in_furniture(block, fork)


def _is_other(box: list[Block]) -> bool:
    """Whether a heading gives the box away as a teaser or the like."""
    teases = any(block.is_heading and block.is_bare_link for block in box)
    return teases or (not box[0].is_prose and bool(_OTHER_MATTER.match(box[0].text)))


def _signs(prose: list[Block], topic: set[str], subject: set[str]) -> int:
    """Count what speaks for a box: the story's words, a body's name, and proper paragraphs."""
    words = topic_of(" ".join(block.text for block in prose))
    on_subject = sum(bool(subject & topic_of(block.text)) for block in prose) > len(prose) / 2
    related = on_subject or len(words & topic) >= _SAME_TOPIC * len(words)
    named = _BODY_NAMES.search(f"{prose[0].box.get('class')} {prose[0].element.get('class')}")
    paragraphs = prose[0].element.tag == "p"
    return related + bool(named) + (len(prose) > 1) + (paragraphs and on_subject)
