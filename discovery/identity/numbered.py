"""A row with all its ids, in the form in which it is kept from run to run."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from discovery.identity.records import Identities, KnownCell, KnownRow
from discovery.records import Cell, Row


class NumberedCell(Struct, frozen=True, gc=False, array_like=True):
    id: int
    cell: Cell


class NumberedRow(Struct, frozen=True, gc=False, array_like=True):
    """`cells`, keyed by column id, stands in for those of `row`.

    `former_cells` get their ids back if they return. `forerunners` are the rows whose fact it took
    over when it was first found, and whose corrections it therefore inherits.
    """

    id: int
    table_id: int
    row: Row
    cells: dict[int, NumberedCell]
    former_cells: tuple[KnownCell, ...] = ()
    forerunners: tuple[int, ...] = ()

    @property
    def ids(self) -> tuple[int, ...]:
        return self.id, *self.forerunners

    @property
    def articles(self) -> set[int]:
        cited = (e.article_id for own in self.cells.values() for e in own.cell.evidence)
        return {self.row.best_evidence.article_id, *cited}

    @property
    def entity_keys(self) -> set[str]:
        return {own.cell.entity_key for own in self.cells.values() if own.cell.entity_key}

    @property
    def known_cells(self) -> tuple[KnownCell, ...]:
        return tuple(
            KnownCell(own.id, column, cell.value, cell.entity_key, cell.number)
            for column, own in self.cells.items()
            for cell in [own.cell]
        )

    def known(self, withdrawn: bool) -> KnownRow:
        about = self.table_id, self.row.event_id, self.row.best_evidence.sentence, withdrawn
        return KnownRow(self.id, *about, self.known_cells, self.former_cells, tuple(self.articles))


def number_rows(identities: Identities, earlier: Mapping[int, NumberedRow]) -> list[NumberedRow]:
    live = {placed.id for table in identities.tables for placed in table.rows}
    absorbed: defaultdict[int, list[int]] = defaultdict(list)
    for gone, heir in sorted(identities.merged_rows.items()):
        absorbed[heir] += earlier[gone].ids
    rows = []
    for table in identities.tables:
        for placed in table.rows:
            row, old = placed.row, earlier.get(placed.id)
            cells = {
                table.column_ids[cell.column]: NumberedCell(id_, cell)
                for id_, cell in zip(placed.cell_ids, row.cells, strict=True)
            }
            confidence, published = round(float(row.confidence), 3), bool(row.published)
            bare = replace(row, cells=(), confidence=confidence, published=published)
            had = (*old.known_cells, *old.former_cells) if old else ()
            former = tuple(cell for cell in had if cell.id not in placed.cell_ids)
            before = old.forerunners if old else absorbed[placed.id]
            forerunners = tuple(id_ for id_ in before if id_ not in live)
            rows.append(NumberedRow(placed.id, table.id, bare, cells, former, forerunners))
    return rows
