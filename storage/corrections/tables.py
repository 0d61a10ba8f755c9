"""Renaming, hiding and merging tables and columns."""

from collections.abc import Mapping, Set

from sqlalchemy import Connection, select, text

from discovery.corrections.pairing import Role, pair_roles
from discovery.corrections.records import (
    HideColumn,
    HideTable,
    MergeTables,
    RenameColumn,
    RenameTable,
)
from discovery.corrections.typed import read_text
from discovery.identity import Namespace
from discovery.identity.tables import kinds_fit
from discovery.records import Kind
from storage.browsing.queries import present_name
from storage.corrections.log import Entry
from storage.errors import StorageError
from storage.publishing.catalog import sql_keywords, taken_names
from storage.schema import cells, columns, facts, fields, tables, view_columns, view_names
from storage.views.news import FIXED_COLUMNS

_ROLES = text(f"""SELECT column_id, k.name, k.kind
    FROM {columns} k JOIN {fields} v USING (column_id)
    WHERE k.table_id = :id AND v.part = 'value' ORDER BY column_id""")
_VALUES = f"""SELECT f.event_id, c.column_id, coalesce(c.entity_id::text, lower(c.value)) AS value
    FROM {facts} f JOIN {cells} c USING (row_id) WHERE NOT c.withdrawn AND f.table_id ="""
_SHARED = text(f"""SELECT a.column_id, b.column_id, count(DISTINCT event_id)
    FROM ({_VALUES} :source) a JOIN ({_VALUES} :target) b USING (event_id, value) GROUP BY 1, 2""")


def rename_table(connection: Connection, table: str, name: str) -> Entry:
    id_, old = _table(connection, table)
    own = connection.scalars(select(view_names.c.name).where(view_names.c.table_id == id_))
    new = new_name(connection, name, old, taken_names(connection).difference(own), "table")
    return Entry(RenameTable(id_, new), f"Renamed the table {old} to {new}", id_)


def hide_table(connection: Connection, table: str) -> Entry:
    id_, name = _table(connection, table)
    return Entry(HideTable(id_), f"Hid the table {name}", id_)


def rename_column(connection: Connection, table: str, column: str, name: str) -> Entry:
    id_, table = _table(connection, table)
    role, v = find_role(connection, id_, column), view_columns.c
    others = select(v.name).where(v.table_id == id_, (v.column_id != role.id) | (v.part != "value"))
    taken = {*connection.scalars(others), *(fixed.name for fixed in FIXED_COLUMNS)}
    new = new_name(connection, name, role.name, taken, "column")
    summary = f"Renamed the column {role.name} of {table} to {new}"
    return Entry(RenameColumn(role.id, new), summary, id_)


def hide_column(connection: Connection, table: str, column: str) -> Entry:
    id_, table = _table(connection, table)
    role = find_role(connection, id_, column)
    if _roles(connection, id_) == [role]:
        raise StorageError(f"{role.name} is the last column of {table}. Hide the table instead.")
    return Entry(HideColumn(role.id), f"Hid the column {role.name} of {table}", id_)


def merge_tables(
    connection: Connection, source: str, target: str, chosen: Mapping[str, str]
) -> Entry:
    (source_id, source), (target_id, target) = (_table(connection, t) for t in (source, target))
    pairs = pair_columns(connection, source, target, chosen)
    joined = {old.id: new.id for old, new in pairs if new}
    if not joined:
        raise StorageError(
            f"No column of {source} is paired with one of {target}. Say which belong together."
        )
    fates = (f"{old.name} as {new.name if new else 'a new column'}" for old, new in pairs)
    summary = f"Merged the table {source} into {target}, with {', '.join(fates)}"
    return Entry(MergeTables(source_id, target_id, joined), summary, target_id)


def pair_columns(
    connection: Connection, source: str, target: str, chosen: Mapping[str, str]
) -> list[tuple[Role, Role | None]]:
    """Each role of the source with its partner: as `chosen` (empty for none), or the likeliest."""
    (source_id, source), (target_id, _) = (_table(connection, t) for t in (source, target))
    if source_id == target_id:
        raise StorageError(f"Both names lead to {source}. Name two different tables.")
    settled: dict[int, Role | None] = {}
    for old_name, new_name in chosen.items():
        old = find_role(connection, source_id, old_name)
        new = find_role(connection, target_id, new_name) if new_name.strip() else None
        if new and not kinds_fit(old.kind, new.kind):
            raise StorageError(f"{old.name} ({old.kind}) cannot go into {new.name} ({new.kind}).")
        if new and new in settled.values():
            raise StorageError(f"Only one column can go into {new.name}.")
        settled[old.id] = new
    roles = _roles(connection, source_id)
    free = {role.id: role for role in _roles(connection, target_id) if role not in settled.values()}
    counted = connection.execute(_SHARED, {"source": source_id, "target": target_id})
    shared = {(old_id, new_id): stories for old_id, new_id, stories in counted}
    likely = pair_roles(
        [role for role in roles if role.id not in settled], [*free.values()], shared
    )
    settled |= {old_id: free[new_id] for old_id, new_id in likely.items()}
    return [(role, settled.get(role.id)) for role in roles]


def find_role(connection: Connection, table_id: int, typed: str) -> Role:
    """By its name, or by one that it had before."""
    v, name = view_columns.c, read_text(typed).lower()
    query = select(v.column_id).where(v.table_id == table_id, v.name == name, v.part == "value")
    id_, roles = connection.scalar(query), _roles(connection, table_id)
    if role := next((role for role in roles if role.id == id_), None):
        return role
    names = ", ".join(role.name for role in roles)
    raise StorageError(f"The table has no role named {typed!r}. Its roles are {names}.")


def _roles(connection: Connection, table_id: int) -> list[Role]:
    found = connection.execute(_ROLES, {"id": table_id})
    return [Role(id_, name, Kind(kind)) for id_, name, kind in found]


def _table(connection: Connection, typed: str) -> tuple[int, str]:
    name = present_name(connection, read_text(typed))
    query = select(tables.c.table_id).where(tables.c.name == name)
    return connection.execute(query).scalar_one(), name


def new_name(
    connection: Connection, typed: str, old: str | None, taken: Set[str], what: str
) -> str:
    """Like a name that discovery gives, it must never need quotes."""
    name = read_text(typed).lower()
    if name == old:
        raise StorageError(f"The {what} is already named {old}.")
    if name in taken:
        raise StorageError(f"The name {name} is taken, or once was. Choose another.")
    if name != (usable := Namespace(taken, sql_keywords(connection), what).claim(name)):
        raise StorageError(
            f"{typed!r} cannot name a {what}. Use up to 44 letters, digits and underscores that "
            f"begin with a letter and are no SQL keyword, such as {usable}."
        )
    return name
