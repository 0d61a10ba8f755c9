"""Blank out what is not prose. Lengths are kept, so offsets still point into the article."""

import html
import re

_LINE_BREAK = re.compile(
    r"""
      (?:<|\{|\\u003c) /?(?:p|br|div|h\d|li|ul) \ ?/? (?:>|\}|\\u003e) | \\n(?![a-z])
    | \[[A-Z][\w.'-]*+(?:\ [A-Z][\w.'-]*+){1,3}\](?=\ [A-Z][a-z]+\ [a-z])   # a linked byline
    """,
    re.VERBOSE,
)
_NOT_PROSE = re.compile(
    r"""
      !\[[^\]]{0,300}\]\([^)\s]{0,600}\)              # an image
    | \]\([^)\s]{0,600}(?:\s"[^"]{0,200}")?\)         # the address of a link
    | </?(?:a|b|i|p|em|br|div|span|strong|img|h\d|li|ul)\b(?:\s[^<>]{0,400})?/?>
    | <[A-Z][A-Z0-9.]{0,8}>                           # a ticker symbol
    | \\u[0-9a-f]{4} | (?:https?://|pic\.twitter\.com/)\S+
    | [\[\]<>*\\_\u200b-\u200f\ufeff®™]
    """,
    re.VERBOSE,
)
_ENTITY = re.compile(r"(n(?=&#?\w{2,6};t\b))?(&#?\w{2,6};)")
# A bare age stays. Other asides cost parsing time and mislead the parser.
_ASIDE = re.compile(r"\((?!\d{1,2}\))[^()]{0,120}\)")
_PLAIN_PUNCTUATION = dict(zip("‘’´“”„‑\xa0", "'''\"\"\"- ", strict=True))


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _unescaped(match: re.Match[str]) -> str:
    """The blanks go where the parser would part the word anyway: "Lee 's", "did n't"."""
    character = html.unescape(match[2])
    is_mark = character in "&'\"‘’“”—–$£€"
    leads_on = match.string[match.end() : match.end() + 1].isalnum()
    pad = str.rjust if leads_on else str.ljust
    return pad((match[1] or "") + character * is_mark, len(match[0]))


def without_markup(text: str) -> str:
    text = _LINE_BREAK.sub(lambda match: "\n" * len(match[0]), text)
    if "&" in text:
        text = _ENTITY.sub(_unescaped, text)
    # Several times faster than str.translate.
    for fancy, plain in _PLAIN_PUNCTUATION.items():
        text = text.replace(fancy, plain)
    return _NOT_PROSE.sub(_blank, text)


def without_asides(text: str) -> str:
    return _ASIDE.sub(_blank, text)
