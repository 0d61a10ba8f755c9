"""What has been learnt: the tables, their columns, and what places a tuple in them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct

from discovery.records import Column, Table
from discovery.stories import Story
from discovery.tuples import EntityTuple, Filler, reported_tuples
from discovery.vectors import Indices, Vector, nearest, unpacked
from discovery.weighted_tuples import inverse_cluster_frequency, weighted_tuples

TupleSort = Literal["linked", "weighted"]


class Thresholds(NamedTuple):
    """Cosines, which depend on the sort of features."""

    # Two tuples are candidates for a mapping.
    mapping: float
    # Two entities correspond, in a mapping.
    pair: float
    # A mapping joins a cluster.
    cluster: float
    # A tuple lies in a table.
    table: float
    # An entity lies in a column.
    column: float
    # √(RowScore² + FeatScore²), from which two clusters are one (3.7).
    merger: float


THRESHOLDS: dict[TupleSort, Thresholds] = {
    "linked": Thresholds(0.8, 0.75, 0.9, 0.85, 0.75, 0.85),
    "weighted": Thresholds(0.1, 0.05, 0.3, 0.3, 0.1, 0.7),
}


class Role(Struct, frozen=True, kw_only=True):
    """Its first filler goes to the first of `columns`, and any others to the rest."""

    centre: bytes
    columns: tuple[Column, ...]
    # Most rows have it, so it is part of what the table means.
    is_usual: bool
    # Its fillers mostly come together, as the two sides of a meeting do, and so share a row.
    is_joint: bool
    # The unit in which a column of durations counts.
    period: str | None = None
    # A name in it hardly ever has a second happening: one dies once, but wins again and again.
    is_unrepeated: bool = False


class Relation(Struct, frozen=True, kw_only=True, dict=True):
    """A kind of event. `table` has no rows. It held so many `stories` when last laid out."""

    table: Table
    centre: bytes
    roles: tuple[Role, ...]
    stories: int

    @cached_property
    def role_centres(self) -> Vector:
        return unpacked([role.centre for role in self.roles])

    def roles_of(self, fillers: Sequence[Filler]) -> tuple[Indices, Vector]:
        """Each filler's nearest role, and the cosine with it."""
        return nearest(np.stack([each.role for each in fillers]), self.role_centres)


class Catalogue(Struct, frozen=True, kw_only=True, dict=True):
    """`relations` has the oldest first. Only the thesis's features need `weights`."""

    sort: TupleSort = "linked"
    relations: tuple[Relation, ...] = ()
    weights: tuple[float, ...] = ()

    @property
    def thresholds(self) -> Thresholds:
        return THRESHOLDS[self.sort]

    @cached_property
    def by_key(self) -> dict[int, Relation]:
        return {relation.table.key: relation for relation in self.relations}

    @cached_property
    def centres(self) -> Vector:
        centres = [relation.centre for relation in self.relations]
        return unpacked(centres) if centres else np.zeros((0, 0), np.float32)

    def weighted_by(self, stories: Sequence[Story]) -> "Catalogue":
        """The thesis's features take their weights from the news, until a table rests on them."""
        if self.sort == "linked" or self.relations:
            return self
        return Catalogue(sort=self.sort, weights=tuple(inverse_cluster_frequency(stories)))

    def tuples(self, stories: Sequence[Story]) -> list[EntityTuple]:
        if self.sort == "linked":
            return [each for story in stories for each in reported_tuples(story)]
        weights = np.array(self.weights, np.float32)
        return [each for story in stories for each in weighted_tuples(story, weights)]


def signatures(tuples: Sequence[EntityTuple]) -> Vector:
    return np.array([each.signature for each in tuples], np.float32)
