"""A table is known by its rows and patterns, a column by its patterns, values and kind."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from discovery.identity.pairing import Candidate, is_half, overlap, pair_off
from discovery.identity.records import KnownCell, KnownTable, Lineage, value_key
from discovery.records import NUMERIC_KINDS, Cell, Kind, Table

_SAME_WORDING = 0.5
# One tuple may stand in several tables, so shared rows count for little without shared patterns.
_WEIGHT_OF_ROWS_ALONE = 0.1
# A column of these is taken for one of counts when too few of its numbers have their unit.
_OFTEN_BARE = ({Kind.COUNT, Kind.AGE}, {Kind.COUNT, Kind.MEASURE})


class Kinship:
    """What each new table, by position, has in common with each known one, by id."""

    def __init__(
        self, tables: Sequence[Table], known: Mapping[int, KnownTable], lineage: Lineage
    ) -> None:
        self._tables, self._known = tables, known
        self._live_rows = {id_: table.live_rows for id_, table in known.items()}
        self._new_patterns = [_patterns(table) for table in tables]
        self._old_patterns = {id_: _patterns(table) for id_, table in known.items()}
        self._shared_rows = _count_shared_rows(tables, known, lineage)
        self._taken_in = {
            old
            for new, old in self._shared_rows
            if self.takes_in(new, old) and self.wording(new, old)
        }

    def takes_in(self, new: int, old: int) -> bool:
        return is_half(self._shared_rows[new, old], self._live_rows[old])

    def wording(self, new: int, old: int) -> float:
        return overlap(self._new_patterns[new], self._old_patterns[old])

    def heirs(self, settled: Mapping[int, int]) -> dict[int, int]:
        """The known table whose id and name each new table inherits, given those that are clear."""
        taken = set(settled.values())
        free = (c for c in self._candidates() if c[1] not in settled and c[2] not in taken)
        return {**settled, **pair_off(free)}

    def successors(
        self, heirs: Mapping[int, int], moved: Counter[tuple[int, int]]
    ) -> dict[int, int]:
        """For known tables with no heir, the new table that took in half of their rows or more."""
        inherited = set(heirs.values())
        taken_in = sorted(
            (rows if self.wording(new, old) else moved[new, old], new, old)
            for (new, old), rows in (self._shared_rows | moved).items()
            if old not in inherited
        )
        return {old: new for rows, new, old in taken_in if is_half(rows, self._live_rows[old])}

    def _candidates(self) -> Iterator[Candidate]:
        users = defaultdict(list)
        for old, patterns in self._old_patterns.items():
            for pattern in patterns:
                users[pattern].append(old)
        pairs = set(self._shared_rows)
        for new, patterns in enumerate(self._new_patterns):
            pairs.update((new, old) for pattern in patterns for old in users.get(pattern, ()))
        for new, old in pairs:
            rows, wording = self._shared_rows[new, old], self.wording(new, old)
            halves = is_half(rows, self._tables[new].rows), self.takes_in(new, old)
            is_worded_alike = wording >= _SAME_WORDING and self._is_open_to(new, old)
            if is_worded_alike or (wording and any(halves)) or all(halves):
                exactness = -len(self._new_patterns[new] ^ self._old_patterns[old])
                weight = 1.0 if wording >= _SAME_WORDING else _WEIGHT_OF_ROWS_ALONE + wording
                yield (rows * weight, wording, exactness), new, old

    def _is_open_to(self, new: int, old: int) -> bool:
        """Whether like wording is enough. One verb may tell of two kinds of event."""
        known, rows = self._known[old], self._tables[new].rows
        if known.merged_into:  # It returns only by splitting off from the table that has its rows.
            return is_half(self._shared_rows[new, known.merged_into], rows)
        if not (known.has_rows or self._live_rows[old]):
            return True
        if not rows:  # Such as the table of an extractor whose new version finds nothing.
            return self._new_patterns[new] == self._old_patterns[old]
        return (new, old) in self._shared_rows and old not in self._taken_in


def match_columns(table: Table, known: KnownTable, lineage: Lineage) -> dict[int, int]:
    """Map the positions of a table's columns to the ids of the known columns in their roles."""
    holders = defaultdict(set)
    for old_row in known.live_rows:
        for old_cell in old_row.cells:
            holders[old_row.event_id, _content(old_cell)].add(old_cell.column_id)
    shared = Counter(
        (cell.column, column_id)
        for row in table.rows
        for event in lineage.of(row)
        for cell in row.cells
        for column_id in holders.get((event, _content(cell)), ())
    )
    sizes = Counter(cell.column_id for row in known.live_rows for cell in row.cells)
    candidates: list[Candidate] = []
    for position, new in enumerate(table.columns):
        for old in known.columns:
            wording = overlap(set(new.patterns), set(old.patterns))
            values = min(1.0, shared[new.name, old.id] / (sizes[old.id] or 1))
            same_kind = new.kind == old.kind
            same_name = same_kind and new.name == old.name
            is_alike = (
                values >= 0.5 or (wording and same_kind) or (values and (wording or same_name))
            )
            is_bare = values >= 0.5 and {new.kind, old.kind} in _OFTEN_BARE
            # A count is often revised, so its few values may all differ.
            is_revised = same_name and new.kind is Kind.COUNT
            if is_bare or is_revised or (is_alike and kinds_fit(new.kind, old.kind)):
                candidates.append(((wording + values, same_kind), position, old.id))
    return pair_off(candidates)


def _content(cell: Cell | KnownCell) -> str | float:
    """An amount is known by its number, since "52-year-old" may be read again as "52"."""
    return value_key(cell) if cell.number is None or cell.entity_key else cell.number


def kinds_fit(new: Kind, old: Kind) -> bool:
    """A vote may turn clubs from places into organizations, but money never becomes a count."""
    return new == old or not {new, old} & NUMERIC_KINDS


def _patterns(table: Table | KnownTable) -> set[str]:
    return {pattern for column in table.columns for pattern in column.patterns}


def _count_shared_rows(
    tables: Sequence[Table], known: Mapping[int, KnownTable], lineage: Lineage
) -> Counter[tuple[int, int]]:
    """A row is shared with a table that had half of its values in the same event.

    Tables that share only lesser parts of rows are listed too, with a count of 0.
    """
    holders = defaultdict(set)
    for old_table in known.values():
        for old_row in old_table.live_rows:
            for cell in old_row.cells:
                holders[old_row.event_id, _content(cell)].add(old_table.id)
    shared: Counter[tuple[int, int]] = Counter()
    for position, table in enumerate(tables):
        for row in table.rows:
            events = lineage.of(row)
            values = Counter(
                old
                for key in map(_content, row.cells)
                for old in {id_ for event in events for id_ in holders.get((event, key), ())}
            )
            for old, n in values.items():
                shared[position, old] += is_half(n, row.cells)
    return shared
