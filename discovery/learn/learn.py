"""Stories and what was known before give the catalogue."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from discovery.catalogue import Catalogue, Relation, Thresholds, signatures
from discovery.learn.clustering import Cluster, cluster_tuples
from discovery.learn.columns import learn_roles
from discovery.learn.naming import Namer, description
from discovery.learn.topics import keywords, with_topics
from discovery.records import Table
from discovery.tuples import EntityTuple
from discovery.vectors import Vector, nearest, packed, unit

# Tuples that are clustered together. Further samples are drawn from those that are left over.
_SAMPLE = 6000
_MOST_SAMPLES = 12
_CENTRING_ROUNDS = 4
_NO_SEEDS = np.zeros((0, 0), np.float32)

# A table that was laid out from so many stories keeps its centre and its roles for good.
_MATURE = 150


def is_young(relation: Relation) -> bool:
    return relation.stories < _MATURE


def is_due(relation: Relation, stories: int) -> bool:
    """A few stories show a table only roughly, so it is laid out again whenever it has doubled."""
    return stories >= 2 * relation.stories


@dataclass(frozen=True)
class Learner:
    namer: Namer
    # A kind of event gets a table once so many stories report it.
    min_rows: int

    def learn(self, tuples: Sequence[EntityTuple], known: Catalogue, whole: Set[int]) -> Catalogue:
        """Add the tables and columns that recur in these tuples. None is ever taken away.

        The known tables whose keys are in `whole` have all their tuples here, and are revised.
        """
        firm = sorted((each for each in tuples if each.is_firm), key=lambda t: t.story.rank[1])
        if not firm:
            return known
        thresholds, vectors = known.thresholds, signatures(firm)
        centres = list(known.centres)
        for at in (at for at, each in enumerate(known.relations) if each.table.key in whole):
            moved = _centred(centres[at], vectors, thresholds)
            # It must not become another's twin.
            if (np.delete(centres, at, 0) @ moved < thresholds.table).all():
                centres[at] = moved
        clusters = list(self._clusters(firm, vectors, centres, thresholds))
        everywhere = [*centres, *(cluster.centre for cluster in clusters)]
        members = _members(firm, vectors, everywhere, thresholds)
        held = _members(tuples, signatures(tuples), everywhere, thresholds)
        earlier = [
            self._laid_out(relation, centres[at], members[at], _stories(held[at]), thresholds)
            if relation.table.key in whole and members[at]
            else self._extended(relation, members[at], thresholds)
            for at, relation in enumerate(known.relations)
        ]
        new: list[Relation] = []
        for at, cluster in enumerate(clusters, len(centres)):
            if _stories(own := members[at]) >= self.min_rows:
                blank = _blank(len(earlier) + len(new) + 1, self.namer.table(own))
                centre, size = cluster.centre, _stories(held[at])
                relation = self._laid_out(blank, centre, own, size, thresholds, cluster.pairs)
                new += [relation] if relation.roles else []
        return replace(known, relations=(*earlier, *with_topics(new, earlier)))

    def _clusters(
        self,
        tuples: Sequence[EntityTuple],
        vectors: Vector,
        known: Sequence[Vector],
        thresholds: Thresholds,
    ) -> Iterator[Cluster]:
        """Those that recur, and that are too far from every table to be its twin."""
        centres, stories = list(known), np.array([each.story.id for each in tuples])
        left = np.flatnonzero(nearest(vectors, np.array(centres))[1] < thresholds.table)
        for _ in range(_MOST_SAMPLES):
            if len(left) < self.min_rows:
                return
            is_last, before = len(left) <= _SAMPLE, len(centres)
            for cluster in cluster_tuples([tuples[at] for at in left[:_SAMPLE]], thresholds):
                own = vectors[left]
                cluster.centre = _centred(cluster.centre, own, thresholds)
                is_near = own @ cluster.centre >= thresholds.cluster
                is_twin = any(cluster.centre @ other >= thresholds.table for other in centres)
                if not is_twin and len(set(stories[left[is_near]])) >= self.min_rows:
                    centres.append(cluster.centre)
                    left = left[own @ cluster.centre < thresholds.table]
                    yield cluster
            if len(centres) == before:
                if is_last:
                    return
                left = np.roll(left, -_SAMPLE)

    def _laid_out(
        self,
        relation: Relation,
        centre: Vector,
        tuples: Sequence[EntityTuple],
        stories: int,
        thresholds: Thresholds,
        seeds: Vector = _NO_SEEDS,
    ) -> Relation:
        roles = learn_roles(tuples, relation.roles, seeds, self.namer, thresholds, is_whole=True)
        words = keywords(dict.fromkeys(each.story for each in tuples))
        table = replace(relation.table, keywords=words)
        return _listed(Relation(table=table, centre=packed(centre), roles=roles, stories=stories))

    def _extended(
        self, relation: Relation, tuples: Sequence[EntityTuple], thresholds: Thresholds
    ) -> Relation:
        if not tuples:
            return relation
        known = relation.roles
        roles = learn_roles(tuples, known, _NO_SEEDS, self.namer, thresholds, is_whole=False)
        return relation if roles == known else _listed(replace(relation, roles=roles))


def _stories(tuples: Sequence[EntityTuple]) -> int:
    return len({each.story for each in tuples})


def _centred(centre: Vector, vectors: Vector, thresholds: Thresholds) -> Vector:
    """The densest place nearby, which hardly depends on where the search for it began."""
    near = vectors[vectors @ centre >= 2 * thresholds.cluster**2 - 1]
    for _ in range(_CENTRING_ROUNDS):
        if len(own := near[near @ centre >= thresholds.cluster]):
            centre = unit(own.sum(0))
    return centre


def _members(
    tuples: Sequence[EntityTuple],
    vectors: Vector,
    centres: Sequence[Vector],
    thresholds: Thresholds,
) -> dict[int, list[EntityTuple]]:
    members = defaultdict(list)
    for each, at, cosine in zip(tuples, *nearest(vectors, np.array(centres)), strict=True):
        if cosine >= thresholds.table:
            members[int(at)].append(each)
    return members


def _blank(key: int, name: str) -> Relation:
    table = Table(key=key, name=name, description="", topic="", keywords=(), columns=(), rows=())
    return Relation(table=table, centre=b"", roles=(), stories=0)


def _listed(relation: Relation) -> Relation:
    """With its roles' columns in its table."""
    if not (roles := relation.roles):
        return relation
    main = [role.columns[0] for at, role in enumerate(roles) if role.is_usual or at < 3]
    table = replace(
        relation.table,
        columns=tuple(column for role in roles for column in role.columns),
        description=description(relation.table.name, main),
    )
    return replace(relation, table=table)
