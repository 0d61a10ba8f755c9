"""Entity tuples: what one event says with one predicate, gathered over its articles."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np

from discovery.entities.linking import EventEntity
from discovery.features.reading import OBJECT, SUBJECT, Argument, Frame, Predicate, Reading

CORE = (SUBJECT, OBJECT)
# These may bring the second participant: "a lawsuit against Acme" is "to sue Acme".
PARTNER_RELATIONS = ("against", "over", "to", "with")


class Family(StrEnum):
    """Kinds that may share a column. Names are one family, as their types are often mistaken."""

    ENTITY = "entity"
    PLACE = "place"
    MATTER = "matter"
    POSITION = "position"
    SCORE = "score"
    MONEY = "money"
    COUNT = "count"
    DURATION = "duration"
    AGE = "age"
    PERCENT = "percent"
    MEASURE = "measure"


class Slot(NamedTuple):
    relation: str
    family: Family

    @property
    def owner(self) -> str:
        """The "object" of the relation "object.age"."""
        return self.relation.partition(".")[0]

    @property
    def attribute(self) -> str:
        return self.relation.partition(".")[2]

    @property
    def is_core(self) -> bool:
        return self.relation in CORE and self.family is Family.ENTITY

    @property
    def is_own(self) -> bool:
        """Whether it tells of the event, not of a participant, and is no part of the predicate."""
        return self != COMPLEMENT and self.attribute in ("", "count")


# Local features with their counts.
Bag = Mapping[Any, float]
SlotMap = dict[Slot, Slot]
Fillers = dict[Slot, tuple[EventEntity, Argument]]
SUBJECT_SLOT = Slot(SUBJECT, Family.ENTITY)
OBJECT_SLOT = Slot(OBJECT, Family.ENTITY)
COMPLEMENT = Slot(OBJECT, Family.MATTER)
PLACE_SLOT = Slot("in", Family.PLACE)
# A slot that this share of a relation's tuples fill is one of its usual participants.
USUALLY = 0.6


@dataclass(slots=True, eq=False)
class Event:
    id: int
    readings: Mapping[int, Reading]
    entities: Mapping[int, list[EventEntity]]
    topic_words: list[str]
    topic: np.ndarray

    @property
    def rank(self) -> tuple[float, tuple[str, ...]]:
        """An order that does not depend on which articles came in first."""
        return next(iter(self.readings.values())).rank

    def named_entities(self) -> list[EventEntity]:
        everyone = (entity for entities in self.entities.values() for entity in entities)
        return list(dict.fromkeys(entity for entity in everyone if entity.is_named))


@dataclass(slots=True, eq=False)
class Statement:
    """One sentence's version of a fact."""

    article_id: int
    reading: Reading
    entities: list[EventEntity]
    frame: Frame
    fillers: Fillers

    def renamed(self, slots: Mapping[Slot, Slot]) -> Statement:
        fillers: Fillers = {}
        for slot, filler in self.fillers.items():
            if slot in slots:
                fillers.setdefault(slots[slot], filler)
        return Statement(self.article_id, self.reading, self.entities, self.frame, fillers)


class Anchor(NamedTuple):
    """The local features that two tuples must share to be mapped to each other."""

    predicate: Predicate
    # The slot that stands in for an object: "lose to Leeds" is not "lose a match".
    partner: Slot | None = None
    # The slots of a pair of entities that need not hang on one predicate.
    pair: tuple[Slot, ...] = ()


@dataclass(slots=True, eq=False)
class EntityTuple:
    event: Event
    anchor: Anchor
    slots: dict[Slot, EventEntity]
    statements: list[Statement]
    features: tuple[Bag, Bag]
    # How near its topic is to that of its cluster, from -1 to 1.
    fit: float = 0.0
