"""Pairwise clustering (3.6.3): mappings that share their features form one relation."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import networkx as nx
import numpy as np

from discovery.features.reading import Predicate
from discovery.mappings.features import vectorise
from discovery.mappings.profiles import Profile, Profiler
from discovery.mappings.scoring import Mappings, best_mappings
from discovery.mappings.tuples import EntityTuple
from discovery.settings import DiscoverySettings

# A sense needs this many tuples, and this share of its predicate's, to stand apart.
_SMALLEST_SENSE = 12
_SMALLEST_SENSE_SHARE = 0.04
_SAME_SENSE = 0.42


@dataclass(slots=True, eq=False)
class Cluster:
    predicate: Predicate
    tuples: list[EntityTuple]
    profile: Profile


def _communities(mappings: Mappings, count: int) -> list[list[int]]:
    graph = nx.empty_graph(count)
    ends = mappings.sources.tolist(), mappings.targets.tolist()
    graph.add_weighted_edges_from(zip(*ends, np.exp(mappings.scores).tolist(), strict=True))
    found = nx.community.louvain_communities(graph, seed=0, threshold=1e-3)
    return sorted(map(sorted, found), key=len, reverse=True)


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
    return pair[0].profile.topic_similarity(pair[1].profile)


def cluster_tuples(tuples: Sequence[EntityTuple], settings: DiscoverySettings) -> list[Cluster]:
    """Only tuples with the same anchor features can map, so each anchor is clustered alone."""
    if not tuples:
        return []
    vectors = vectorise(tuples)
    profiler = Profiler(list(dict.fromkeys(t.event for t in tuples)))
    blocks: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for row, found in enumerate(tuples):
        blocks[found.anchor].append(row)
    clusters = []
    for rows in blocks.values():
        members = [tuples[row] for row in rows]
        groups = [members]
        smallest = max(_SMALLEST_SENSE, _SMALLEST_SENSE_SHARE * len(rows))
        if len(rows) >= 2 * smallest:
            mappings = best_mappings(vectors.parts(rows), vectors.event_of[rows], (0.01, 2, 0.3))
            groups = [[members[i] for i in group] for group in _communities(mappings, len(rows))]
        found = [Cluster(members[0].predicate, group, profiler.of(group)) for group in groups]
        for cluster in _senses(found, smallest):
            profiler.note_fit(cluster.tuples, cluster.profile)
            clusters.append(cluster)
    return clusters
