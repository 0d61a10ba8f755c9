"""Merge clusters that are one relation (3.7)."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from discovery.mappings.alignment import align
from discovery.mappings.clustering import Cluster, Placement
from discovery.mappings.overlap import Overlap, overlaps
from discovery.mappings.tuples import OBJECT_SLOT, SUBJECT_SLOT, USUALLY, EntityTuple, SlotMap
from discovery.mappings.wordings import kinship, lexical_keys

# Above 0, the first cluster joins the second.
Scorer = Callable[[Cluster, Cluster, Overlap, SlotMap], float]

SMALLEST_HEAD = 3
_HEADS_A_KEY = 25
# Joining a wording that is not the table's own takes more evidence, or meanings drift.
_DRIFT_PENALTY = 0.8
# The promise of a relation that is too small to judge.
UNTRIED = 0.5


@dataclass(slots=True)
class Wording:
    """The tuples of one predicate in a relation, and the relation's slot for each of theirs."""

    tuples: list[EntityTuple]
    slots: SlotMap


@dataclass(slots=True, eq=False)
class Relation:
    head: Cluster
    wordings: list[Wording]
    # From 0 to 1: how near it would be to making a table with twice the news.
    promise: float = UNTRIED


def _precedence(cluster: Cluster) -> float:
    """Verbs lead, and among them those that most often have their participants."""
    profile = cluster.profile
    cores = profile.filled.get(SUBJECT_SLOT, 0) + profile.filled.get(OBJECT_SLOT, 0)
    return -(cores + 0.3 * profile.size) * (1 if cluster.predicate.verb else 0.4)


def _fitting(cluster: Cluster, head: Cluster, slots: SlotMap) -> list[EntityTuple]:
    """The tuples that fill the head's main column: "lost to Leeds" does, "lost hope" does not."""
    if not cluster.predicate.verb and kinship(cluster.predicate, head.predicate) == 1:
        return cluster.tuples
    main = next((s for s in (OBJECT_SLOT, SUBJECT_SLOT) if head.profile.share(s) >= USUALLY), None)
    return [t for t in cluster.tuples if main is None or main in map(slots.get, t.slots)]


class _Merger:
    def __init__(self, clusters: Sequence[Cluster], score: Scorer) -> None:
        self._score = score
        self._has_choices = any(cluster.placement is None for cluster in clusters)
        self._shared = overlaps(clusters) if self._has_choices else {}
        self._heads: dict[Hashable, list[Cluster]] = defaultdict(list)
        self._homes: dict[Cluster, tuple[Relation, SlotMap]] = {}
        self._relations = {cluster.id: Relation(cluster, []) for cluster in clusters}
        self.relations: list[Relation] = []

    def _best_head(self, cluster: Cluster) -> tuple[Cluster, SlotMap] | None:
        keys = lexical_keys(cluster.predicate, seeking=True)
        shared = self._shared[cluster]
        kin = dict.fromkeys(head for key in keys for head in self._heads.get(key, ()))
        candidates = [head for head in shared if head in self._homes]
        candidates += [
            h for h in kin if h not in shared and kinship(cluster.predicate, h.predicate)
        ]
        best, chosen = 0.0, None
        for head in candidates:
            overlap = shared.get(head) or Overlap()
            slots = align(cluster, head, overlap)
            score = self._score(cluster, head, overlap, slots)
            is_reworded = self._homes[head][0].head is not head
            if is_reworded and kinship(cluster.predicate, head.predicate) < 1:
                score -= _DRIFT_PENALTY
            if score > best:
                best, chosen = score, (head, slots)
        return chosen

    def _choose(self, cluster: Cluster) -> Placement:
        chosen = self._best_head(cluster)
        if chosen is None:
            return Placement(None, {}, leads=True)
        head, to_head = chosen
        relation, onward = self._homes[head]
        slots = {
            own: onward.get(slot, slot)
            for own, slot in to_head.items()
            if slot in onward or slot not in head.profile.filled
        }
        leads = 2 * len(_fitting(cluster, relation.head, slots)) < len(cluster.tuples)
        return Placement(relation.head.id, slots, leads)

    def place(self, cluster: Cluster) -> None:
        placement = cluster.placement = cluster.placement or self._choose(cluster)
        moved = []
        if placement.joins is not None:
            home = self._relations[placement.joins], placement.slots
            moved = _fitting(cluster, home[0].head, placement.slots)
            home[0].wordings.append(Wording(moved, placement.slots))
        if placement.leads:
            home = self._relations[cluster.id], {slot: slot for slot in cluster.profile.filled}
            gone = set(moved)
            rest = [found for found in cluster.tuples if found not in gone]
            home[0].wordings.append(Wording(rest, home[1]))
            self.relations.append(home[0])
        if self._has_choices and cluster.profile.size >= SMALLEST_HEAD:
            self._homes[cluster] = home
            for key in dict.fromkeys(lexical_keys(cluster.predicate, seeking=False)):
                if len(self._heads[key]) < _HEADS_A_KEY:
                    self._heads[key].append(cluster)


def merge_clusters(clusters: Sequence[Cluster], score: Scorer) -> list[Relation]:
    """A cluster not yet placed may join a larger one that shares a row or a word sense with it."""
    merger = _Merger(clusters, score)
    for cluster in sorted(clusters, key=_precedence):
        merger.place(cluster)
    return merger.relations
