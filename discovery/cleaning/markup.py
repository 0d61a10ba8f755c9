"""Blank out what is not prose. Lengths are kept, so offsets still point into the article."""

import re

_NOT_PROSE = re.compile(
    r"""
      !\[[^\]]{0,300}\]\([^)\s]{0,600}\)              # an image
    | \]\([^)\s]{0,600}(?:\s"[^"]{0,200}")?\)         # the address of a link
    | </?(?:a|b|i|p|em|br|div|span|strong|img|h\d|li|ul)\b(?:\s[^<>]{0,400})?/?>
    | <[A-Z][A-Z0-9.]{0,8}>                           # a ticker symbol
    | \\u[0-9a-f]{4} | https?://\S+ | &\#?\w{2,6};
    | [\[\]<>*\\_\u200b-\u200f\ufeff®™]
    """,
    re.VERBOSE,
)
# A bare age stays. Other asides cost parsing time and mislead the parser.
_ASIDE = re.compile(r"\((?!\d{1,2}\))[^()]{0,120}\)")
_PLAIN_PUNCTUATION = str.maketrans("‘’´“”„‑\xa0", "'''\"\"\"- ")


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def without_markup(text: str) -> str:
    return _NOT_PROSE.sub(_blank, text).translate(_PLAIN_PUNCTUATION)


def without_asides(text: str) -> str:
    return _ASIDE.sub(_blank, text)
