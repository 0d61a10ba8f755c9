"""The rows that two clusters share (3.7), and how they line up."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, permutations

from discovery.entities.linking import EventEntity
from discovery.mappings.clustering import Cluster
from discovery.mappings.tuples import COMPLEMENT, EntityTuple, Event, Family, Slot

Cells = dict[Hashable, Slot]

_TUPLES_A_KEY = 12


@dataclass(slots=True)
class Overlap:
    """Of one cluster with another, counted in events."""

    # Two or more participants are the same.
    rows: int = 0
    # The only participant is the same.
    single_rows: int = 0
    # Both stand in one sentence, as "arrested and charged" do and two wordings of one fact do not.
    together: int = 0
    alignment: Counter[tuple[Slot, Slot]] = field(default_factory=Counter)

    def add(self, pairs: list[tuple[Slot, Slot]]) -> None:
        """Count a row, given the slots in which the two have the same fillers."""
        # An arrest and a trial share their place and their crime as readily as paraphrases do.
        if sum(own.family not in (Family.PLACE, Family.MATTER) for own, _ in pairs) > 1:
            self.rows += 1
        else:
            self.single_rows += 1
        for pair in pairs:
            self.alignment[pair] += len(pairs)


def _identity(entity: EventEntity) -> Hashable:
    if entity.is_named:
        return entity
    first = entity.first
    return first.number if first.number is not None else first.nouns[:1] or first.value


def _cells(found: EntityTuple) -> Cells:
    return {
        _identity(entity): slot
        for slot, entity in reversed(found.slots.items())
        if slot != COMPLEMENT and (slot.is_own or slot.owner == "as")
    }


def _sentences(found: EntityTuple) -> set[tuple[int, int]]:
    return {(s.article_id, s.frame.sentence) for s in found.statements}


def _sharing(cells: list[Cells]) -> Iterator[tuple[int, int]]:
    """The ordered pairs of an event's tuples that have fillers in common, most alike first."""
    index: dict[Hashable, list[int]] = defaultdict(list)
    for i, own in enumerate(cells):
        cores = [identity for identity, slot in own.items() if slot.is_core]
        for key in (*map(frozenset, combinations(own, 2)), *(cores if len(cores) == 1 else ())):
            index[key].append(i)
    pairs = {p for holders in index.values() for p in permutations(holders[:_TUPLES_A_KEY], 2)}
    return iter(sorted(pairs, key=lambda p: (-len(cells[p[0]].keys() & cells[p[1]].keys()), p)))


def overlaps(clusters: Sequence[Cluster]) -> dict[Cluster, dict[Cluster, Overlap]]:
    """Complete only for the clusters that are yet to be placed."""
    by_event: dict[Event, list[tuple[Cluster, EntityTuple]]] = defaultdict(list)
    for cluster in clusters:
        for found in cluster.tuples:
            by_event[found.event].append((cluster, found))

    result: dict[Cluster, dict[Cluster, Overlap]] = defaultdict(lambda: defaultdict(Overlap))
    for members in by_event.values():
        if all(cluster.placement for cluster, _ in members):
            continue
        cells = [_cells(found) for _, found in members]
        counted = set()
        for i, j in _sharing(cells):
            (cluster, found), (other_cluster, other) = members[i], members[j]
            if cluster is other_cluster or (cluster, other_cluster) in counted:
                continue
            counted.add((cluster, other_cluster))
            overlap = result[cluster][other_cluster]
            if _sentences(found).isdisjoint(_sentences(other)):
                overlap.add(
                    [(slot, cells[j][key]) for key, slot in cells[i].items() if key in cells[j]]
                )
            else:
                overlap.together += 1
    return result
