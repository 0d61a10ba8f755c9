"""The headline within a page title."""

import re

_SEPARATOR = re.compile(r"\s+(?:[|–—•·»~]|-{1,2}|::)\s+|\s*\|\s*")
_LABEL = re.compile(r"(?:[A-Z][A-Z0-9 -]{3,20}|Breaking|Exclusive|Watch|Update|Video):\s+(?=.*[a-z])")
_FEWEST_WORDS = 3


def headline_span(title: str) -> tuple[int, int] | None:
    """The first part that is long enough not to be the name of a site or section."""
    edges = [0, *(edge for cut in _SEPARATOR.finditer(title) for edge in cut.span()), len(title)]
    parts = list(zip(edges[::2], edges[1::2], strict=True))
    sizes = [len(title[start:end].split()) for start, end in parts]
    if max(sizes) < _FEWEST_WORDS:
        return None
    start, end = next(p for p, size in zip(parts, sizes, strict=True) if size >= min(5, max(sizes)))
    label = _LABEL.match(title, start, end)
    return label.end() if label else start, end
