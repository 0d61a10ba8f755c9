"""Hands out ids: the old one where a thing is recognised, else one that was never used."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from discovery.identity.records import Identities, KnownTable, Lineage, PlacedRow, PlacedTable
from discovery.identity.rows import NewRow, RowMatcher
from discovery.identity.tables import Kinship, match_columns
from discovery.records import Discovery, Entity


class NextIds(NamedTuple):
    row: int
    cell: int


def identify_entities(
    entities: Iterable[Entity], known: Mapping[str, int], next_id: int
) -> dict[str, int]:
    """Map entity keys to ids."""
    fresh = count(next_id)
    keys = sorted({entity.key for entity in entities})
    return {key: known[key] if key in known else next(fresh) for key in keys}


def identify_tables(
    discovery: Discovery, known: Sequence[KnownTable], lineage: Lineage, next_ids: NextIds
) -> Identities:
    """Give ids to a run's tables and all within them. `known` holds every table there ever was."""
    tables = discovery.tables
    by_id, by_key = {table.id: table for table in known}, {table.key: table for table in known}
    settled = {i: by_key[table.key].id for i, table in enumerate(tables) if table.key in by_key}
    kinship = Kinship(tables, by_id, lineage)
    heirs = kinship.heirs(settled)
    table_ids = _complete(heirs, range(len(tables)), _ids_after(by_id))
    position_of = {id_: position for position, id_ in enumerate(table_ids)}

    fresh_columns = _ids_after(column.id for table in known for column in table.columns)
    column_ids = []
    for position, table in enumerate(tables):
        if position in settled:
            had = by_key[table.key].column_ids
            kept = {at: had[c.name] for at, c in enumerate(table.columns) if c.name in had}
        else:
            heir = heirs.get(position)
            kept = match_columns(table, by_id[heir], lineage) if heir else {}
        ids = _complete(kept, range(len(table.columns)), fresh_columns)
        column_ids.append({c.name: id_ for c, id_ in zip(table.columns, ids, strict=True)})

    new_rows = [
        NewRow(table_id, row, {columns[cell.column]: cell for cell in row.cells}, columns.values())
        for table, table_id, columns in zip(tables, table_ids, column_ids, strict=True)
        for row in table.rows
    ]
    old_rows = [row for table in known for row in table.rows]
    kinds = {column.id: column.kind for table in known for column in table.columns}
    for table, columns in zip(tables, column_ids, strict=True):
        kinds |= {columns[column.name]: column.kind for column in table.columns}

    def related(new: int, old: int) -> bool:
        at = position_of[new]
        return kinship.wording(at, old) > 0 or (
            old not in position_of and kinship.takes_in(at, old)
        )

    entities = {entity.key: entity for entity in discovery.entities}
    matcher = RowMatcher(lineage, entities, kinds, related)
    matches = matcher.match(new_rows, old_rows)
    fresh_rows, fresh_cells = count(next_ids.row), count(next_ids.cell)
    placed: dict[int, list[PlacedRow]] = {id_: [] for id_ in table_ids}
    moved: Counter[tuple[int, int]] = Counter()
    row_ids = []
    renamed: dict[str, str] = {}
    for position, new in enumerate(new_rows):
        old = matches.get(position)
        cell_ids = _complete(matcher.match_cells(new, old) if old else {}, new.cells, fresh_cells)
        row_id = old.id if old else next(fresh_rows)
        placed[new.table_id].append(PlacedRow(row_id, new.row, tuple(cell_ids)))
        row_ids.append(row_id)
        if old and not old.withdrawn:
            renamed.update(matcher.renamed_entities(new, old))
            moved[position_of[new.table_id], old.table_id] += 1

    successors = kinship.successors(heirs, moved)
    return Identities(
        tables=tuple(
            PlacedTable(id_, table, columns, tuple(placed[id_]))
            for id_, table, columns in zip(table_ids, tables, column_ids, strict=True)
        ),
        merged_tables={old: table_ids[new] for old, new in successors.items()},
        merged_columns={
            old_column: column_ids[new][tables[new].columns[position].name]
            for old, new in successors.items()
            for position, old_column in match_columns(tables[new], by_id[old], lineage).items()
        },
        merged_rows={
            old: row_ids[position]
            for old, position in matcher.absorbed(new_rows, old_rows, matches).items()
        },
        renamed_entities=renamed,
    )


def _ids_after(used: Iterable[int]) -> Iterator[int]:
    return count(max(used, default=0) + 1)


def _complete(kept: Mapping[int, int], keys: Iterable[int], fresh: Iterator[int]) -> list[int]:
    return [kept[key] if key in kept else next(fresh) for key in keys]
