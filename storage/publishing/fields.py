"""The columns of a discovered view: each role, and the columns that accompany it."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from enum import StrEnum
from typing import NamedTuple

from discovery.identity import Namespace, PlacedTable
from discovery.records import NUMERIC_KINDS, Cell, Kind
from storage.news_views import FIXED_COLUMNS


class Part(StrEnum):
    VALUE = "value"
    COUNT = "count"
    UNIT = "unit"
    QUALIFIER = "qualifier"
    ID = "id"


class Field(NamedTuple):
    column_id: int
    part: Part
    kind: Kind
    name: str

    @property
    def sql_type(self) -> str:
        if self.part is Part.ID:
            return "bigint"
        is_amount = self.part is Part.VALUE and self.kind in NUMERIC_KINDS
        return "numeric" if is_amount or self.part is Part.COUNT else "text"

    def take(self, cell: Cell, entity_id: int | None) -> str | float | None:
        """This field's share of a cell."""
        match self.part:
            case Part.VALUE if self.kind not in NUMERIC_KINDS:
                return cell.value
            case Part.VALUE | Part.COUNT:
                return plain_number(cell.number)
            case Part.UNIT:
                return cell.unit
            case Part.QUALIFIER:
                return cell.qualifier
            case Part.ID:
                return entity_id


def plain_number(number: float | None) -> float | None:
    """Without the noise of binary fractions or a needless ".0", both of which numeric keeps."""
    if number is None or not math.isfinite(number):
        return None
    rounded = float(f"{number:.15g}")
    return int(rounded) if rounded.is_integer() and abs(rounded) < 2**53 else rounded


def added_fields(placed: PlacedTable, known: Sequence[Field], keywords: Set[str]) -> list[Field]:
    """The fields to append to a view, so that it can show all that the table now holds."""
    taken = [column.name for column in FIXED_COLUMNS] + [field.name for field in known]
    names = Namespace(taken, keywords, filler="value")
    roles = {field.column_id: field for field in known if field.part is Part.VALUE}
    cells = defaultdict(list)
    for row in placed.table.rows:
        for cell in row.cells:
            cells[cell.column].append(cell)
    # Roles choose their names before their companions do.
    for column in placed.table.columns:
        if (id_ := placed.column_ids[column.name]) not in roles:
            roles[id_] = Field(id_, Part.VALUE, column.kind, names.claim(column.name))
    present = {(field.column_id, field.part) for field in known}
    added = [
        _field(roles[id_], part, names)
        for proposal, id_ in placed.column_ids.items()
        for part in _parts(roles[id_].kind, cells[proposal])
        if (id_, part) not in present
    ]
    # Ids go last, out of the way of those who read the rows.
    return sorted(added, key=lambda field: field.part is Part.ID)


def _parts(kind: Kind, cells: Sequence[Cell]) -> Iterator[Part]:
    yield Part.VALUE
    if kind in NUMERIC_KINDS:
        yield from (Part.UNIT, Part.QUALIFIER)
    elif any(cell.number is not None for cell in cells):
        yield Part.COUNT
        if any(cell.qualifier for cell in cells):
            yield Part.QUALIFIER
    if any(cell.entity_key for cell in cells):
        yield Part.ID


def _field(role: Field, part: Part, names: Namespace) -> Field:
    if part is Part.VALUE:
        return role
    suffix = "currency" if part is Part.UNIT and role.kind is Kind.MONEY else part
    return role._replace(part=part, name=names.claim_beside(role.name, suffix))
