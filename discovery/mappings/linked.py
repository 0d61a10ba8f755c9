"""The default tuples: the participants that hang on one predicate."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from msgspec.structs import replace

from discovery.english.lexicon import verb_of
from discovery.english.verbs import CLAIMING, REPORTING, SPEAKING, VAGUE
from discovery.entities.linking import EventEntity
from discovery.features.reading import PROMINENT, SUBJECT, Cue, Frame, Predicate
from discovery.features.usage import Usage
from discovery.mappings.slots import fillers_of
from discovery.mappings.tuples import (
    COMPLEMENT,
    OBJECT_SLOT,
    PARTNER_RELATIONS,
    Anchor,
    Bag,
    EntityTuple,
    Event,
    Family,
    Slot,
    Statement,
)
from discovery.mappings.unification import Unified, unify

_CLAUSAL = 0.3
_GENERALITY = Cue.QUOTED | Cue.HABITUAL
_PARTNER_SLOTS = [Slot(relation, Family.ENTITY) for relation in PARTNER_RELATIONS]


def _is_eventive(predicate: Predicate, frame: Frame, usage: Usage) -> bool:
    """Whether a predicate can tell of something that happened, rather than was said or held."""
    verb = predicate.verb
    # That one person accused another is itself a fact, whatever the truth of the charge.
    if verb in SPEAKING or (verb in CLAIMING and verb != "accuse"):
        return False
    if predicate.complement:
        # "Released a statement"
        return verb not in ("be", "have") and verb_of(predicate.complement) not in SPEAKING
    if verb in VAGUE:
        return False
    # To recall a car is an event; to recall that it was red is not.
    if verb in REPORTING:
        return not frame.has(Cue.CLAUSAL_OBJECT)
    return usage.clause_share(verb) < _CLAUSAL


def _is_news(fact: Unified) -> bool:
    """Leave out generalities: clauses that are only quoted or habitual, or name nothing."""
    frames = [s.frame for s in fact.statements if not s.frame.has(_GENERALITY)]
    if not frames:
        return False
    if any(entity.is_specific for slot, entity in fact.slots.items() if slot.is_own):
        return True
    return len(fact.slots) > 1 and any(frame.has(PROMINENT) for frame in frames)


def _partner(slots: dict[Slot, EventEntity]) -> Slot | None:
    if OBJECT_SLOT in slots or COMPLEMENT in slots:
        return None
    return next((slot for slot in _PARTNER_SLOTS if slot in slots and slots[slot].is_named), None)


def _features(slots: dict[Slot, EventEntity]) -> tuple[Bag, Bag]:
    """What sort of thing fills the subject, and the rest."""
    subject: dict[Hashable, float] = {"": 1.0}
    rest: dict[Hashable, float] = {"": 1.0}
    for slot, entity in slots.items():
        bag = subject if slot.relation == SUBJECT else rest
        if slot.is_core:
            bag[entity.kind] = bag[entity.is_named] = 2.0
            bag.update(dict.fromkeys(sorted(entity.nouns), 0.5))
        elif slot.attribute != "of":
            bag[slot] = 0.5
    return subject, rest


def linked_tuples(event: Event, usage: Usage) -> Iterator[EntityTuple]:
    by_predicate: dict[Predicate, list[Statement]] = defaultdict(list)
    for article_id, reading in event.readings.items():
        entities = event.entities[article_id]
        for frame in reading.frames:
            predicate = usage.predicate(frame, reading)
            if _is_eventive(predicate, frame, usage):
                settled = (
                    frame if predicate is frame.predicate else replace(frame, predicate=predicate)
                )
                by_predicate[predicate] += (
                    Statement(article_id, reading, entities, settled, fillers)
                    for fillers in fillers_of(settled, entities, usage)
                )
    for predicate, statements in by_predicate.items():
        for fact in filter(_is_news, unify(statements)):
            anchor = Anchor(predicate, _partner(fact.slots))
            yield EntityTuple(event, anchor, fact.slots, fact.statements, _features(fact.slots))
