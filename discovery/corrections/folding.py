"""Twin rows as one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from discovery.identity import NumberedCell, NumberedRow
from discovery.records import Cell


def fold(rows: Sequence[NumberedRow], times: Mapping[int, float]) -> NumberedRow:
    """One row with the cells and evidence of all. `times` tells when each article appeared."""
    first = rows[0]
    if len(rows) == 1:
        return first
    held = defaultdict(list)
    for row in rows:
        for column, numbered in row.cells.items():
            held[column].append(numbered)
    cells = {
        column: NumberedCell(own[0].id, _joined([numbered.cell for numbered in own], times))
        for column, own in held.items()
    }
    status = max(rows, key=lambda row: max(times[id_] for id_ in row.articles)).row.status
    agreeing = [row.row for row in rows if row.row.status is status]
    whole = replace(
        first.row,
        status=status,
        published=any(row.published for row in agreeing),
        confidence=max(row.confidence for row in agreeing),
        date=next(filter(None, (row.row.date for row in rows)), None),
    )
    return replace(first, row=whole, cells=cells)


def _joined(cells: Sequence[Cell], times: Mapping[int, float]) -> Cell:
    """A name goes before a description, and the latest number before the others."""

    def rank(cell: Cell) -> tuple[bool, bool, float]:
        counted = cell.number is not None
        latest = max(times[e.article_id] for e in cell.evidence) if counted else 0
        return bool(cell.entity_key), counted, latest

    chosen = max(cells, key=rank)
    evidence = {e.article_id: e for e in chosen.evidence}
    for piece in (piece for cell in cells for piece in cell.evidence):
        evidence.setdefault(piece.article_id, piece)
    return replace(chosen, evidence=tuple(evidence.values()))
