"""Rows that state one fact, once users have merged their tables or their entities."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, product

from discovery.corrections.claims import Claim, Judge
from discovery.sameness import times_near


class _Firsts:
    """Finds the groups whose first claim may be a claim's twin, without trying them all."""

    def __init__(self, claims: Iterable[Claim]) -> None:
        self._filed: defaultdict[Hashable, list[int]] = defaultdict(list)
        self._naming: defaultdict[int, set[int]] = defaultdict(set)
        for claim in claims:
            named = (column for column in claim.amended.cells if any(claim.names(column)))
            self._naming[claim.row.table_id].update(named)

    def add(self, claim: Claim, place: int) -> None:
        keys = _story_keys(claim)
        if claim.reported:
            columns = self._naming[claim.row.table_id]
            times = times_near(claim.reported, claim.stated, seeking=False)
            keys += product(((c, name) for c in columns for name in claim.names(c)), times)
        for key in keys:
            self._filed[key].append(place)

    def near(self, claim: Claim) -> list[int]:
        lists = [self._filed.get(key, []) for key in _story_keys(claim)]
        if claim.reported:
            times = times_near(claim.reported, claim.stated, seeking=True)
            options = (
                [self._filed.get(key, []) for key in product(names, times)]
                for names in self._conditions(claim)
            )
            lists += min(options, key=lambda option: sum(map(len, option)))
        return sorted(set(chain.from_iterable(lists)))

    def _conditions(self, claim: Claim) -> Iterator[list[tuple[int, str | None]]]:
        """A twin from another story has a name from each of these lists.

        It shares some name, and in no column has another. So "police" need not be looked up for a
        row that also names the suspect.
        """
        names = {column: claim.names(column) for column in claim.amended.cells}
        yield [(column, name) for column, own in names.items() for name in own if name]
        for column, own in names.items():
            if None not in own:
                yield [(column, name) for name in (*own, None)]


def group_twins(claims: Sequence[Claim], judge: Judge) -> list[list[Claim]]:
    """The first of each group keeps its id: the oldest row that users could see."""
    groups: list[list[Claim]] = []
    firsts = _Firsts(claims)
    for claim in sorted(claims, key=lambda claim: (not claim.row.row.published, claim.row.id)):
        near = (groups[place] for place in firsts.near(claim))
        if group := next((group for group in near if _belongs(claim, group, judge)), []):
            group.append(claim)
        else:
            firsts.add(claim, len(groups))
            groups.append([claim])
    return groups


def _story_keys(claim: Claim) -> list[Hashable]:
    table, row = claim.row.table_id, claim.row.row
    return [(table, row.event_id), (table, row.best_evidence.sentence)]


def _belongs(claim: Claim, group: Sequence[Claim], judge: Judge) -> bool:
    return all(_were_kept_apart(claim, other) and judge.same_fact(claim, other) for other in group)


def _were_kept_apart(one: Claim, other: Claim) -> bool:
    """Whether discovery had no chance to join them. Where it had one, its judgement stands."""
    if one.found_table != other.found_table:
        return True
    return any(
        one.found_keys[column] != other.found_keys[column]
        and one.row.cells[column].cell.entity_key == other.row.cells[column].cell.entity_key
        for column in one.row.cells.keys() & other.row.cells.keys()
    )
