"""Entity tuples: what one event says with one predicate, gathered over its articles."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from discovery.entities.linking import EventEntity
from discovery.features.reading import OBJECT, SUBJECT, Argument, Frame, Predicate, Reading
from discovery.records import NUMERIC_KINDS, Kind

CORE = (SUBJECT, OBJECT)
_FACTS_SEARCHED = 40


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
    def is_core(self) -> bool:
        return self.relation in CORE and self.family is Family.ENTITY

    @property
    def is_own(self) -> bool:
        """Whether it tells of the event, not of a participant, and is no part of the predicate."""
        is_complement = self.relation == OBJECT and self.family is Family.MATTER
        return not is_complement and ("." not in self.relation or self.family is Family.COUNT)


@dataclass(slots=True, eq=False)
class Event:
    id: int
    readings: Mapping[int, Reading]
    entities: Mapping[int, list[EventEntity]]
    topic_words: list[str]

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
    fillers: dict[Slot, tuple[EventEntity, Argument]]

    def renamed(self, slots: Mapping[Slot, Slot]) -> Statement:
        fillers: dict[Slot, tuple[EventEntity, Argument]] = {}
        for slot, filler in self.fillers.items():
            if slot in slots:
                fillers.setdefault(slots[slot], filler)
        return Statement(self.article_id, self.reading, self.entities, self.frame, fillers)


@dataclass(slots=True, eq=False)
class EntityTuple:
    """Tuples can map to each other only if they have the same `anchor` features."""

    event: Event
    predicate: Predicate
    slots: dict[Slot, EventEntity]
    statements: list[Statement]
    anchor: tuple[object, ...]
    features: tuple[Mapping[Hashable, float], ...]
    # How near its topic is to that of its cluster, from -1 to 1.
    fit: float = 0.0


def is_amount(entity: EventEntity) -> bool:
    return entity.kind in NUMERIC_KINDS or entity.kind is Kind.SCORE


def same(first: EventEntity, second: EventEntity) -> bool:
    if first is second:
        return True
    if first.is_named and second.is_named:
        return first.key == second.key
    one, other = first.first, second.first
    if one.number is not None and other.number is not None:
        return one.number == other.number
    if first.is_named or second.is_named:
        return one.is_plural == other.is_plural and not first.nouns.isdisjoint(second.nouns)
    return one.value.lower() == other.value.lower() or (
        one.is_plural == other.is_plural and one.nouns[:1] == other.nouns[:1] != ()
    )


def may_be_same(first: EventEntity, second: EventEntity) -> bool:
    """Whether two reports could mean one participant: "a man" and "John Doe", 12 and 31 dead."""
    if same(first, second):
        return True
    if first.is_named and second.is_named:
        return False
    several = [e.first.is_plural or (e.first.number or 0) > 1 for e in (first, second)]
    if Kind.PERSON in (first.kind, second.kind) and several[0] != several[1]:
        return False
    kinds = {first.kind, second.kind} - {Kind.COUNT}
    return len(kinds) < 2 or first.is_named or second.is_named or Kind.PERSON not in kinds


def _agreement(slots: Mapping[Slot, EventEntity], statement: Statement) -> int | None:
    """How many cells confirm that a statement repeats a fact, or None if a cell rules it out."""
    agreed = 0
    for slot, (entity, _) in statement.fillers.items():
        known = slots.get(slot)
        if known is None:
            if slot.is_core and any(entity is other for s, other in slots.items() if s.is_core):
                return None
        elif same(known, entity):
            agreed += 1 + slot.is_core
        elif slot.is_core and not may_be_same(known, entity):
            return None
        elif slot.family is Family.AGE:
            return None
    return agreed


def _dates_clash(statements: list[Statement], statement: Statement) -> bool:
    first, second = statements[0].frame.date, statement.frame.date
    return bool(first and second and abs((first.day - second.day).days) > 45 and (
        first.day.year != second.day.year or first.precision == second.precision
    ))


def unify(statements: Iterable[Statement]) -> list[tuple[dict[Slot, EventEntity], list[Statement]]]:
    """Gather the statements of one event into facts. The most trusted statements come first."""
    facts: list[tuple[dict[Slot, EventEntity], list[Statement]]] = []
    for statement in statements:
        best, most = None, -1
        for fact in facts[:_FACTS_SEARCHED]:
            slots, earlier = fact
            agreed = _agreement(slots, statement)
            if agreed is None or agreed <= most or _dates_clash(earlier, statement):
                continue
            if any(s.frame is statement.frame for s in earlier[-_FACTS_SEARCHED:]):
                continue
            same_article = any(s.article_id == statement.article_id and s.frame.sentence == statement.frame.sentence for s in earlier[:_FACTS_SEARCHED])
            if agreed or not same_article:
                best, most = fact, agreed
        if best is None:
            best = ({}, [])
            facts.append(best)
        best[1].append(statement)
        for slot, (entity, _) in statement.fillers.items():
            known = best[0].get(slot)
            if known is None or (slot.is_core and entity.is_named and not known.is_named):
                best[0][slot] = entity
    return facts
