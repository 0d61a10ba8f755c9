"""Rejecting or accepting a row, and fixing one of its cells."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection, Row, func, select, text

from discovery.corrections import typed
from discovery.corrections.pairing import Role
from discovery.corrections.records import AcceptRow, FixCell, FixDate, FixStatus, RejectRow
from discovery.errors import DiscoveryError
from discovery.identity import NumberedRow
from discovery.money.currencies import may_stand_for
from discovery.places.locating import locate
from discovery.places.setting import Cues, Setting
from discovery.records import NAME_KINDS, Cell, Entity, Kind, Status
from discovery.situating import at_usual_place, placed
from storage import bulk
from storage.corrections.log import Entry
from storage.corrections.tables import find_role
from storage.errors import StorageError
from storage.intake.articles import load_articles
from storage.publishing import found
from storage.publishing.entities import write_entities
from storage.publishing.fields import plain_number
from storage.publishing.known import known_entities
from storage.schema import cells, columns, facts, fields, tables

_FACT = text(f"""SELECT f.*, t.name AS table_name FROM {facts} f JOIN {tables} t USING (table_id)
    WHERE row_id = :id AND NOT f.withdrawn""")
_HEIR = text("SELECT new_id FROM news.successors WHERE kind = 'row' AND old_id = :id")


def reject_row(connection: Connection, row_id: int) -> Entry:
    fact, parts = _fact(connection, row_id), _parts(connection, row_id)
    newest = found.next_ids(connection).row - 1
    rejection = RejectRow(tuple(row.id for row in parts), newest)
    return Entry(rejection, f"Rejected row {row_id} of {fact.table_name}", fact.table_id, row_id)


def accept_row(connection: Connection, row_id: int) -> Entry:
    fact = _fact(connection, row_id)
    if fact.published:
        raise StorageError(f"Row {row_id} is already in {fact.table_name}.")
    if fact.status in (Status.DENIED, Status.UNCERTAIN):
        raise StorageError(
            f"Row {row_id} is left out as {fact.status}, not as doubtful. "
            "If it happened or is planned, fix its status."
        )
    summary = f"Accepted row {row_id} of {fact.table_name}"
    return Entry(AcceptRow(row_id), summary, fact.table_id, row_id)


def fix_cell(connection: Connection, row_id: int, column: str, value: str) -> Entry:
    """An empty value makes it NULL. `column` is a role, event_date or status."""
    fact = _fact(connection, row_id)
    _check_a_cell_is_left(connection, fact, {column.strip().lower(): value})
    return _fix(connection, fact, column.strip().lower(), value)


def fix_row(connection: Connection, row_id: int, values: Mapping[str, str]) -> Iterator[Entry]:
    """Several values, by column, for `make_together`."""
    fact = _fact(connection, row_id)
    _check_a_cell_is_left(connection, fact, values)
    for column, value in values.items():
        try:
            yield _fix(connection, fact, column, value)
        except DiscoveryError as error:
            raise DiscoveryError(f"{column}: {error}") from error


def _check_a_cell_is_left(
    connection: Connection, fact: Row[Any], values: Mapping[str, str]
) -> None:
    filled = dict.fromkeys(_cells(connection, fact.row_id), True)
    for column in values.keys() - {"event_date", "status"}:
        filled[find_role(connection, fact.table_id, column).id] = bool(values[column].strip())
    if not any(filled.values()):
        raise StorageError(f"Row {fact.row_id} would have no cell left. Reject the row instead.")


def _cells(connection: Connection, row_id: int) -> dict[int, Row[Any]]:
    query = select(cells).where(cells.c.row_id == row_id, ~cells.c.withdrawn)
    return {cell.column_id: cell for cell in connection.execute(query)}


def _fix(connection: Connection, fact: Row[Any], column: str, value: str) -> Entry:
    row_id, value = fact.row_id, typed.read_text(value)
    spare_id = None
    fix: FixCell | FixDate | FixStatus
    if column == "event_date":
        fix, was = FixDate(row_id, typed.read_date(value) if value else None), fact.event_date
        is_same = (was, fact.date_precision) == (
            (fix.date.day, fix.date.precision) if fix.date else (None, None)
        )
    elif column == "status":
        fix, was = FixStatus(row_id, typed.read_status(value)), fact.status
        is_same = was == fix.status
    else:
        role = find_role(connection, fact.table_id, column)
        old = _cells(connection, row_id).get(role.id)
        fix = _cell_fix(connection, fact, role, old, value)
        column, was, spare_id = role.name, old and old.value, fix.spare_id
        value = fix.cell.value if fix.cell else ""
        is_same = value == (was or "") and (not old or _has_amount(old, fix.cell))
    if is_same:
        raise StorageError(f"In row {row_id}, {column} is already {_quoted(value)}.")
    change = f"from {_quoted(was)} to {_quoted(value)}"
    summary = f"Changed {column} in row {row_id} of {fact.table_name} {change}"
    return Entry(fix, summary, fact.table_id, row_id, spare_cell_id=spare_id)


def _cell_fix(
    connection: Connection, fact: Row[Any], role: Role, old: Row[Any] | None, value: str
) -> FixCell:
    cell = None
    if value:
        unit = old.unit if old and old.number is not None else _usual_unit(connection, role)
        cell = typed.read_cell(value, role.kind, unit, old.value if old else "")
        cell = _linked(connection, _in_currency(cell, old and old.unit), role, fact)
    sources = connection.execute(select(columns).where(columns.c.shown_as == role.id)).all()
    parts = _parts(connection, fact.row_id)
    # It goes by the column of the row's own table, which the row has again if a merger is undone.
    table = next(part.table_id for part in parts if part.id == fact.row_id)
    own = [s.column_id for s in sources if s.table_id == table and not s.stands_for]
    lacking = table if cell and not own else None
    ids = old.cell_id if old else None, found.next_ids(connection).cell
    return FixCell(fact.row_id, own[0] if own else role.id, cell, *ids, lacking)


def _in_currency(cell: Cell, had: str | None) -> Cell:
    """ "$5m" in place of a sum in Canadian dollars is in those too."""
    name, space, rest = (cell.unit or "").partition(" ")
    code = (had or "").partition(" ")[0]
    return replace(cell, unit=code + space + rest) if may_stand_for(name, code) else cell


def _usual_unit(connection: Connection, role: Role) -> str | None:
    """A column keeps its lengths of time in one unit. A currency or a measure is never guessed."""
    if role.kind in (Kind.MONEY, Kind.MEASURE):
        return None
    commonest = select(func.mode().within_group(cells.c.unit))
    unit: str | None = connection.scalar(
        commonest.where(cells.c.column_id == role.id, ~cells.c.withdrawn)
    )
    return unit


def _linked(connection: Connection, cell: Cell, role: Role, fact: Row[Any]) -> Cell:
    """In a column of names, a name stands for the entity that has it, or for a new one."""
    parts = bulk.mapping(
        connection, select(*fields.c["part", "name"]).where(fields.c.column_id == role.id)
    )
    key = typed.entity_key(cell, role.kind, fact.event_id)
    entity = at_usual_place(Entity(key or "", cell.value, role.kind, ()))
    if role.kind is Kind.PLACE:
        cited = load_articles(connection, [fact.article_id]).values()
        where = locate(cell.value, Setting([Cues.of(article) for article in cited]))
        cell, entity = replace(cell, country=where.country), placed(entity, where)
    if not key or "id" not in parts or role.kind not in NAME_KINDS:
        return cell
    if not known_entities(connection, [entity.key]):
        write_entities(connection, [entity])
    return replace(cell, entity_key=entity.key)


def _has_amount(old: Row[Any], cell: Cell | None) -> bool:
    number = None if old.number is None else float(old.number)
    return not cell or (number, old.unit) == (plain_number(cell.number), cell.unit)


def _fact(connection: Connection, row_id: int) -> Row[Any]:
    if fact := connection.execute(_FACT, {"id": row_id}).first():
        return fact
    heir = connection.scalar(_HEIR, {"id": row_id})
    advice = f" It was merged into row {heir}." if heir else ""
    raise StorageError(f"There is no row {row_id} in news.facts.{advice}")


def _parts(connection: Connection, row_id: int) -> list[NumberedRow]:
    """The found rows that are shown as this one."""
    return found.live_rows(connection, found.with_twins(connection, [row_id]))


def _quoted(value: object) -> str:
    return f"“{value}”" if value else "empty"
