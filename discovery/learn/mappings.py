"""Mappings between the tuples of different stories, and their scores (3.6.1, 3.6.2)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from discovery.catalogue import Thresholds, signatures
from discovery.tuples import EntityTuple
from discovery.vectors import Indices, Vector, unit

# A tuple is compared only with those that share one of its nearest landmarks.
_TUPLES_A_LANDMARK = 100
_LANDMARKS_TRIED = 3
_MOST_COMPARED = 1500
_MAPPINGS_A_TUPLE = 3
_MOST_FILLERS = 6
_SCORED_AT_ONCE = 500


@dataclass(frozen=True, slots=True)
class Mappings:
    """A row for each, the best first."""

    # The positions of its two tuples.
    ends: Indices
    # For each filler of the first tuple, its counterpart in the second, or -1.
    counterparts: Indices
    # The features that the two have in common.
    shared: Vector


def in_common(one: Vector, other: Vector) -> Vector:
    """Of each feature, as much as both have."""
    return unit(np.clip(one, np.minimum(other, 0), np.maximum(other, 0)))


def _neighbourhoods(vectors: Vector) -> Iterator[Indices]:
    landmarks = vectors[::_TUPLES_A_LANDMARK]
    tried = np.argsort(-(vectors @ landmarks.T), axis=1, kind="stable")[:, :_LANDMARKS_TRIED]
    for landmark in range(len(landmarks)):
        near = np.flatnonzero((tried == landmark).any(1))
        yield from np.split(near, range(_MOST_COMPARED, len(near), _MOST_COMPARED))


def _candidates(vectors: Vector, stories: Indices, least: float) -> Indices:
    """Pairs of positions: each tuple with its nearest few of other stories."""
    pairs = []
    for near in (each for each in _neighbourhoods(vectors) if len(each) > 1):
        cosines = vectors[near] @ vectors[near].T
        cosines[stories[near, None] == stories[near]] = -1
        kept = min(_MAPPINGS_A_TUPLE, len(near) - 1)
        best = np.argpartition(-cosines, kept, axis=1)[:, :kept]
        rows, ranks = np.nonzero(np.take_along_axis(cosines, best, 1) >= least)
        pairs.append(np.column_stack((near[rows], near[best[rows, ranks]])))
    return np.unique(np.sort(np.concatenate([np.zeros((0, 2), np.intp), *pairs]), axis=1), axis=0)


def _padded_roles(tuples: Sequence[EntityTuple]) -> Vector:
    roles = np.zeros((len(tuples), _MOST_FILLERS, len(tuples[0].context)), np.float32)
    for row, each in enumerate(tuples):
        for column, filler in enumerate(each.fillers[:_MOST_FILLERS]):
            roles[row, column] = filler.role * filler.is_firm
    return roles


def _aligned(
    ones: Sequence[EntityTuple], others: Sequence[EntityTuple], least: float
) -> tuple[Indices, Vector]:
    """Fillers correspond if each is the other's likest. The score is ln Sim(G) + Σ ln Sim(L)."""
    cosines = _padded_roles(ones) @ _padded_roles(others).transpose(0, 2, 1)
    likest, likeness = cosines.argmax(2), cosines.max(2)
    is_mutual = np.take_along_axis(cosines.argmax(1), likest, 1) == np.arange(_MOST_FILLERS)
    is_pair = is_mutual & (likeness >= least)
    contexts = np.array([a.context @ b.context for a, b in zip(ones, others, strict=True)])
    with np.errstate(divide="ignore"):
        scores = np.log(contexts.clip(0)) + np.log(np.where(is_pair, likeness, 1)).sum(1)
    return np.where(is_pair, likest, -1), scores


def find_mappings(tuples: Sequence[EntityTuple], thresholds: Thresholds) -> Mappings:
    """Two entities must correspond, if both tuples have two. The more that do, the better."""
    vectors = signatures(tuples)
    ends = _candidates(vectors, np.array([each.story.id for each in tuples]), thresholds.mapping)
    counterparts = np.zeros((len(ends), _MOST_FILLERS), np.intp)
    scores = np.zeros(len(ends))
    for start in range(0, len(ends), _SCORED_AT_ONCE):
        part = slice(start, start + _SCORED_AT_ONCE)
        ones, others = ([tuples[at] for at in side] for side in ends[part].T)
        counterparts[part], scores[part] = _aligned(ones, others, thresholds.pair)
    pairs = (counterparts >= 0).sum(1)
    sizes = np.array([sum(filler.is_firm for filler in each.fillers) for each in tuples])
    is_parallel = (pairs >= np.minimum(2, sizes[ends].min(1, initial=2))) & np.isfinite(scores)
    order = np.flatnonzero(is_parallel)[np.lexsort((-scores[is_parallel], -pairs[is_parallel]))]
    ends = ends[order]
    return Mappings(ends, counterparts[order], in_common(*vectors[ends.T]))
