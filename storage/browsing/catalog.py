"""Tables and their roles."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, text

from discovery.records import NUMERIC_KINDS
from storage.schema import columns, fields, tables, view_columns, view_names

_ROLES = text(f"""
    SELECT t.name, k.name, k.kind, k.patterns, jsonb_object_agg(v.part, v.name),
        jsonb_object_agg(v.name, v.position)
    FROM {tables} t JOIN {columns} k USING (table_id) JOIN {fields} v USING (column_id)
    WHERE t.name = ANY(:names) GROUP BY t.name, k.column_id ORDER BY min(v.position)""")
_TABLES = text("""SELECT table_name, description, keywords, row_count, last_date, topic,
        precision, precision_low, precision_high, reviewed, planned_count
    FROM news.catalog WHERE table_name = ANY(:names)""")
_NAMES = text("""SELECT table_name FROM news.catalog
    WHERE (:topic = '' OR topic = :topic) AND (:kind = '' OR table_name IN (
        SELECT table_name FROM news.catalog_columns WHERE type = :kind))
    ORDER BY row_count DESC, 1""")
_TOPICS = text("""SELECT topic, count(*) AS tables, sum(row_count) AS rows,
        sum(planned_count) AS planned,
        (array_agg(table_name ORDER BY row_count DESC, table_name))[1:4] AS largest
    FROM news.catalog GROUP BY topic ORDER BY rows DESC, topic""")


class Role(NamedTuple):
    name: str
    kind: str
    patterns: list[str]
    # The view's columns for this role, by part: value, count, unit, qualifier, usd, country, id.
    parts: dict[str, str]
    positions: dict[str, int]

    @property
    def is_numeric(self) -> bool:
        return self.kind in NUMERIC_KINDS

    @property
    def number_column(self) -> str | None:
        return self.name if self.is_numeric else self.parts.get("count")

    @property
    def number_columns(self) -> list[str]:
        return list(filter(None, [self.number_column, self.parts.get("usd")]))

    def words_for(self, column: str) -> str:
        """The column that tells what a row has in place of this number."""
        if column == self.parts.get("usd"):
            return f"coalesce({self.parts['unit']}, {self.parts['qualifier']})"
        return self.parts["qualifier"] if self.is_numeric else self.name

    def lacks(self, column: str) -> str:
        """The SQL for having a value, but no number in this one of its columns."""
        value = (
            f"coalesce({self.name}::text, {self.parts['qualifier']})"
            if column == self.parts.get("usd")
            else self.words_for(column)
        )
        return f"{column} IS NULL AND {value} IS NOT NULL"


class Table(NamedTuple):
    name: str
    description: str
    keywords: list[str]
    row_count: int
    last_date: date | None
    topic: str
    precision: float | None
    precision_low: float | None
    precision_high: float | None
    reviewed: int
    planned_count: int = 0
    roles: Sequence[Role] = ()

    @property
    def own_columns(self) -> list[str]:
        """In the view's order, without the hidden columns and former names that it keeps."""
        places = {name: place for role in self.roles for name, place in role.positions.items()}
        return sorted(places, key=places.__getitem__)

    @property
    def number_columns(self) -> dict[str, Role]:
        return {column: role for role in self.roles for column in role.number_columns}

    def parts(self, part: str) -> list[str]:
        return [role.parts[part] for role in self.roles if part in role.parts]


def load_tables(connection: Connection, names: Iterable[str]) -> dict[str, Table]:
    """In the order given, without names that no present table has."""
    wanted = list(dict.fromkeys(names))
    roles = defaultdict(list)
    for table, *role in connection.execute(_ROLES, {"names": wanted}):
        roles[table].append(Role(*role))
    found = {line[0]: Table(*line) for line in connection.execute(_TABLES, {"names": wanted})}
    return {name: found[name]._replace(roles=roles[name]) for name in wanted if name in found}


def table_names(connection: Connection, topic: str = "", kind: str = "") -> list[str]:
    """Largest first. `kind` asks for a column of that type."""
    return list(connection.scalars(_NAMES, {"topic": topic, "kind": kind}))


def now_called(connection: Connection, name: str) -> str | None:
    """The present table that answers to this name, which may be a former one."""
    query = text("""SELECT table_name FROM news.catalog WHERE table_name = :name
        UNION ALL SELECT merged_into FROM news.former_tables WHERE table_name = :name""")
    present: str | None = connection.scalar(query, {"name": name})
    return present


def former_names(connection: Connection, name: str) -> list[str]:
    """Its own, and those of the tables that were merged into it."""
    query = text("SELECT table_name FROM news.former_tables WHERE merged_into = :name ORDER BY 1")
    return list(connection.scalars(query, {"name": name}))


def columns_now_called(connection: Connection, name: str) -> dict[str, str]:
    """For each column of the view of this name, the present one that shows its values."""
    query = text(f"""SELECT v.name, p.name
        FROM {view_names} n JOIN {view_columns} v USING (table_id)
        JOIN {columns} k USING (column_id)
        JOIN {fields} p ON p.column_id = k.shown_as AND p.part = v.part WHERE n.name = :name""")
    return dict(connection.execute(query, {"name": name}).all())


def homes_of(connection: Connection, table_ids: Iterable[int]) -> dict[int, str]:
    """The name of the table that shows the rows of each of these, if any does."""
    query = text(f"""SELECT t.table_id, home.name FROM {tables} t
        JOIN {tables} home ON home.table_id = coalesce(t.merged_into, t.table_id)
        WHERE t.table_id = ANY(CAST(:ids AS bigint[])) AND NOT home.withdrawn""")
    return dict(connection.execute(query, {"ids": list(table_ids)}).all())


def topics(connection: Connection) -> Sequence[Row[Any]]:
    return connection.execute(_TOPICS).all()


def shown_as(connection: Connection, keys: Iterable[int]) -> dict[tuple[int, str], tuple[str, str]]:
    """For the catalogue's tables and columns, the names of those that show their cells, if any."""
    query = text(f"""SELECT t.key, own.key, home.name, shown.name
        FROM {tables} t, jsonb_each_text(t.column_ids) own,
            {columns} k, {columns} shown, {tables} home
        WHERE t.key = ANY(CAST(:keys AS bigint[])) AND k.column_id = own.value::bigint
            AND shown.column_id = k.shown_as AND home.table_id = shown.table_id""")
    found = connection.execute(query, {"keys": list(keys)})
    return {(key, column): (table, name) for key, column, table, name in found}
