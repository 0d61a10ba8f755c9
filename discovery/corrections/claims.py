"""Whether two rows state one fact."""

from collections.abc import Mapping, Set
from datetime import date
from typing import NamedTuple

from discovery.english.lexicon import singular
from discovery.identity import NumberedRow
from discovery.identity.records import is_part_of_other
from discovery.records import NUMERIC_KINDS, Cell, EventDate, Kind, Origin, Status
from discovery.sameness import are_apart, is_same_time, is_several


class Claim(NamedTuple):
    """`row` is in its merged table, with merged entities. `amended` also has users' fixes."""

    found_table: int
    found_keys: dict[int, str | None]
    row: NumberedRow
    amended: NumberedRow
    # The day of its first article.
    reported: date | None

    def readings(self, column: int) -> list[Cell]:
        """A twin may have the value that a user gave, or the same mistake."""
        cell, found = self.amended.cells[column].cell, self.row.cells.get(column)
        return [cell, found.cell] if found and cell.origin is Origin.USER else [cell]

    def names(self, column: int) -> set[str | None]:
        """The entities that it has in a column, with None for a description or an empty cell."""
        held = self.readings(column) if column in self.amended.cells else []
        return {cell.entity_key for cell in held} or {None}

    @property
    def stated(self) -> EventDate | None:
        return self.row.row.stated_date


class Judge(NamedTuple):
    """`kinds` are those of the columns, and `people` the keys of the entities that are people."""

    kinds: Mapping[int, Kind]
    people: Set[str]

    def same_fact(self, one: Claim, other: Claim) -> bool:
        first, second = one.row.row, other.row.row
        if (first.status is Status.DENIED) != (second.status is Status.DENIED):
            return False
        shared = one.amended.cells.keys() & other.amended.cells.keys()
        agreeing = {
            column: min(alike, key=lambda cell: bool(cell.entity_key))
            for column in shared
            for alike in [_alike(one.readings(column), other.readings(column))]
            if alike
        }
        if self._counts_what_other_names(one, other) or self._counts_what_other_names(other, one):
            return False
        same_words = first.best_evidence.sentence == second.best_evidence.sentence
        same_person = any(cell.entity_key in self.people for cell in agreeing.values())
        differing = shared - agreeing.keys()
        if first.event_id == second.event_id:
            return (
                not are_apart(one.stated, other.stated)
                and all(self._may_differ(one, other, column, same_person) for column in differing)
                and (same_words or self._is_more_than_a_place(one, other, agreeing.keys()))
            )
        if differing or not one.reported or not other.reported:
            return False
        if not is_same_time(one.stated, other.stated, one.reported - other.reported):
            return False
        if same_person and any(self._participants(c) <= agreeing.keys() for c in (one, other)):
            return True
        enough = min(2, max(len(one.amended.cells), len(other.amended.cells)))
        has_name = any(cell.entity_key for cell in agreeing.values())
        return same_words or (has_name and len(agreeing) >= enough)

    def _participants(self, claim: Claim) -> set[int]:
        details = {*NUMERIC_KINDS, Kind.PLACE}
        return {column for column in claim.amended.cells if self.kinds[column] not in details}

    def _is_more_than_a_place(self, one: Claim, other: Claim, agreeing: Set[int]) -> bool:
        """Much happens in one place. It is enough only where a row has no participant to go by."""
        if any(self.kinds[column] is not Kind.PLACE for column in agreeing):
            return True
        first, second = self._participants(one), self._participants(other)
        return bool(agreeing) and (first <= second or second <= first)

    def _counts_what_other_names(self, one: Claim, other: Claim) -> bool:
        """A count of people is not one of them, even if the two were left in different columns."""

        def only_in(claim: Claim, beside: Claim) -> list[Cell]:
            own = claim.amended.cells.keys() - beside.amended.cells.keys()
            people = (c for c in own if self.kinds[c] in (Kind.PERSON, Kind.COUNT))
            return [claim.amended.cells[column].cell for column in people]

        has_count = any(map(_counts_several, only_in(one, other)))
        return has_count and not all(map(_is_several, only_in(other, one)))

    def _may_differ(self, one: Claim, other: Claim, column: int, same_person: bool) -> bool:
        """Reports of one story differ on a toll, and one names the man whom another describes."""
        first, second, kind = one.readings(column)[0], other.readings(column)[0], self.kinds[column]
        if kind in (Kind.AGE, Kind.PLACE):
            return same_person
        if kind in NUMERIC_KINDS:
            return True
        if _is_several(first) != _is_several(second):
            named = first.entity_key or second.entity_key
            # "Leeds police" may be "officers", but they are not six of them.
            is_group = named and named not in self.people
            return bool(is_group) and first.number is None and second.number is None
        both_count = first.number is not None and second.number is not None
        return both_count or bool(first.entity_key) != bool(second.entity_key)


def agree(one: Cell, other: Cell) -> bool:
    if one.entity_key and other.entity_key:
        return one.entity_key == other.entity_key
    if one.number is not None and other.number is not None:
        return (one.number, one.unit) == (other.number, other.unit)
    return _is_several(one) == _is_several(other) and is_part_of_other(one.value, other.value)


def is_in_words(cell: Cell) -> bool:
    """Whether it stands in a column of numbers without one, as "life in prison" does."""
    return cell.number is None and cell.qualifier == cell.value


def _counts_several(cell: Cell) -> bool:
    return _is_several(cell) if is_in_words(cell) else is_several(cell.number, False)


def _alike(ones: list[Cell], others: list[Cell]) -> list[Cell]:
    """The first two that agree, if any do."""
    return next(([a, b] for a in ones for b in others if agree(a, b)), [])


def _is_several(cell: Cell) -> bool:
    last_word = cell.value.rpartition(" ")[2]
    is_plural = not cell.entity_key and last_word.islower() and singular(last_word) != last_word
    return is_several(cell.number, is_plural)
