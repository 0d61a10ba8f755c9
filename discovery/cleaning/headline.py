"""The headline within a page title."""

import re

from discovery.cleaning.sentences import Span

_SEPARATOR = re.compile(r"\s+(?:[|–—•·»~]|-{1,2}|::)\s+|\s*\|\s*")
_CLAUSE_BREAK = re.compile(r"[:;]\s+|(?<=[a-z]{4})[.!]\s+(?=[A-Z])")
_FEWEST_WORDS = 3
_WORDS_OF_A_HEADLINE = 5


def _pieces(text: str, separator: re.Pattern[str], start: int, end: int) -> dict[Span, int]:
    """The spans between separators, each with its number of words."""
    cuts = (edge for cut in separator.finditer(text, start, end) for edge in cut.span())
    edges = [start, *cuts, end]
    return {(a, b): len(text[a:b].split()) for a, b in zip(edges[::2], edges[1::2], strict=True)}


def headline_spans(title: str) -> list[Span]:
    """The clauses of the headline, without the site's name and labels such as "Police:"."""
    parts = _pieces(title, _SEPARATOR, 0, len(title))
    enough = min(_WORDS_OF_A_HEADLINE, max(parts.values()))
    headline = next(span for span, words in parts.items() if words >= enough)
    clauses = _pieces(title, _CLAUSE_BREAK, *headline)
    return [span for span, words in clauses.items() if words >= _FEWEST_WORDS]
