"""Pairwise clustering (3.6.3): mappings that share their features form one relation."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import networkx as nx
import numpy as np

from discovery.features.reading import Predicate
from discovery.mappings.features import TupleVectors, vectorise
from discovery.mappings.profiles import Profile, Profiler
from discovery.mappings.scoring import Mappings, best_mappings
from discovery.mappings.tuples import Anchor, EntityTuple, SlotMap
from discovery.settings import DiscoverySettings

# A sense needs this many tuples, and this share of its predicate's, to stand apart.
_SMALLEST_SENSE = 12
_SMALLEST_SENSE_SHARE = 0.04
_SAME_SENSE = 0.42
# Added to the similarity of topics, subjects and other columns. Sharing the predicate is already
# much, and a passive has no subject, so the topic is left to decide most.
_LINKED_FLOORS = (0.01, 2, 0.3)


@dataclass(slots=True)
class Placement:
    """The relation that a cluster joins, by its head's id, and the slot there for each of its own.

    With `leads`, the tuples that do not go there make a relation of their own.
    """

    joins: int | None
    slots: SlotMap
    leads: bool


@dataclass(slots=True, eq=False)
class Cluster:
    """One sense of one wording. A cluster of an earlier run has only some of its tuples here."""

    anchor: Anchor
    tuples: list[EntityTuple]
    profile: Profile
    id: int = 0
    placement: Placement | None = None

    @property
    def predicate(self) -> Predicate:
        return self.anchor.predicate


def _graph(mappings: Mappings) -> nx.Graph:
    graph = nx.Graph()
    ends = mappings.sources.tolist(), mappings.targets.tolist()
    graph.add_weighted_edges_from(zip(*ends, np.exp(mappings.scores).tolist(), strict=True))
    return graph


def _senses(clusters: list[Cluster], smallest: float) -> list[Cluster]:
    """Join the communities of one predicate until those left are about different things."""
    while len(clusters) > 1:
        pairs = list(combinations(clusters, 2))
        small = [p for p in pairs if min(len(p[0].tuples), len(p[1].tuples)) < smallest]
        first, second = max(pairs, key=_topic_similarity)
        if _topic_similarity((first, second)) < _SAME_SENSE:
            if not small:
                break
            first, second = max(small, key=_topic_similarity)
        first.tuples += second.tuples
        first.profile += second.profile
        clusters.remove(second)
    return clusters


def _topic_similarity(pair: tuple[Cluster, Cluster]) -> float:
    first, second = pair[0].profile, pair[1].profile
    # Companies buy companies in every line of business: other topics, but no other sense.
    floor = _SAME_SENSE if first.has_names_like(second) else -1
    return max(first.topic_similarity(second), floor)


def _groups(
    members: list[EntityTuple], rows: list[int], vectors: TupleVectors, settings: DiscoverySettings
) -> list[list[EntityTuple]]:
    """Part the tuples that share an anchor by how their mappings hang together."""
    linked = settings.tuples == "linked"
    if linked and (not settings.split_senses or len(rows) < 2 * _SMALLEST_SENSE):
        return [members]
    if len(rows) < 2:
        return []
    floors = _LINKED_FLOORS if linked else (0, 0, 0)
    graph = _graph(best_mappings(vectors.parts(rows), vectors.event_of[rows], floors))
    if settings.split_senses:
        found = nx.community.louvain_communities(graph, seed=0, threshold=1e-2)
    else:
        found = nx.connected_components(graph)
    return [
        [members[i] for i in group] for group in sorted(map(sorted, found), key=len, reverse=True)
    ]


def cluster_tuples(
    tuples: Sequence[EntityTuple], profiler: Profiler, settings: DiscoverySettings
) -> list[Cluster]:
    """Only tuples with the same anchor features can map, so each anchor is clustered alone."""
    if not tuples:
        return []
    vectors = vectorise(tuples)
    blocks: dict[Anchor, list[int]] = defaultdict(list)
    for row, found in enumerate(tuples):
        blocks[found.anchor].append(row)
    clusters = []
    for anchor, rows in blocks.items():
        members = [tuples[row] for row in rows]
        groups = _groups(members, rows, vectors, settings)
        own = [Cluster(anchor, group, profiler.of(group)) for group in groups]
        if settings.split_senses:
            own = _senses(own, max(_SMALLEST_SENSE, _SMALLEST_SENSE_SHARE * len(rows)))
        clusters += own
    return clusters
