"""Which table shows the rows of each table, and which column the cells of each column."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import count
from typing import NamedTuple

from discovery.corrections.records import (
    Correction,
    FixCell,
    HideColumn,
    HideTable,
    MergeTables,
    RenameColumn,
    RenameTable,
)
from discovery.identity.tables import kinds_fit
from discovery.records import Kind


class FoundTable(NamedTuple):
    id: int
    name: str
    withdrawn: bool
    merged_into: int | None


class FoundColumn(NamedTuple):
    """A table that takes in another gains a column that `stands_for` each one that it lacks."""

    id: int
    table_id: int
    kind: Kind
    merged_into: int | None = None
    stands_for: int | None = None


class Layout:
    """Users' mergers come on top of discovery's, so a table follows the one that it went into."""

    def __init__(
        self,
        tables: Iterable[FoundTable],
        columns: Iterable[FoundColumn],
        corrections: Sequence[Correction],
    ) -> None:
        self.tables = {table.id: table for table in tables}
        self.columns = {column.id: column for column in columns}
        self.table_names = {id_: table.name for id_, table in self.tables.items()}
        self.table_names |= {c.table: c.name for c in corrections if isinstance(c, RenameTable)}
        self.column_names = {c.column: c.name for c in corrections if isinstance(c, RenameColumn)}
        # The tables that users have merged, either way.
        self.merged: set[int] = set()
        self._hidden_tables = {c.table for c in corrections if isinstance(c, HideTable)}
        self._hidden_columns = {c.column for c in corrections if isinstance(c, HideColumn)}
        self._next_table = {t.id: t.merged_into for t in self.tables.values() if t.merged_into}
        self._next_column = {
            c.id: c.merged_into
            for c in self.columns.values()
            if c.merged_into and c.table_id in self._next_table
        }
        self._own: defaultdict[int, list[int]] = defaultdict(list)
        for column in self.columns.values():
            if not column.stands_for:
                self._own[column.table_id].append(column.id)
        self._fresh = count(max(self.columns, default=0) + 1)
        for correction in corrections:
            if isinstance(correction, MergeTables):
                self._merge(correction)
        self._kept: dict[tuple[int, int], int] = {}
        for correction in corrections:
            if isinstance(correction, FixCell) and correction.needed_in:
                self._keep(correction.column, _end(correction.needed_in, self._next_table))

    @property
    def listed(self) -> set[int]:
        homes = (self.table(id_) for id_, table in self.tables.items() if not table.withdrawn)
        return set(filter(None, homes))

    def table(self, id_: int) -> int | None:
        """The table that shows this one's rows, unless they are hidden."""
        return _follow(id_, self._next_table, self._hidden_tables)

    def column(self, id_: int) -> int | None:
        """The column that shows this one's cells, unless they are hidden."""
        shown = _follow(id_, self._next_column, self._hidden_columns)
        if not shown or not self.is_role(id_):
            return None
        home = self.table(self.columns[id_].table_id)
        return shown if self.columns[shown].table_id == home else None

    def column_for(self, id_: int, table: int) -> int | None:
        """The same for a value that a user gave to a row of this table."""
        return self.column(self._kept.get((id_, table), id_))

    def is_role(self, id_: int) -> bool:
        """False for a hidden column, and for one left over from a merger that was undone."""
        return id_ not in self._hidden_columns and id_ in self._own[self.columns[id_].table_id]

    def has_column(self, table: int, id_: int) -> bool:
        """Whether a value given in this column has a place in that table's rows, hidden or not."""
        home = _end(table, self._next_table)
        last = _end(self._kept.get((id_, home), id_), self._next_column)
        return id_ in self._hidden_columns or self.columns[last].table_id == home

    def lives_on(self, id_: int) -> bool:
        """Whether discovery still finds this table, or one into which it has merged it."""
        heirs = {t.id: t.merged_into for t in self.tables.values() if t.merged_into}
        return not self.tables[_end(id_, heirs)].withdrawn

    def fed_tables(self) -> set[int]:
        """Those that discovery finds, and those that take in their rows."""
        return _reached((t.id for t in self.tables.values() if not t.withdrawn), self._next_table)

    def fed_columns(self, found: Iterable[int]) -> set[int]:
        """These, and those that take in their cells."""
        return _reached(found, self._next_column)

    def _merge(self, merger: MergeTables) -> None:
        source, target = (_end(id_, self._next_table) for id_ in (merger.source, merger.target))
        if source == target:
            return
        free, paired = set(self._own[target]), {}
        for pair in merger.columns.items():
            old, new = (self.columns[_end(id_, self._next_column)] for id_ in pair)
            if old.table_id == source and new.id in free and kinds_fit(old.kind, new.kind):
                paired[old.id] = new.id
                free.remove(new.id)
        for id_ in filter(self.is_role, self._own[source]):
            self._next_column[id_] = paired.get(id_) or self._stand_in(id_, target)
        self._next_table[source] = target
        self.merged |= {source, target}

    def _keep(self, id_: int, table: int) -> None:
        """A value that a user gave outlasts the merger that brought its column."""
        column = self.columns[_end(id_, self._next_column)]
        if (id_, table) in self._kept or not {id_, column.id}.isdisjoint(self._hidden_columns):
            return
        if column.table_id != table:
            self._kept[id_, table] = self._stand_in(column.id, table)
        elif column.id not in self._own[table]:
            self._own[table].append(column.id)

    def _stand_in(self, id_: int, table: int) -> int:
        earlier = (c for c in self.columns.values() if (c.stands_for, c.table_id) == (id_, table))
        column = next(earlier, None) or FoundColumn(
            next(self._fresh), table, self.columns[id_].kind, stands_for=id_
        )
        self.columns[column.id] = column
        self._own[table].append(column.id)
        return column.id


def _follow(id_: int, successors: Mapping[int, int], hidden: Set[int]) -> int | None:
    while id_ in successors and id_ not in hidden:
        id_ = successors[id_]
    return None if id_ in hidden else id_


def _reached(starts: Iterable[int], successors: Mapping[int, int]) -> set[int]:
    reached = set(starts)
    while new := {successors[id_] for id_ in reached & successors.keys()} - reached:
        reached |= new
    return reached


def _end(id_: int, successors: Mapping[int, int]) -> int:
    return _follow(id_, successors, frozenset()) or id_
