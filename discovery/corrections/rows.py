"""Found rows -> the rows that users see."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from datetime import UTC, date, datetime
from math import isfinite
from typing import NamedTuple

from msgspec.structs import replace

from discovery.corrections.claims import Claim, Judge
from discovery.corrections.entities import Entities
from discovery.corrections.folding import fold
from discovery.corrections.layout import Layout
from discovery.corrections.records import (
    AcceptRow,
    Correction,
    FixCell,
    FixDate,
    FixStatus,
    RejectRow,
    SplitEntity,
    rows_of,
)
from discovery.corrections.twins import group_twins
from discovery.identity import NumberedCell, NumberedRow
from discovery.records import NUMERIC_KINDS, Cell, Evidence, Row, Status

_STATED = (Status.HAPPENED, Status.PLANNED)


class Shown(NamedTuple):
    """`twins` leads from each row that is shown as part of another to that one."""

    rows: list[NumberedRow]
    twins: dict[int, int]


class Corrector:
    """`times` has each article that is not removed, with the time at which it appeared."""

    def __init__(
        self,
        corrections: Sequence[Correction],
        layout: Layout,
        entities: Entities,
        times: Mapping[int, float],
    ) -> None:
        self._corrections = corrections
        self._layout = layout
        self._entities = entities
        self._times = times
        self._columns = {id_: layout.column(id_) for id_ in layout.columns}
        self._merged_keys = {*entities.into, *entities.into.values()}
        self._places = defaultdict(list)
        for place, correction in enumerate(corrections):
            for id_ in rows_of(correction):
                self._places[id_].append(place)

    def show(self, found: Iterable[NumberedRow], people: Set[str]) -> Shown:
        """With any row of a merged table or entity, `found` must hold all the others.

        `people` has the keys of those of such rows' entities that are people.
        """
        groups, claims = [], []
        for row in found:
            table = self._layout.table(row.table_id)
            if not table or not row.articles <= self._times.keys():
                continue
            cells = {to: own for id_, own in row.cells.items() if (to := self._columns[id_])}
            if not cells:
                continue
            if table not in self._layout.merged and self._merged_keys.isdisjoint(row.entity_keys):
                groups.append([replace(row, cells=cells)])
                continue
            keys = {column: own.cell.entity_key for column, own in cells.items()}
            cells = {
                k: replace(own, cell=self._entities.merged(own.cell)) for k, own in cells.items()
            }
            moved = replace(row, table_id=table, cells=cells)
            amended = self._amended(moved, [moved])
            claims.append(Claim(row.table_id, keys, moved, amended, self._reported(row)))
        judge = Judge({id_: column.kind for id_, column in self._layout.columns.items()}, people)
        groups += ([claim.row for claim in group] for group in group_twins(claims, judge))
        published = {c.row.id for c in claims if c.row.row.published or c.amended.row.published}
        shown = Shown([], {})
        for group in filter(None, map(self._without_rejected, groups)):
            row = self._amended(fold(group, published, self._times), group)
            if row.cells:
                shown.rows.append(row)
                shown.twins.update((twin.id, row.id) for twin in group[1:])
        return shown

    def _reported(self, row: NumberedRow) -> date | None:
        first = min(filter(isfinite, (self._times[id_] for id_ in row.articles)), default=None)
        return None if first is None else datetime.fromtimestamp(first, UTC).date()

    def _on(self, rows: Iterable[NumberedRow]) -> list[Correction]:
        """The corrections to these rows, oldest first."""
        places = {place for row in rows for id_ in row.ids for place in self._places.get(id_, ())}
        return [self._corrections[place] for place in sorted(places)]

    def _without_rejected(self, group: list[NumberedRow]) -> list[NumberedRow]:
        """A twin that the user saw beside the rejected row, and left alone, stays."""
        for rejection in self._on(group):
            if isinstance(rejection, RejectRow):
                seen = (row for row in group if row.id <= rejection.newest_row)
                group = [row for row in seen if set(row.ids).isdisjoint(rejection.rows)]
        return group

    def _amended(self, row: NumberedRow, parts: Sequence[NumberedRow]) -> NumberedRow:
        for correction in self._on(parts):
            match correction:
                case FixCell():
                    row = replace(row, cells=self._fixed(row, correction))
                case SplitEntity():
                    row = replace(row, cells=self._parted(row, correction))
                case FixDate():
                    row = replace(row, row=replace(row.row, date=correction.date))
                case FixStatus():
                    row = replace(row, row=_with_status(row.row, correction.status))
                case AcceptRow():
                    row = replace(row, row=replace(row.row, published=row.row.status in _STATED))
        return row

    def _fixed(self, row: NumberedRow, fix: FixCell) -> dict[int, NumberedCell]:
        # A cell's id follows it when its row moves to another table.
        places = (column for column, held in row.cells.items() if held.id == fix.replaced_id)
        own = self._layout.column_for(fix.column, row.table_id)
        column = self._layout.columns.get(next(places, own) or 0)
        if not column or column.table_id != row.table_id:
            return row.cells
        if not fix.cell:
            return {id_: own for id_, own in row.cells.items() if id_ != column.id}
        old = row.cells.get(column.id)
        cell = replace(fix.cell, evidence=_evidence(fix.cell, old.cell if old else None, row))
        if cell.number is None:
            cell = replace(cell, qualifier=cell.value if column.kind in NUMERIC_KINDS else None)
        id_ = old.id if old and fix.replaced_id else fix.spare_id
        return row.cells | {column.id: NumberedCell(id_, self._entities.merged(cell))}

    def _parted(self, row: NumberedRow, split: SplitEntity) -> dict[int, NumberedCell]:
        return row.cells | {
            column: replace(own, cell=self._entities.naming(own.cell, split.target))
            for column, own in row.cells.items()
            if own.cell.entity_key == self._entities.key(split.source)
        }


def _with_status(row: Row, status: Status) -> Row:
    """A row that is held back for its low confidence stays so."""
    is_doubtful = row.status in _STATED and not row.published
    return replace(row, status=status, published=status in _STATED and not is_doubtful)


def _evidence(cell: Cell, old: Cell | None, row: NumberedRow) -> tuple[Evidence, ...]:
    """Where the row's sentences have the value, else the numbers it overrules, else a sentence."""
    best = row.row.best_evidence
    overruled = old.evidence if old and cell.number is not None else ()
    found = {}
    words = re.compile(rf"(?<![\w.,]){re.escape(cell.value)}(?!\w|[.,]\d)", re.IGNORECASE)
    for e in (best, *(e for own in row.cells.values() for e in own.cell.evidence)):
        if e.article_id not in found and (match := words.search(e.sentence)):
            amount = cell.number, cell.unit
            found[e.article_id] = Evidence(e.article_id, e.sentence, *match.span(), *amount)
    evidence = {e.article_id: e for e in overruled} | found
    whole = Evidence(best.article_id, best.sentence, 0, len(best.sentence))
    return tuple(evidence.values()) or (whole,)
