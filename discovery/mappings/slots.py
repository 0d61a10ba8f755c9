"""From a frame's arguments to the slots that they fill."""

from collections.abc import Iterator
from itertools import islice, product

from discovery.english.lexicon import verb_of
from discovery.entities.linking import EventEntity
from discovery.features.arguments import LOCATIVES
from discovery.features.reading import (
    ANNOUNCER,
    EXTENT,
    MODIFIER,
    OBJECT,
    SUBJECT,
    THEME,
    Frame,
    Predicate,
)
from discovery.features.usage import Usage
from discovery.mappings.tuples import CORE, PARTNER_RELATIONS, PLACE_SLOT, Family, Fillers, Slot
from discovery.records import NUMERIC_KINDS, Kind

_MOST_CONJUNCTS = 24
_AMOUNTS = NUMERIC_KINDS | {Kind.SCORE}
_DIRECTIONS = ("from", "to", "by")
_BEFORE_A_TERM = (EXTENT, MODIFIER, "to", "for", "of")


def _core_slot(relation: str, entity: EventEntity, predicate: Predicate) -> Slot | None:
    is_complement = predicate.verb and not entity.is_named and predicate.complement in entity.nouns
    if relation == OBJECT and is_complement:
        return Slot(OBJECT, Family.COUNT if entity.first.number else Family.MATTER)
    is_participant = entity.kind is Kind.COUNT or entity.kind not in _AMOUNTS
    return Slot(relation, Family.ENTITY) if is_participant else None


def _amount_slot(relation: str, kind: Kind) -> Slot | None:
    """An amount has one slot whichever preposition brings it, except in "from 5 to 8"."""
    if kind is Kind.AGE:
        return Slot(relation if "." in relation else f"{SUBJECT}.age", Family.AGE)
    if kind is Kind.DURATION:
        return Slot(EXTENT, Family.DURATION) if relation in _BEFORE_A_TERM else None
    directed = relation in _DIRECTIONS and kind is not Kind.SCORE
    return Slot(relation if directed else EXTENT, Family(kind.value))


def _is_place(relation: str, entity: EventEntity, predicate: Predicate) -> bool:
    if entity.kind is Kind.PLACE:
        # "The Palu quake" is in Palu, but "the Israeli strike" need not be in Israel.
        return relation in LOCATIVES or (
            relation == MODIFIER and entity.value in entity.first.aliases
        )
    lone_name = entity.is_named and " " not in entity.value and not entity.value.isupper()
    return (
        relation in ("in", "near")
        and lone_name
        and (entity.kind is Kind.PERSON or not predicate.verb)
    )


def _slot(relation: str, entity: EventEntity, predicate: Predicate) -> Slot | None:
    kind = entity.kind
    if relation.endswith(".count"):
        return Slot(relation, Family.COUNT)
    if relation in CORE:
        return _core_slot(relation, entity, predicate)
    if kind in _AMOUNTS:
        return _amount_slot(relation, kind)
    if kind is Kind.POSITION:
        return Slot(relation, Family.POSITION)
    if _is_place(relation, entity, predicate):
        return PLACE_SLOT if entity.value[0].isupper() else None
    if kind is Kind.ACT or (kind is Kind.THING and not entity.is_named):
        return Slot(relation, Family.MATTER)
    return Slot(relation, Family.ENTITY) if entity.is_named or kind is not Kind.PLACE else None


def _relations(frame: Frame, usage: Usage) -> list[str]:
    """Settle the relations that only the verb's use in the corpus can."""
    given = [argument.relation for argument in frame.arguments]
    verb = frame.predicate.verb or verb_of(frame.predicate.complement) or ""
    theme, other = (OBJECT, SUBJECT) if usage.takes_object(verb) else (SUBJECT, OBJECT)
    theme = other if theme in given else theme
    announcer = SUBJECT if theme == OBJECT else f"{SUBJECT}.of"
    settled = [r.replace(THEME, theme) if r != ANNOUNCER else announcer for r in given]
    alone = OBJECT not in settled and "with" not in settled
    if alone and given.count(SUBJECT) == 2 and usage.is_mutual(verb):
        settled[given.index(SUBJECT, given.index(SUBJECT) + 1)] = "with"
    return settled


def fillers_of(frame: Frame, entities: list[EventEntity], usage: Usage) -> Iterator[Fillers]:
    """One set of fillers for each combination of coordinated participants."""
    shared: Fillers = {}
    conjuncts: dict[str, list[Fillers]] = {}
    holder = shared
    for argument, relation in zip(frame.arguments, _relations(frame, usage), strict=True):
        entity = entities[argument.participant]
        slot = _slot(relation, entity, frame.predicate)
        if slot is None:
            continue
        if slot.is_core or (relation in PARTNER_RELATIONS and slot.family is Family.ENTITY):
            holder = {slot: (entity, argument)}
            conjuncts.setdefault(relation, []).append(holder)
        elif argument.relation.startswith((f"{SUBJECT}.", f"{OBJECT}.", f"{THEME}.")):
            # An attribute follows the conjunct that it belongs to.
            holder.setdefault(slot, (entity, argument))
        elif slot.family is Family.MATTER and slot in shared and relation not in CORE:
            # "Charged with fraud and forgery" is one fact with a second matter.
            shared.setdefault(Slot(f"{relation}.also", Family.MATTER), (entity, argument))
        else:
            shared.setdefault(slot, (entity, argument))
    for parts in islice(product(*conjuncts.values()), _MOST_CONJUNCTS):
        if fillers := {slot: filler for part in (*parts, shared) for slot, filler in part.items()}:
            yield fillers
