"""What stands around a story on any site: known by its tag, its name or its wording."""

import re

from lxml import etree
from lxml.html import HtmlElement

from crawler.pages.blocks import Block
from crawler.pages.metadata import text_of

# trafilatura drops most of these too, but only after it has copied the tree several times.
_NEVER_TEXT = (
    "head", "style", "svg", "nav", "footer", "aside", "iframe", "select", "button", "figcaption",
    "source", "input", "link", "meta", "template", "textarea", "label", "video", "audio",
    "object", "canvas",
)  # fmt: skip
_ONLY_LINKS = etree.XPath("not(.//text()[normalize-space()][not(ancestor::a)][1])")
_ASIDE_NAMES = re.compile(
    r"caption|newsletter|(photo|image|img|media)[-_]*(credit|desc|source)|pull-?quote|disclaimer"
    r"|disclosure|copyright|tooltip|popover|rollover.*block|hover-?card|print-(only|header)",
    re.IGNORECASE,
)
_MAX_ASIDE_CHARS = 600
_PICTURE_NAMES = re.compile("image|img|photo|picture|figure|media", re.IGNORECASE)
_FURNITURE_NAMES = re.compile(
    r"related|recirc|recommend|promo|teaser|excerpt|comment(?!ary)|shar(e|ing)|social|sidebar|widget|author"
    r"|byline|subscri|sign-?up|advert|sponsor|banner|footer|breadcrumb|popular|trending|gallery"
    r"|slide|carousel|video|player|modal|popup|cookie|consent|outbrain|taboola|donat|credit|menu"
    r"|read-?(more|next)|more-(on|from|in|news|stories|articles|posts)"
    r"|(?<![a-z])(ads?|bio|cta|tags?|meta|nav|rail|card|poll|about)(?![a-z])",
    re.IGNORECASE,
)
_PROMOTION = re.compile(
    r"(- )?\W{0,2}((read|see) (more|also|next)|also( read| see)?|related( \w+)?|more( on this)?"
    r"|watch|recommended|don.t miss|must read|(image|photo|picture)( credit)?s?) ?[:|]"
    r"|(click here|sign up (for|to|now)|subscribe|follow us|share this|story continues)\b"
    r"|advertisement\W*$"
    r"|(©|copyright\b.{0,30}\d{4})|.{0,80}\ball rights reserved\b",
    re.IGNORECASE,
)
# These speak to the reader. Within the story the same words may be news, so only its end is cut.
_SIGN_OFF = re.compile(
    r"\b(follow|find|like|join) .{0,60}\b(on|at) (twitter|facebook|instagram|x\b|@)|^follow @"
    r"|\b(sign up|subscribe)\b.{0,80}\b(newsletters?|inbox)|\byour inbox\b|\bclick here\b"
    r"|(^(write to|contact|e-?mail|reach)|be reached|e-?mail (us|him|her)).{0,60}\w@\w"
    r"|\b(tell us|let us know|we.d like to hear)\b|^(like|enjoyed) this (story|article)"
    r"|\b(we|may) (earn|receive|get) an? (\w+ )?(commission|share of the sale)"
    r"|^\(?(additional )?(reporting|writing|editing) by\b"
    r"|^(last )?updated\b.{0,40}$|\bmore to (follow|come)\W*$",
    re.IGNORECASE,
)
_MAX_PROMOTION_CHARS = 300


def prune(tree: HtmlElement) -> None:
    for script in tree.iter("script"):
        # trafilatura's last resort is the articleBody in the linked data.
        if "articleBody" not in (script.text or "") or "ld+json" not in script.get("type", ""):
            script.tag = "style"
    etree.strip_elements(tree, *_NEVER_TEXT, with_tail=False)
    for menu in list(tree.iter("ul")):
        if _ONLY_LINKS(menu) and menu.getparent() is not None:
            menu.drop_tree()
    for element in list(tree.iter("div", "p", "span", "section", "blockquote")):
        named = _ASIDE_NAMES.search(element.get("class", "")) and element.getparent() is not None
        if named and len(text_of(element)) < _MAX_ASIDE_CHARS:
            element.drop_tree()


def is_in_furniture(block: Block, top: HtmlElement) -> bool:
    return any(
        element.tag in ("article", "form", "noscript", "figure")
        or _FURNITURE_NAMES.search(f"{element.get('class', '')} {element.get('id', '')}")
        for element in block.ancestors_below(top)
    )


def is_caption(block: Block, top: HtmlElement) -> bool:
    """Whether the block has a box to itself, with a picture and little else."""
    if block.element.tag in ("li", "tr", "h2", "h3") or len(block.text) > _MAX_ASIDE_CHARS:
        return False
    boxes = (box for box in block.ancestors_below(top)[:4] if box.tag != "p")
    box = next((box for box in boxes if box.find(".//img") is not None), None)
    if box is None or len(text_of(box)) > len(block.text) + 80:
        return False
    # A story's lead may also stand beside its picture.
    return not block.is_prose or bool(_PICTURE_NAMES.search(box.get("class", "")))


def without_promotions(blocks: list[str]) -> list[str]:
    kept = [b for b in blocks if len(b) > _MAX_PROMOTION_CHARS or not _PROMOTION.match(b)]
    while kept and _is_sign_off(kept[-1]):
        kept.pop()
    return kept


def _is_sign_off(block: str) -> bool:
    quotes = re.search(r"[\"“”]|\b(said|says)\b", block)
    return len(block) <= _MAX_PROMOTION_CHARS and not quotes and bool(_SIGN_OFF.search(block))
