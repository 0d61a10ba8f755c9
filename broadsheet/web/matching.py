"""Finds the tables that an article's events would join: the thesis's "queryless" view (5.2.2)."""

from collections.abc import Iterable, Iterator
from math import log
from typing import NamedTuple

from discovery.corpus import make_events
from discovery.features.reading import THEME, Reading
from discovery.features.usage import Usage, count_usage
from discovery.mappings.linked import linked_tuples
from discovery.mappings.tuples import EntityTuple, Slot
from discovery.records import NAME_KINDS, NUMERIC_KINDS, Kind
from discovery.settings import DiscoverySettings
from discovery.tables.naming import pattern
from discovery.tallies import Tallies
from storage.browsing.catalog import Role, Table
from storage.browsing.facts import Cell

_MAIN_PATTERNS = 8


class Proposal(NamedTuple):
    """A row as the table would hold it."""

    table: Table
    cells: dict[str, Cell]
    sentence: str
    status: str
    score: float


class Pasted:
    def __init__(self, reading: Reading) -> None:
        self._topic = set(reading.topic_words)
        (event,) = make_events({0: {0: reading}}, DiscoverySettings())
        count_usage([reading], tallies := Tallies())
        self._tuples = list(linked_tuples(event, Usage([reading], tallies)))

    def patterns(self) -> set[str]:
        return {p for found in self._tuples for slot in found.slots for p in _patterns(found, slot)}

    def rows(self, tables: Iterable[Table]) -> dict[str, list[Proposal]]:
        """Each event in the table that fits it best, the best fits first."""
        candidates = list(tables)
        best = (
            max(self._proposals(found, candidates), key=lambda p: p.score, default=None)
            for found in self._tuples
        )
        rows: dict[str, list[Proposal]] = {}
        for new in sorted(filter(None, best), key=lambda p: (-len(p.cells), -p.score)):
            known = rows.setdefault(new.table.name, [])
            # A headline and the text often state one fact in two wordings.
            if not any(_values(new) <= _values(old) and new.status == old.status for old in known):
                known.append(new)
        return rows

    def _proposals(self, found: EntityTuple, tables: list[Table]) -> Iterator[Proposal]:
        fullest = max(found.statements, key=lambda statement: len(statement.fillers))
        sentence = fullest.frame.sentence
        for table in tables:
            cells: dict[str, Cell] = {}
            score = 0.5 * log(1 + table.row_count) + 0.5 * len(self._topic & set(table.keywords))
            for slot, entity in found.slots.items():
                free = (role for role in table.roles if role.name not in cells)
                fits = {role.name: _fit(found, slot, role) for role in free}
                if not any(fits.values()):
                    continue
                column = max(fits, key=fits.__getitem__)
                mention = fullest.fillers[slot][1] if slot in fullest.fillers else None
                shown = mention is not None and mention.sentence == sentence
                start, end = (mention.start, mention.end) if mention and shown else (None, None)
                amount = entity.first.number, entity.first.unit, entity.first.qualifier
                cells[column] = Cell(column, entity.value, None, *amount, start, end)
                score += fits[column]
            if cells and 2 * len(cells) >= min(len(found.slots), len(table.roles)):
                status = fullest.frame.status.value
                yield Proposal(table, cells, fullest.reading.sentences[sentence], status, score)


def _values(proposal: Proposal) -> set[tuple[str, object]]:
    return {(name, cell.number or cell.value) for name, cell in proposal.cells.items()}


def _patterns(found: EntityTuple, slot: Slot) -> set[str]:
    return {
        pattern(s.frame.predicate, s.fillers[slot][1].relation.replace(THEME, slot.owner))
        for s in found.statements
        if slot in s.fillers
    }


def _fit(found: EntityTuple, slot: Slot, role: Role) -> float:
    """0 unless the column has the slot's wording and can hold its value."""
    wordings, kind = _patterns(found, slot), found.slots[slot].kind
    rank = next((i for i, known in enumerate(role.patterns) if known in wordings), None)
    if rank is None:
        return 0
    if kind == role.kind:
        return 3 - min(1, rank / _MAIN_PATTERNS)
    # Names are often mistyped, and "three men" is a count that belongs in a column of people.
    holds = role.kind in NAME_KINDS and (kind not in NUMERIC_KINDS or kind is Kind.COUNT)
    return 1.5 - min(1, rank / _MAIN_PATTERNS) if holds else 0
