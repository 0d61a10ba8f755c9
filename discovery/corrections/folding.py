"""Twin rows as one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set

from msgspec.structs import replace

from discovery.corrections.claims import agree, is_in_words
from discovery.identity import NumberedCell, NumberedRow
from discovery.records import Cell
from discovery.sameness import best_date


def fold(
    rows: Sequence[NumberedRow], published: Set[int], times: Mapping[int, float]
) -> NumberedRow:
    """One row with the cells and evidence of all. `times` tells when each article appeared.

    Beside a row that is `published`, one that is not adds only evidence for what both say.
    """
    first = rows[0]
    if len(rows) == 1:
        return first
    trusted = [row for row in rows if row.id in published] or rows
    held = defaultdict(list)
    for row in trusted:
        for column, numbered in row.cells.items():
            held[column].append(numbered)
    cells = {}
    for column, own in held.items():
        joined = _joined([numbered.cell for numbered in own], times)
        others = (row.cells[column].cell for row in rows if column in row.cells)
        backed = _backed(joined, [cell for cell in others if agree(cell, joined)])
        cells[column] = NumberedCell(own[0].id, backed)
    status = max(trusted, key=lambda row: max(times[id_] for id_ in row.articles)).row.status
    agreeing = [row.row for row in trusted if row.row.status is status]
    whole = replace(
        first.row,
        status=status,
        published=any(row.published for row in agreeing),
        confidence=max(row.confidence for row in agreeing),
        date=best_date(row.row.date for row in trusted),
    )
    return replace(first, row=whole, cells=cells)


def _joined(cells: Sequence[Cell], times: Mapping[int, float]) -> Cell:
    """A name goes before a description, a number before words, and the latest before the rest."""

    def rank(cell: Cell) -> tuple[bool, bool, float]:
        counted, worded = cell.number is not None, is_in_words(cell)
        latest = max(times[e.article_id] for e in cell.evidence) if counted or worded else 0
        return bool(cell.entity_key) and not worded, counted, latest

    chosen = max(cells, key=rank)
    # Two places of one story may both be right, but neither's sentence gives the other.
    return _backed(chosen, [c for c in cells if c.entity_key in (None, chosen.entity_key)])


def _backed(cell: Cell, others: Sequence[Cell]) -> Cell:
    evidence = {e.article_id: e for e in cell.evidence}
    for piece in (piece for other in others for piece in other.evidence):
        evidence.setdefault(piece.article_id, piece)
    return replace(cell, evidence=tuple(evidence.values()))
