"""The rows that a pasted article would give: the thesis's "queryless" view (5.2.2).

Nothing is stored. What reads is imported when it is first needed, so that the server starts fast.
"""

from __future__ import annotations

import threading
from collections import defaultdict
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection

from broadsheet.home import Home
from broadsheet.web.fates import Fate, fates
from discovery import records
from storage.browsing import catalog
from storage.browsing.facts import Cell

if TYPE_CHECKING:
    from broadsheet.steps.analyse import Method
    from discovery.reading.records import Reading

_LONGEST_HEADLINE = 200


class Pasted(NamedTuple):
    reading: Reading
    method: Method


class Proposal(NamedTuple):
    """A row as its table would hold it."""

    cells: dict[str, Cell]
    sentence: str
    status: str


class Reader:
    """A parser serves one thread at a time."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._lock = threading.Lock()

    def method(self) -> Method:
        from broadsheet.steps.analyse import method_of

        return method_of(self._home)

    def read(self, pasted: str) -> Pasted:
        from broadsheet.steps.analyse import parser_of, reader_of
        from discovery.analysis import read

        first, _, rest = "\n".join(pasted.strip().splitlines()).partition("\n")
        is_headline = rest and len(first) <= _LONGEST_HEADLINE and not first.rstrip().endswith(".")
        title, text = (first, rest) if is_headline else ("", f"{first}\n{rest}")
        now = datetime.now(UTC)
        article = records.Article(title=title.strip(), text=text.strip(), published_at=now)
        with self._lock:
            method = self.method()
            (parse,) = parser_of(method).parse([article])
            whole = replace(method.settings, skim=False)  # One article is quickly read.
            return Pasted(read(article, parse, reader_of(method.weights), whole), method)


def shown_cell(found: records.Cell, name: str, sentence: str) -> Cell:
    shown = ((each.start, each.end) for each in found.evidence if each.sentence == sentence)
    amount = found.number, found.unit, found.qualifier
    return Cell(name, found.value, None, *amount, *next(shown, (None, None)))


def proposals(connection: Connection, pasted: Pasted) -> dict[str, list[Proposal]] | None:
    """By the names that users see, the surest first. None until the tables fit this reading."""
    from broadsheet.steps.discover import is_learnt
    from broadsheet.steps.tables import load_catalogue
    from discovery.rows.apply import apply
    from discovery.rows.facts import facts_of
    from discovery.rows.rows import tables_of
    from discovery.stories import Story

    if not is_learnt(connection, pasted.method):
        return None
    settings = pasted.method.settings
    catalogue, least = load_catalogue(connection, settings), settings.min_confidence
    if not catalogue.relations:
        return {}
    applied = apply(catalogue.tuples([Story.of(0, {0: pasted.reading})]), catalogue)
    tables = tables_of(facts_of(applied.claims), catalogue, least)
    rows = [(table.key, row) for table in tables for row in table.rows if row.confidence >= least]
    names = catalog.shown_as(connection, {key for key, _ in rows})
    found = defaultdict(list)
    for key, row in sorted(rows, key=lambda pair: -pair[1].confidence):
        sentence = row.best_evidence.sentence
        if shown := [(*names[key, c.column], c) for c in row.cells if (key, c.column) in names]:
            cells = {name: shown_cell(cell, name, sentence) for _, name, cell in shown}
            found[shown[0][0]].append(Proposal(cells, sentence, row.status.value))
    return found


def unpublished(connection: Connection, pasted: Pasted) -> list[Fate]:
    """The reports that would give no row. The tables must fit this reading."""
    from broadsheet.steps.tables import load_catalogue
    from discovery.stories import Story

    least = pasted.method.settings.min_confidence
    catalogue = load_catalogue(connection, pasted.method.settings)
    found = fates(connection, Story.of(0, {0: pasted.reading}), 0, catalogue, least)
    return [fate for fate in found if (fate.confidence or 0) < least]
