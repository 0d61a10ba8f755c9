"""Take out of a page what a browser would not show."""

import re
from collections.abc import Collection

from lxml.html import HtmlElement

from crawler.pages.metadata import text_of, words_of

_HIDING_STYLE = re.compile(
    r"(?<![\w-])(display\s*:\s*none|visibility\s*:\s*(hidden|collapse)"
    r"|(max-)?height\s*:\s*0(px)?\s*;\s*overflow\s*:\s*hidden"
    r"|font-size\s*:\s*0(px|em|rem|%)?\s*(?![\w.%])|(left|top|text-indent)\s*:\s*-\d{4,}px)",
    re.IGNORECASE,
)
_TRANSPARENT = re.compile(r"(?<![\w-])opacity\s*:\s*0(?![.\d])")
_NO_DISPLAY = re.compile(r"display\s*:\s*none", re.IGNORECASE)
# What the common style frameworks hide, and how they show it again on a wider screen.
_HIDING_NAMES = frozenset(
    f".{name}"
    for name in (
        "hidden", "hide", "is-hidden", "d-none", "invisible", "sr-only", "visually-hidden",
        "visuallyhidden", "screen-reader-text",
    )
)  # fmt: skip
_SHOWN_WHEN_WIDE = re.compile(r"\b(sm|md|lg|xl)[:-](block|flex|grid|inline|table|contents)")
_STYLE_PART = re.compile(r"([^{}]*)([{}])")
_NAME = re.compile(r"[.#][\w-]+")
_PLAIN_SELECTOR = re.compile(r"\w*([.#][\w-]+)")


def drop_hidden(tree: HtmlElement, title: str) -> None:
    """A page that hides its whole story, headline and all, shows it once its scripts have run."""
    names = _HIDING_NAMES | _hidden_by_style_sheets(tree)
    hidden = [e for e in tree.iterfind("body//*") if _is_hidden(e, names)]
    headline, veiled = set(words_of(title)), set(hidden)
    veils = [
        veiled.intersection(heading.iterancestors())
        for heading in tree.iter("h1", "h2")
        if len(headline.intersection(words_of(text_of(heading)))) >= len(headline) / 2
    ]
    lifted = veils[0] if veils and all(veils) else set()
    for element in hidden:
        if element not in lifted:
            element.drop_tree()


def _is_hidden(element: HtmlElement, hiding_names: Collection[str]) -> bool:
    if not (given := element.attrib):
        return element.tag == "dialog"
    if given.get("hidden") not in (None, "until-found"):
        return True
    if element.tag == "dialog" and "open" not in given:
        return True
    if (style := given.get("style")) and (found := _HIDING_STYLE.search(style)):
        # A box is also given no font size to close the gaps between children that have one.
        return "font" not in found[0] or not len(element)
    # What is transparent and also moves is about to fade in.
    if style and _TRANSPARENT.search(style) and not re.search("trans|anim", style):
        return True
    # On a letter or two, this marks a drop cap, which is hidden only from screen readers.
    if given.get("aria-hidden") == "true" and len(text_of(element)) > 2:
        return True
    classes = given.get("class") or ""
    names = [f"#{given.get('id')}", *(f".{name}" for name in classes.split())]
    return any(name in hiding_names for name in names) and not _SHOWN_WHEN_WIDE.search(classes)


def _hidden_by_style_sheets(tree: HtmlElement) -> set[str]:
    """Classes and ids that the page's own rules hide on every screen, and that none shows."""
    hidden, shown = set[str](), set[str]()
    for sheet in tree.iter("style"):
        opened = ["@media"] if sheet.get("media", "all") not in ("all", "screen") else []
        rules = re.sub(r"(?s)/\*.*?(\*/|\Z)", "", sheet.text or "")
        for text, brace in _STYLE_PART.findall(rules[: rules.rfind("}") + 1]):
            if brace == "{":
                opened.append(text.rpartition(";")[2])
            elif opened:
                selectors = opened.pop()
                if "display" in text and not _NO_DISPLAY.search(text):
                    shown.update(_NAME.findall(selectors))
                elif "display" in text and not opened:
                    plain = (_PLAIN_SELECTOR.fullmatch(s.strip()) for s in selectors.split(","))
                    hidden.update(match[1] for match in plain if match)
    return hidden - shown
