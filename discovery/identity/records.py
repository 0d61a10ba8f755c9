"""What earlier runs published, and this run's findings with their ids."""

import re
from collections.abc import Iterable, Mapping, Set

from msgspec import Struct

from discovery.records import Cell, Kind, Row, Table

_WORD = re.compile(r"\w+(?:[.,-]\w+)*")


class KnownCell(Struct, frozen=True, gc=False):
    id: int
    column_id: int
    value: str
    entity_key: str | None
    number: float | None = None


class KnownRow(Struct, frozen=True, gc=False):
    """A withdrawn row is remembered, so that it gets its id back if it returns."""

    id: int
    table_id: int
    event_id: int
    sentence: str
    withdrawn: bool
    cells: tuple[KnownCell, ...]
    former_cells: tuple[KnownCell, ...] = ()
    articles: tuple[int, ...] = ()


class KnownColumn(Struct, frozen=True):
    id: int
    kind: Kind
    patterns: tuple[str, ...]
    name: str = ""


class KnownTable(Struct, frozen=True):
    """`rows` are those of the events in hand. `key` and `column_ids` are as last published."""

    id: int
    columns: tuple[KnownColumn, ...]
    rows: tuple[KnownRow, ...]
    key: int | None = None
    column_ids: dict[str, int] = {}
    # Whether it has live rows in any event, in hand or not.
    has_rows: bool = False
    merged_into: int | None = None

    @property
    def live_rows(self) -> list[KnownRow]:
        return [row for row in self.rows if not row.withdrawn]


class Lineage(Struct, frozen=True):
    """`ancestors` has each event and the earlier ones of its articles, `events` each article's."""

    ancestors: Mapping[int, Set[int]]
    events: Mapping[int, int] = {}

    def citing(self, event: int, articles: Iterable[int]) -> set[int]:
        """A row folded from several events is filed under the earliest, which can change."""
        return {event, *(self.events.get(article, event) for article in articles)}

    def of(self, row: Row) -> set[int]:
        """The events under which earlier runs may have filed this row."""
        cited = (each.article_id for cell in row.cells for each in cell.evidence)
        return {old for event in self.citing(row.event_id, cited) for old in self.ancestors[event]}


class PlacedRow(Struct, frozen=True, gc=False):
    """`cell_ids` runs parallel to the row's cells."""

    id: int
    row: Row
    cell_ids: tuple[int, ...]


class PlacedTable(Struct, frozen=True):
    """`column_ids` is keyed by the names that the table proposes."""

    id: int
    table: Table
    column_ids: dict[str, int]
    rows: tuple[PlacedRow, ...]


class Identities(Struct, frozen=True):
    """The mappings lead from what this run merged away to its successor."""

    tables: tuple[PlacedTable, ...]
    merged_tables: dict[int, int]
    merged_columns: dict[int, int]
    merged_rows: dict[int, int]
    # The keys of entities whose cells now name the same thing by another key.
    renamed_entities: dict[str, str]


def value_key(cell: Cell | KnownCell) -> str:
    return cell.entity_key or cell.value.casefold()


def is_part_of_other(one: str, other: str) -> bool:
    """Whether either value has all the words of the other."""
    words, others = (set(_WORD.findall(value.casefold())) for value in (one, other))
    return words <= others or others <= words
