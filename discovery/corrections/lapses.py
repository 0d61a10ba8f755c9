"""Which corrections have lapsed, because what they concern is no longer found."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set

from discovery.corrections.entities import mergers
from discovery.corrections.layout import Layout
from discovery.corrections.records import (
    AcceptRow,
    Correction,
    FixCell,
    FixDate,
    FixStatus,
    FixType,
    HideColumn,
    HideTable,
    MergeEntities,
    MergeTables,
    RejectRow,
    RenameColumn,
    RenameTable,
    SplitEntity,
    rows_of,
)
from discovery.identity import NumberedRow


class Subjects:
    """What discovery now finds, whether or not users have hidden it.

    `rows` and `keys` need hold only those that the corrections concern.
    """

    def __init__(
        self,
        corrections: Sequence[Correction],
        layout: Layout,
        columns: Iterable[int],
        rows: Iterable[NumberedRow],
        keys: Set[str],
    ) -> None:
        self._layout, self._into = layout, mergers(corrections)
        self._tables, self._columns = layout.fed_tables(), layout.fed_columns(columns)
        self._rows = defaultdict(list)
        for row in rows:
            for id_ in row.ids:
                self._rows[id_].append(row)
        self._given = {_given_key(own) for own in corrections if self._rows_of(own)}
        self._keys = keys | self._given

    def has_lapsed(self, correction: Correction) -> bool:
        rows = self._rows_of(correction)
        match correction:
            case RejectRow() | AcceptRow() | FixDate() | FixStatus():
                return not rows
            case FixCell():
                return not any(self._has_place(row, correction) for row in rows)
            case SplitEntity():
                named = (key for row in rows for key in (*row.entity_keys, *self._given))
                return not self._is_among(correction.source, named)
            case RenameTable() | HideTable():
                return correction.table not in self._tables
            case RenameColumn() | HideColumn():
                return correction.column not in self._columns
            case MergeTables():
                return not all(map(self._layout.lives_on, (correction.source, correction.target)))
            case MergeEntities():
                return not {correction.source, correction.target} <= self._keys
            case FixType():
                return not self._is_among(correction.entity, self._keys)
        return False

    def _rows_of(self, correction: Correction) -> list[NumberedRow]:
        return [row for id_ in rows_of(correction) for row in self._rows.get(id_, ())]

    def _has_place(self, row: NumberedRow, fix: FixCell) -> bool:
        has_cell = any(own.id == fix.replaced_id for own in row.cells.values())
        return has_cell or self._layout.has_column(row.table_id, fix.column)

    def _is_among(self, key: str, keys: Iterable[str | None]) -> bool:
        merged = self._into.get(key, key)
        return any(self._into.get(other, other) == merged for other in keys if other)


def _given_key(correction: Correction) -> str | None:
    """The entity that a user has put into a row, which discovery need never have found."""
    if isinstance(correction, SplitEntity):
        return correction.target
    cell = correction.cell if isinstance(correction, FixCell) else None
    return cell.entity_key if cell else None
