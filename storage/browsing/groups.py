"""A selection's rows counted by month, country, name or place, and those that have no number."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from sqlalchemy import Connection

from discovery.records import Kind
from storage.browsing.catalog import Role, Table
from storage.browsing.selection import PLANNED, Selection, run

# No role can have this name, which has a capital.
MONTH = "Month"

_WORDINGS_QUOTED = 3
_MONTH = "to_char(event_date, CASE date_precision WHEN 'year' THEN 'YYYY' ELSE 'YYYY-MM' END)"


class Sum(NamedTuple):
    """Of the rows that happened. `lacking` of them have a value that could not be added."""

    total: Decimal | None
    lacking: int


class Group(NamedTuple):
    """`key` is a month, a year, a country's code or an entity's id, and None for the rest."""

    key: str | int | None
    name: str | None
    rows: int
    planned: int
    sums: Sequence[Sum]


class Spot(NamedTuple):
    entity_id: int
    name: str
    country: str
    region: str | None
    latitude: float
    longitude: float
    rows: int
    planned: int


class Unnumbered(NamedTuple):
    """Rows that have a value for the role, but no number in `column`. `words` are the commonest."""

    role: Role
    column: str
    rows: int
    words: list[str]
    is_filtered_out: bool


def groupings(table: Table) -> list[str]:
    """The month, each column of countries, and each column of names."""
    names = (role.name for role in table.roles if "id" in role.parts)
    return [MONTH, *table.parts("country"), *names]


def summed(table: Table) -> dict[str, Role]:
    """The columns whose sum means something."""
    return {
        column: role
        for role in table.roles
        if (column := role.name if role.kind == Kind.COUNT else role.parts.get("usd"))
    }


class Grouping(NamedTuple):
    """`by` is one of the table's `groupings`."""

    selection: Selection
    by: str

    @property
    def id_column(self) -> str | None:
        roles = self.selection.table.roles
        return next((role.parts.get("id") for role in roles if role.name == self.by), None)

    @property
    def sql(self) -> str:
        if self.by not in groupings(self.selection.table):
            raise ValueError(f"{self.selection.table.name} cannot be grouped by {self.by!r}")
        keys = [f"{_MONTH} AS month" if self.by == MONTH else self.id_column or self.by]
        if self.id_column:
            own = f"{self.selection.alias}.{self.id_column}"
            keys.append(f"(SELECT n.name FROM news.entities n WHERE n.entity_id = {own}) AS name")
        selected = ",\n  ".join([*keys, "count(*) AS rows", f"{PLANNED} AS planned", *self._sums()])
        order = "1 DESC NULLS LAST" if self.by == MONTH else f"{keys[0]} IS NULL, count(*) DESC, 1"
        return f"SELECT {selected}\n{self.selection.source}\nGROUP BY 1 ORDER BY {order}"

    def groups(self, connection: Connection) -> list[Group]:
        found = []
        for key, *rest in run(connection, self.sql):
            name = rest.pop(0) if self.id_column else None
            rows, planned, *sums = rest
            found.append(Group(key, name, rows, planned, list(map(Sum, sums[::2], sums[1::2]))))
        return found

    def _sums(self) -> Iterator[str]:
        for column, role in summed(self.selection.table).items():
            yield f"sum({column}) FILTER (WHERE status = 'happened') AS {column}"
            lacks = f"status = 'happened' AND {role.lacks(column)}"
            yield f"count(*) FILTER (WHERE {lacks}) AS not_in_{column}"


def spots(connection: Connection, selection: Selection, role: Role) -> list[Spot]:
    """The places of this role whose position is known, those with most rows first."""
    if "id" not in role.parts:
        return []
    query = f"""SELECT entity_id, name, country, region, latitude, longitude, rows, planned
        FROM (SELECT {role.parts["id"]} AS entity_id, count(*) AS rows, {PLANNED} AS planned
            {selection.source} GROUP BY 1) counted JOIN news.entities USING (entity_id)
        WHERE latitude IS NOT NULL ORDER BY rows DESC, entity_id"""
    return [Spot(*line) for line in run(connection, query)]


def unnumbered(connection: Connection, selection: Selection) -> Iterator[Unnumbered]:
    """For each number that is filtered or sorted by, the rows that are dropped or put last."""
    for role in selection.table.roles:
        own = role.parts.values()
        others = replace(
            selection,
            at_least={c: n for c, n in selection.at_least.items() if c not in own},
            at_most={c: n for c, n in selection.at_most.items() if c not in own},
            equal={c: v for c, v in selection.equal.items() if c != role.parts.get("unit")},
        )
        for column in role.number_columns:
            is_filtered = column in {*selection.at_least, *selection.at_most} or (
                column == role.number_column and role.parts.get("unit") in selection.equal
            )
            if (is_filtered or column == selection.sort) and column not in selection.without:
                # A sort puts last only the rows that the filters have left.
                rest = others if is_filtered else selection
                source = replace(rest, without=[*rest.without, column]).source
                query = f"SELECT {role.words_for(column)}, count(*) {source} GROUP BY 1"
                if lines := run(connection, f"{query} ORDER BY 2 DESC, 1"):
                    words = [each for each, _ in lines[:_WORDINGS_QUOTED] if each]
                    yield Unnumbered(role, column, sum(n for _, n in lines), words, is_filtered)
