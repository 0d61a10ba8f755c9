"""A row is known by its event and its values. It may gain cells, and its numbers may change."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from discovery.identity.pairing import Candidate, pair_off
from discovery.identity.records import KnownCell, KnownRow, Lineage, is_part_of_other, value_key
from discovery.records import NUMERIC_KINDS, Cell, Entity, Kind, Row


class NewRow(Struct, frozen=True, gc=False):
    """A row whose table and columns have ids. `cells` is keyed by column id."""

    table_id: int
    row: Row
    cells: dict[int, Cell]
    table_columns: Collection[int]


class RowMatcher:
    """`kinds` is by column id. `related(new table id, old one)` tells whether rows may pass on."""

    def __init__(
        self,
        lineage: Lineage,
        entities: Mapping[str, Entity],
        kinds: Mapping[int, Kind],
        related: Callable[[int, int], bool],
    ) -> None:
        self._lineage = lineage
        self._kinds = kinds
        self._entities = entities
        self._related = related

    def match(self, rows: Sequence[NewRow], known: Sequence[KnownRow]) -> dict[int, KnownRow]:
        """Map the positions of new rows to the known rows that state the same facts."""
        unchanged = defaultdict(list)
        for old in sorted(known, key=lambda row: row.id, reverse=True):
            if not old.withdrawn:
                values = frozenset((cell.column_id, value_key(cell)) for cell in old.cells)
                unchanged[old.table_id, old.event_id, values].append(old)
        matches = {}
        for position, new in enumerate(rows):
            values = frozenset((column, value_key(cell)) for column, cell in new.cells.items())
            if twins := unchanged.get((new.table_id, new.row.event_id, values)):
                matches[position] = twins.pop()

        taken = {old.id for old in matches.values()}
        left = {old.id: old for old in known if old.id not in taken}
        changed = {position: new for position, new in enumerate(rows) if position not in matches}
        for position, old_id in pair_off(self._candidates(changed, left)).items():
            matches[position] = left[old_id]
        return matches

    def match_cells(self, new: NewRow, old: KnownRow) -> dict[int, int]:
        """Map a row's column ids to the ids of the cells that it had."""
        return pair_off(
            ((agrees, same_column, old_cell in old.cells), column, old_cell.id)
            for column, cell in new.cells.items()
            for old_cell in (*old.cells, *old.former_cells)
            for agrees, same_column in [(self._agree(cell, old_cell), column == old_cell.column_id)]
            if agrees or same_column
        )

    def absorbed(
        self, rows: Sequence[NewRow], known: Sequence[KnownRow], matches: Mapping[int, KnownRow]
    ) -> dict[int, int]:
        """Map each known row that is gone to the position of a row that now states its fact."""
        kept = {old.id for old in matches.values()}
        gone = defaultdict(list)
        for old in known:
            if not old.withdrawn and old.id not in kept:
                gone[old.sentence].append(old)
        found: dict[int, int] = {}
        for position, new in enumerate(rows if gone else ()):
            for sentence in {e.sentence for cell in new.row.cells for e in cell.evidence}:
                for old in gone.get(sentence, ()):
                    same_table = new.table_id == old.table_id
                    if self._revised(new, old) if same_table else self._moved(new, old):
                        found.setdefault(old.id, position)
        return found

    def renamed_entities(self, new: NewRow, old: KnownRow) -> Iterator[tuple[str, str]]:
        """The old and the new key of each entity that a row now knows by a fuller name."""
        for was in old.cells:
            cell = new.cells.get(was.column_id)
            before, after = was.entity_key, cell and cell.entity_key
            if cell and before and after and before != after and self._agree(cell, was):
                yield before, after

    def _candidates(
        self, rows: Mapping[int, NewRow], known: Mapping[int, KnownRow]
    ) -> Iterator[Candidate]:
        by_event = defaultdict(list)
        for old in known.values():
            for event in self._lineage.citing(old.event_id, old.articles):
                by_event[event].append(old.id)
        for position, new in rows.items():
            for id_ in {id_ for event in self._lineage.of(new.row) for id_ in by_event[event]}:
                old = known[id_]
                stays = new.table_id == old.table_id
                likeness = self._revised(new, old) if stays else self._moved(new, old)
                if likeness is not None:
                    same_event = old.event_id == new.row.event_id
                    yield (not old.withdrawn, stays, likeness, same_event), position, id_

    def _revised(self, new: NewRow, old: KnownRow) -> int | None:
        """How many cells agree, or None if the rows are about different participants."""
        pairs = [(new.cells[c.column_id], c) for c in old.cells if c.column_id in new.cells]
        if not pairs:
            return self._moved(new, old)
        agreeing = self._agreeing(new, old)
        clashing = [
            (cell, was)
            for cell, was in pairs
            if was.column_id not in agreeing and None in (cell.number, was.number)
        ]
        names = [
            (was.column_id, cell) for cell, was in clashing if cell.entity_key and was.entity_key
        ]
        if self._participants(names) or self._names_others(new, old):
            return None
        # The same people and firms may be put in a town one night and in its market the next.
        if names and not self._participants(agreeing.items()):
            return None
        if clashing and all(cell.number is not None for cell in agreeing.values()):
            return None
        return len(agreeing)

    def _moved(self, new: NewRow, old: KnownRow) -> int | None:
        """The same for rows with no column in common.

        One must hold all the other's values or, in related tables, all the other's participants.
        """
        is_related = self._related(new.table_id, old.table_id)
        if not is_related and old.sentence != new.row.best_evidence.sentence:
            return None
        agreeing = sum(any(self._agree(cell, was) for was in old.cells) for cell in new.row.cells)
        if agreeing >= min(len(old.cells), len(new.cells)):
            return agreeing
        is_shared = is_related and self._participants(self._agreeing(new, old).items())
        return agreeing if is_shared and not self._names_others(new, old) else None

    def _agreeing(self, new: NewRow, old: KnownRow) -> dict[int, Cell]:
        """The cells that the old row had in the same column, or in one that the table lacks."""
        return {
            column: cell
            for column, cell in new.cells.items()
            for was in old.cells
            if was.column_id == column or was.column_id not in new.table_columns
            if self._agree(cell, was)
        }

    def _names_others(self, new: NewRow, old: KnownRow) -> bool:
        """Whether a participant went with its column, and another of that kind has come."""
        gone = (
            (was.column_id, was)
            for was in old.cells
            if was.column_id not in new.table_columns
            and not any(self._agree(cell, was) for cell in new.row.cells)
        )
        come = (
            (column, cell)
            for column, cell in new.cells.items()
            if not any(self._agree(cell, was) for was in old.cells)
        )
        return bool(self._participants(gone) & self._participants(come))

    def _participants(self, cells: Iterable[tuple[int, Cell | KnownCell]]) -> set[Kind]:
        """The kinds of those columns whose cell here names something that is no place."""
        return {
            self._kinds[column]
            for column, cell in cells
            if cell.entity_key
            for entity in [self._entities.get(cell.entity_key)]
            if not entity or entity.kind is not Kind.PLACE
        } - {Kind.PLACE}

    def _agree(self, cell: Cell, was: KnownCell) -> bool:
        """Whether two cells name one thing, perhaps more fully: "Okafor" and "Ada Okafor"."""
        if value_key(cell) == value_key(was):
            return True
        is_amount = was.number is not None and self._kinds[was.column_id] in NUMERIC_KINDS
        if is_amount and cell.number == was.number:
            return True
        entity = self._entities.get(cell.entity_key or "")
        if entity and was.value in entity.aliases:
            return True
        return is_part_of_other(cell.value, was.value)
