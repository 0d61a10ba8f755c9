"""Rows that state one fact, once users have merged their tables or their entities."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from discovery.identity import NumberedRow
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

    def names(self, column: int) -> set[str | None]:
        """The entities that it has in a column, with None for a description or an empty cell."""
        held = self.readings(column) if column in self.amended.cells else []
        return {cell.entity_key for cell in held} or {None}

    @property
    def day(self) -> int | None:
        return self.row.row.date.day.toordinal() if self.row.row.date else None


class _Firsts:
    """Finds the groups whose first claim may be a claim's twin, without trying them all."""

    def __init__(self, claims: Iterable[Claim]) -> None:
        self._filed: defaultdict[Hashable, list[int]] = defaultdict(list)
        self._naming: defaultdict[int, set[int]] = defaultdict(set)
        for claim in claims:
            named = (column for column in claim.amended.cells if any(claim.names(column)))
            self._naming[claim.row.table_id].update(named)

    def add(self, claim: Claim, place: int) -> None:
        keys = _story_keys(claim)
        if claim.day:
            columns, week = self._naming[claim.row.table_id], claim.day // _DAYS_APART
            keys += ((column, name, week) for column in columns for name in claim.names(column))
        for key in keys:
            self._filed[key].append(place)

    def near(self, claim: Claim) -> list[int]:
        lists = [self._filed.get(key, []) for key in _story_keys(claim)]
        if claim.day:
            week = claim.day // _DAYS_APART
            options = (
                [self._filed.get((*name, week + step), []) for name in names for step in (-1, 0, 1)]
                for names in self._conditions(claim)
            )
            lists += min(options, key=lambda option: sum(map(len, option)))
        return sorted(set(chain.from_iterable(lists)))

    def _conditions(self, claim: Claim) -> Iterator[list[tuple[int, str | None]]]:
        """A twin from another story has a name from each of these lists.

        It shares some name, and in no column has another. So "police" need not be looked up for a
        row that also names the suspect.
        """
        names = {column: claim.names(column) for column in claim.amended.cells}
        yield [(column, name) for column, own in names.items() for name in own if name]
        for column, own in names.items():
            if None not in own:
                yield [(column, name) for name in (*own, None)]


def group_twins(claims: Sequence[Claim]) -> list[list[Claim]]:
    """The first of each group keeps its id: the oldest row that users could see."""
    groups: list[list[Claim]] = []
    firsts = _Firsts(claims)
    for claim in sorted(claims, key=lambda claim: (not claim.row.row.published, claim.row.id)):
        if group := next((groups[i] for i in firsts.near(claim) if _belongs(claim, groups[i])), []):
            group.append(claim)
        else:
            firsts.add(claim, len(groups))
            groups.append([claim])
    return groups


def _story_keys(claim: Claim) -> list[Hashable]:
    table, row = claim.row.table_id, claim.row.row
    return [(table, row.event_id), (table, row.best_evidence.sentence)]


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
