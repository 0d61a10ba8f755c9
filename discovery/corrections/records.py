"""The corrections. They name tables, columns and rows by id, and entities by key."""

from msgspec import Struct

from discovery.records import Cell, EventDate, Kind, Status


class _Correction(Struct, frozen=True, tag_field="action"):
    pass


class RejectRow(_Correction, frozen=True, tag="reject-row"):
    """`rows` were shown as one. Their twins are rejected too if found after `newest_row`."""

    rows: tuple[int, ...]
    newest_row: int


class AcceptRow(_Correction, frozen=True, tag="accept-row"):
    """The row is published whatever its confidence, for as long as its status allows."""

    row: int


class FixCell(_Correction, frozen=True, tag="fix-cell"):
    """`cell` has no evidence yet, and None empties the cell. `spare_id` is for where none is.

    `needed_in` is the row's own table, if that has the column only through a merger.
    """

    row: int
    column: int
    cell: Cell | None
    replaced_id: int | None
    spare_id: int
    needed_in: int | None = None


class FixDate(_Correction, frozen=True, tag="fix-date"):
    row: int
    date: EventDate | None


class FixStatus(_Correction, frozen=True, tag="fix-status"):
    row: int
    status: Status


class RenameTable(_Correction, frozen=True, tag="rename-table"):
    table: int
    name: str


class HideTable(_Correction, frozen=True, tag="hide-table"):
    table: int


class RenameColumn(_Correction, frozen=True, tag="rename-column"):
    column: int
    name: str


class HideColumn(_Correction, frozen=True, tag="hide-column"):
    column: int


class MergeTables(_Correction, frozen=True, tag="merge-tables"):
    """`columns` leads from the source's to the target's. The target gains the others."""

    source: int
    target: int
    columns: dict[int, int]


class MergeEntities(_Correction, frozen=True, tag="merge-entities"):
    source: str
    target: str


class SplitEntity(_Correction, frozen=True, tag="split-entity"):
    """In these rows, `source` is someone else: `target`."""

    source: str
    target: str
    rows: tuple[int, ...]


class FixType(_Correction, frozen=True, tag="fix-type"):
    entity: str
    kind: Kind


class RemoveArticle(_Correction, frozen=True, tag="remove-article"):
    article: int


class RemoveSource(_Correction, frozen=True, tag="remove-source"):
    source: str


RowCorrection = RejectRow | AcceptRow | FixCell | FixDate | FixStatus | SplitEntity
Removal = RemoveArticle | RemoveSource
Correction = (
    RowCorrection
    | RenameTable
    | HideTable
    | RenameColumn
    | HideColumn
    | MergeTables
    | MergeEntities
    | FixType
    | Removal
)


def rows_of(correction: Correction) -> tuple[int, ...]:
    if isinstance(correction, RejectRow | SplitEntity):
        return correction.rows
    return (correction.row,) if isinstance(correction, RowCorrection) else ()
