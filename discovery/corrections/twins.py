"""Rows that state one fact, once users have merged their tables or their entities."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from discovery.identity import NumberedCell, NumberedRow
from discovery.identity.records import is_part_of_other
from discovery.records import Cell, Origin

# As for the follow-ups that discovery folds.
_DAYS_APART = 7


class Claim(NamedTuple):
    """`row` is in its merged table, with merged entities. `amended` also has users' fixes."""

    found_table: int
    found_keys: dict[int, str | None]
    row: NumberedRow
    amended: NumberedRow

    def readings(self, column: int) -> list[Cell]:
        """A twin may have the value that a user gave, or the same mistake."""
        cell, found = self.amended.cells[column].cell, self.row.cells.get(column)
        return [cell, found.cell] if found and cell.origin is Origin.USER else [cell]

    @property
    def day(self) -> int | None:
        return self.row.row.date.day.toordinal() if self.row.row.date else None


def group_twins(claims: Iterable[Claim]) -> list[list[Claim]]:
    """The first of each group keeps its id: the oldest row that users could see."""
    groups: list[list[Claim]] = []
    filed: defaultdict[Hashable, list[int]] = defaultdict(list)
    for claim in sorted(claims, key=lambda claim: (not claim.row.row.published, claim.row.id)):
        near = sorted({i for key in _keys(claim, (-1, 0, 1)) for i in filed.get(key, ())})
        place = next((i for i in near if _belongs(claim, groups[i])), len(groups))
        if place == len(groups):
            groups.append([])
        groups[place].append(claim)
        for key in _keys(claim, (0,)):
            filed[key].append(place)
    return groups


def fold(rows: Sequence[NumberedRow], times: Mapping[int, float]) -> NumberedRow:
    """One row with the cells and evidence of all. `times` tells when each article appeared."""
    first = rows[0]
    if len(rows) == 1:
        return first
    held = defaultdict(list)
    for row in rows:
        for column, numbered in row.cells.items():
            held[column].append(numbered)
    cells = {
        column: NumberedCell(own[0].id, _joined([numbered.cell for numbered in own], times))
        for column, own in held.items()
    }
    status = max(rows, key=lambda row: max(times[id_] for id_ in row.articles)).row.status
    agreeing = [row.row for row in rows if row.row.status is status]
    whole = replace(
        first.row,
        status=status,
        published=any(row.published for row in agreeing),
        confidence=max(row.confidence for row in agreeing),
        date=next(filter(None, (row.row.date for row in rows)), None),
    )
    return replace(first, row=whole, cells=cells)


def _joined(cells: Sequence[Cell], times: Mapping[int, float]) -> Cell:
    """A name goes before a description, and the latest number before the others."""

    def rank(cell: Cell) -> tuple[bool, bool, float]:
        counted = cell.number is not None
        latest = max(times[e.article_id] for e in cell.evidence) if counted else 0
        return bool(cell.entity_key), counted, latest

    chosen = max(cells, key=rank)
    evidence = {e.article_id: e for e in chosen.evidence}
    for piece in (piece for cell in cells for piece in cell.evidence):
        evidence.setdefault(piece.article_id, piece)
    return replace(chosen, evidence=tuple(evidence.values()))


def _keys(claim: Claim, weeks: Sequence[int]) -> Iterator[Hashable]:
    table, row = claim.row.table_id, claim.row.row
    yield from ((table, row.event_id), (table, row.best_evidence.sentence))
    for column in claim.amended.cells:
        for cell in claim.readings(column):
            if cell.entity_key and claim.day:
                week = claim.day // _DAYS_APART
                yield from ((table, column, cell.entity_key, week + step) for step in weeks)


def _belongs(claim: Claim, group: Sequence[Claim]) -> bool:
    return all(_were_kept_apart(claim, other) and _same_fact(claim, other) for other in group)


def _were_kept_apart(one: Claim, other: Claim) -> bool:
    """Whether discovery had no chance to join them. Where it had one, its judgement stands."""
    if one.found_table != other.found_table:
        return True
    return any(
        one.found_keys[column] != other.found_keys[column]
        and one.row.cells[column].cell.entity_key == other.row.cells[column].cell.entity_key
        for column in one.row.cells.keys() & other.row.cells.keys()
    )


def _same_fact(one: Claim, other: Claim) -> bool:
    first, second = one.row.row, other.row.row
    same_story = first.event_id == second.event_id
    same_words = first.best_evidence.sentence == second.best_evidence.sentence
    agreeing = names = 0
    for column in one.amended.cells.keys() & other.amended.cells.keys():
        pairs = [(a, b) for a in one.readings(column) for b in other.readings(column)]
        if alike := [(a, b) for a, b in pairs if _agree(a, b)]:
            agreeing += 1
            names += any(a.entity_key and b.entity_key for a, b in alike)
        elif not (same_story and _may_agree(*pairs[0])):
            return False
    if same_story:
        return agreeing > 0 or same_words
    if not one.day or not other.day or abs(one.day - other.day) > _DAYS_APART:
        return False
    enough = min(2, max(len(one.amended.cells), len(other.amended.cells)))
    return same_words or (names > 0 and agreeing >= enough)


def _agree(one: Cell, other: Cell) -> bool:
    if one.entity_key and other.entity_key:
        return one.entity_key == other.entity_key
    if one.number is not None and other.number is not None:
        return (one.number, one.unit) == (other.number, other.unit)
    return is_part_of_other(one.value, other.value)


def _may_agree(one: Cell, other: Cell) -> bool:
    """Reports of one story differ on a toll, and one names the man whom another describes."""
    both_count = one.number is not None and other.number is not None
    return both_count or bool(one.entity_key) != bool(other.entity_key)
