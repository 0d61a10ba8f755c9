"""Pairwise clustering (3.6.3), which groups mappings and not tuples, and merging (3.7)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from discovery.catalogue import Thresholds
from discovery.learn.mappings import Mappings, find_mappings, in_common
from discovery.tuples import EntityTuple
from discovery.vectors import Indices, Vector, unit

_GROWTH_ROUNDS = 3
_MOST_MAPPINGS_ALIGNED = 200


@dataclass(slots=True)
class Cluster:
    """`pairs` has what its mappings' corresponding entities share: the seeds of its columns."""

    centre: Vector
    rows: set[EntityTuple]
    pairs: Vector


def grow(vectors: Vector, least: float) -> Iterator[tuple[Vector, Indices]]:
    """The first free vector starts a cluster, which takes in all that are near its centre."""
    positions, is_free = np.arange(len(vectors)), np.ones(len(vectors), bool)
    while is_free.any():
        if 4 * is_free.sum() < 3 * len(is_free):
            vectors, positions, is_free = vectors[is_free], positions[is_free], is_free[is_free]
        seed = is_free.argmax()
        centre = vectors[seed]
        # The centre moves little, so all that it can reach lie within twice its radius.
        reachable = np.flatnonzero(is_free & (vectors @ centre >= 2 * least**2 - 1))
        members, near = np.array([seed]), vectors[reachable]
        for _ in range(_GROWTH_ROUNDS if len(reachable) > 1 else 0):
            members = reachable[near @ centre >= least]
            centre = unit(vectors[members].sum(0))
        is_free[members] = is_free[seed] = False
        yield centre, positions[members]


def _pairs(tuples: Sequence[EntityTuple], mappings: Mappings, members: Indices) -> Vector:
    roles = [
        (tuples[one].fillers[own].role, tuples[other].fillers[counterpart].role)
        for at in members[:_MOST_MAPPINGS_ALIGNED]
        for one, other in [mappings.ends[at]]
        for own, counterpart in enumerate(mappings.counterparts[at])
        if counterpart >= 0
    ]
    return in_common(*np.array(roles).transpose(1, 0, 2))


def _merged(clusters: list[Cluster], least: float) -> list[Cluster]:
    """Each joins the larger one with which it has most rows and features in common, if any."""
    heads: list[Cluster] = []
    centres = np.array([cluster.centre for cluster in clusters])
    holders: dict[EntityTuple, set[int]] = {}
    for cluster in sorted(clusters, key=lambda each: -len(each.rows)):
        shared = [head for row in cluster.rows for head in holders.get(row, ())]
        rows = np.bincount(np.array(shared, np.intp), minlength=len(heads)) / len(cluster.rows)
        scores = np.hypot(rows, (centres[: len(heads)] @ cluster.centre).clip(0))
        at = int(scores.argmax()) if scores.max(initial=0) >= least else len(heads)
        if at == len(heads):
            heads.append(cluster)
            centres[at] = cluster.centre
        else:
            heads[at].rows |= cluster.rows
            heads[at].pairs = np.concatenate([heads[at].pairs, cluster.pairs])
        for row in cluster.rows:
            holders.setdefault(row, set()).add(at)
    return heads


def cluster_tuples(tuples: Sequence[EntityTuple], thresholds: Thresholds) -> list[Cluster]:
    """The largest first. A tuple may be a row of several."""
    mappings = find_mappings(tuples, thresholds)
    clusters = [
        Cluster(
            centre,
            {tuples[at] for at in np.unique(mappings.ends[members])},
            _pairs(tuples, mappings, members),
        )
        for centre, members in grow(mappings.shared, thresholds.cluster)
        if len(members)
    ]
    return sorted(_merged(clusters, thresholds.merger), key=lambda each: -len(each.rows))
