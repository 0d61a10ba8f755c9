"""The columns of a discovered view: each role, and the columns that accompany it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, select, text

from discovery.corrections.layout import FoundColumn, Layout
from discovery.identity import Namespace, NumberedRow
from discovery.records import NUMERIC_KINDS, Cell, Kind
from storage import bulk
from storage.publishing.catalog import sql_keywords
from storage.schema import columns, fields, view_columns
from storage.views.news import FIXED_COLUMNS

_PRESENT = f"""SELECT v.column_id, v.part, v.table_id, v.position, v.name
    FROM {view_columns} v JOIN {columns} k USING (column_id)
    WHERE v.role = k.name AND column_id = ANY(CAST(:ids AS bigint[]))"""
_DROP_FORMER = text(f"""DELETE FROM {fields} WHERE (column_id, part) IN (
    SELECT column_id, part FROM (TABLE {fields} EXCEPT {_PRESENT}) former)""")
_ADD_PRESENT = text(f"INSERT INTO {fields} {_PRESENT} EXCEPT TABLE {fields}")


class Part(StrEnum):
    VALUE = "value"
    COUNT = "count"
    UNIT = "unit"
    QUALIFIER = "qualifier"
    USD = "usd"
    COUNTRY = "country"
    ID = "id"


class Field(NamedTuple):
    column_id: int
    part: Part
    kind: Kind
    name: str
    role: str

    @property
    def sql_type(self) -> str:
        if self.part is Part.ID:
            return "bigint"
        is_amount = self.part is Part.VALUE and self.kind in NUMERIC_KINDS
        return "numeric" if is_amount or self.part in (Part.COUNT, Part.USD) else "text"

    def take(self, cell: Cell, entity_id: int | None, usd: float | None) -> str | float | None:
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
            case Part.USD:
                return usd
            case Part.COUNTRY:
                return cell.country
            case Part.ID:
                return entity_id


def plain_number(number: float | None) -> float | None:
    """Without the noise of binary fractions or a needless ".0", both of which numeric keeps."""
    if number is None or not math.isfinite(number):
        return None
    rounded = float(f"{number:.15g}")
    return int(rounded) if rounded.is_integer() and abs(rounded) < 2**53 else rounded


class Fields:
    """`by_table` has every column that each view has ever had, in its order."""

    def __init__(self, by_table: defaultdict[int, list[Field]], names: Mapping[int, str]) -> None:
        self.by_table = by_table
        # Stored rows hold a value under its first name, so that a new name rewrites none.
        self.first: dict[int, dict[tuple[int, Part], Field]] = defaultdict(dict)
        self.present: dict[tuple[int, Part], Field] = {}
        for table, own in by_table.items():
            for field in own:
                self.first[table].setdefault((field.column_id, field.part), field)
                if field.role == names[field.column_id]:
                    self.present[field.column_id, field.part] = field


def load_fields(connection: Connection) -> defaultdict[int, list[Field]]:
    query = select(view_columns, columns.c.kind).join_from(view_columns, columns)
    found = defaultdict(list)
    for v in connection.execute(query.order_by(view_columns.c.position)):
        found[v.table_id].append(Field(v.column_id, Part(v.part), Kind(v.kind), v.name, v.role))
    return found


def write_fields(connection: Connection, layout: Layout, rows: Iterable[NumberedRow]) -> Fields:
    """Give each view what it needs to show these rows, under its roles' present names."""
    known, keywords = load_fields(connection), sql_keywords(connection)
    proposed = bulk.mapping(connection, select(*columns.c["column_id", "name"]))
    cells, roles = defaultdict(list), defaultdict(list)
    for row in rows:
        for id_, own in row.cells.items():
            cells[id_].append(own.cell)
    for column in layout.columns.values():
        roles[column.table_id].append(column)
    names: dict[int, str] = {}
    added = []
    for table, own_roles in roles.items():
        had = known[table]
        free = Namespace([c.name for c in FIXED_COLUMNS] + [f.name for f in had], keywords, "value")
        first = {field.column_id: field.role for field in reversed(had)}
        # Roles choose their names before their companions do.
        for role in own_roles:
            given = layout.column_names.get(role.id) or first.get(role.id)
            names[role.id] = given or free.claim_column(proposed[role.id], role.kind)
        new = [f for role in own_roles for f in _lacking(role, names[role.id], cells, had, free)]
        # Ids go last, out of the way of those who read the rows.
        for field in sorted(new, key=lambda field: field.part is Part.ID):
            had.append(field)
            place = len(FIXED_COLUMNS) + len(had)
            added.append((table, field.name, place, field.column_id, field.part.value, field.role))
    bulk.copy(connection, view_columns, view_columns.c.keys(), added)
    renamed = ((id_, name) for id_, name in names.items() if name != proposed[id_])
    bulk.update_by_key(connection, columns, ("column_id", "name"), renamed)
    shown = {"ids": list(filter(layout.is_role, layout.columns))}
    for statement in (_DROP_FORMER, _ADD_PRESENT):
        connection.execute(statement, shown)
    return Fields(known, names)


def _lacking(
    role: FoundColumn,
    name: str,
    cells: Mapping[int, Sequence[Cell]],
    had: Sequence[Field],
    free: Namespace,
) -> Iterator[Field]:
    own = [field for field in had if field.column_id == role.id]
    wanted = {*_parts(role.kind, cells.get(role.id, ())), *(field.part for field in own)}
    wanted -= {field.part for field in own if field.role == name}
    for part in filter(wanted.__contains__, Part):
        suffix = "currency" if part is Part.UNIT and role.kind is Kind.MONEY else part
        own_name = name if part is Part.VALUE else free.claim_beside(name, suffix)
        yield Field(role.id, part, role.kind, own_name, name)


def _parts(kind: Kind, cells: Sequence[Cell]) -> Iterator[Part]:
    yield Part.VALUE
    if kind is Kind.MONEY:
        yield Part.USD
    if kind is Kind.PLACE:
        yield Part.COUNTRY
    if kind in NUMERIC_KINDS:
        yield from (Part.UNIT, Part.QUALIFIER)
    elif any(cell.number is not None for cell in cells):
        yield Part.COUNT
        if any(cell.qualifier for cell in cells):
            yield Part.QUALIFIER
    if any(cell.entity_key for cell in cells):
        yield Part.ID
