"""Sentences cut at their cells' mentions, and a row's evidence arranged for reading."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from storage.browsing.facts import Cell, Evidence


class Piece(NamedTuple):
    text: str
    column: str | None


class Quote(NamedTuple):
    """A sentence of one article, and the same sentence in that article's copies."""

    mentions: list[Evidence]
    copies: list[Evidence]


def marked(sentence: str, mentions: Iterable[Cell | Evidence]) -> list[Piece]:
    """The pieces add up to the sentence. Where mentions overlap, the shorter one shows."""
    owners: list[str | None] = [None] * len(sentence)
    spans = [(m.start, m.end, m.column) for m in mentions if m.start is not None and m.end]
    for start, end, column in sorted(spans, key=lambda span: span[0] - span[1]):
        owners[start:end] = [column] * len(owners[start:end])
    cuts = [at for at in range(len(sentence)) if at == 0 or owners[at] != owners[at - 1]]
    ends = [*cuts[1:], len(sentence)]
    return [Piece(sentence[at:end], owners[at]) for at, end in zip(cuts, ends, strict=False)]


def quotes(evidence: Sequence[Evidence]) -> list[Quote]:
    """Those that state the most cells first, and otherwise in the order given."""
    groups: dict[tuple[int, str], dict[int, list[Evidence]]] = defaultdict(dict)
    for line in evidence:
        by_article = groups[line.copy_of or line.article_id, line.sentence]
        by_article.setdefault(line.article_id, []).append(line)
    found = []
    for (original, _), by_article in groups.items():
        own = by_article.pop(original if original in by_article else next(iter(by_article)))
        found.append(Quote(own, [lines[0] for lines in by_article.values()]))
    return sorted(found, key=lambda quote: -len(quote.mentions))


def disagreements(evidence: Sequence[Evidence]) -> dict[str, list[list[Evidence]]]:
    """For each column whose reports differ on its number, the reports of each number."""
    versions: dict[str, dict[object, list[Evidence]]] = defaultdict(dict)
    for line in evidence:
        if line.number is not None:
            versions[line.column].setdefault((line.number, line.unit), []).append(line)
    return {column: list(found.values()) for column, found in versions.items() if len(found) > 1}
