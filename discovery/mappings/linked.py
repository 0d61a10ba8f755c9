"""The default tuples: the participants that hang on one predicate."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import islice, product

from discovery.english.lexicon import verb_of
from discovery.english.verbs import CLAIMING, REPORTING, VAGUE
from discovery.entities.linking import EventEntity
from discovery.features.arguments import LOCATIVES
from discovery.features.reading import ANNOUNCER, EXTENT, MODIFIER, OBJECT, SUBJECT, THEME, Argument, Cue, Frame, Predicate
from discovery.features.usage import Usage
from discovery.mappings.features import Bag
from discovery.mappings.tuples import COMPLEMENT, CORE, OBJECT_SLOT, PARTNER_RELATIONS, EntityTuple, Event, Family, Slot, Statement
from discovery.mappings.unification import unify
from discovery.records import NUMERIC_KINDS, Kind

_MOST_CONJUNCTS = 8
_DIRECTIONS = ("from", "to", "by")
_AMOUNTS = NUMERIC_KINDS | {Kind.SCORE}
_CLAUSAL = 0.3


def slot_of(relation: str, entity: EventEntity, predicate: Predicate) -> Slot | None:
    """The slot for a filler. Amounts and places get one slot, whichever preposition brings them."""
    kind = entity.kind
    if relation.endswith(".count"):
        return Slot(relation, Family.COUNT)
    if relation in CORE:
        if relation == OBJECT and predicate.verb and predicate.complement in entity.nouns and kind is Kind.ACT:
            return Slot(relation, Family.COUNT if entity.first.number else Family.MATTER)
        return Slot(relation, Family.ENTITY) if kind is Kind.COUNT or kind not in _AMOUNTS else None
    if kind is Kind.AGE:
        return Slot(relation if "." in relation else f"{SUBJECT}.age", Family.AGE)
    if kind is Kind.DURATION:
        return Slot(EXTENT, Family.DURATION) if relation in (EXTENT, MODIFIER, "to", "for", "of") else None
    if kind in (Kind.MONEY, Kind.PERCENT, Kind.MEASURE, Kind.SCORE, Kind.COUNT):
        directed = relation in _DIRECTIONS and kind is not Kind.SCORE
        return Slot(relation if directed else EXTENT, Family(kind.value))
    if kind is Kind.POSITION:
        return Slot(relation, Family.POSITION)
    if kind is Kind.PLACE and (relation in LOCATIVES or (relation == MODIFIER and entity.value in entity.first.aliases)):
        return Slot("in", Family.PLACE) if entity.is_named or entity.value[0].isupper() else None
    if relation in ("in", "near") and entity.is_named and " " not in entity.value and not entity.value.isupper() and (kind is Kind.PERSON or not predicate.verb):
        return Slot("in", Family.PLACE)
    if kind is Kind.ACT or (kind is Kind.THING and not entity.is_named):
        return Slot(relation, Family.MATTER)
    return Slot(relation, Family.ENTITY) if entity.is_named or kind is not Kind.PLACE else None


def is_eventive(predicate: Predicate, usage: Usage) -> bool:
    """Whether a predicate can tell of something that happened, rather than was said, felt or held."""
    verb = predicate.verb
    if not verb:
        return True
    if predicate.complement:
        return verb not in ("be", "have", "say", "tell") and verb not in CLAIMING
    if verb in VAGUE or verb in REPORTING or (verb in CLAIMING and verb != "accuse"):
        return False
    return usage.clause_share(verb) < _CLAUSAL


def _verb(predicate: Predicate) -> str:
    return predicate.verb or verb_of(predicate.complement) or ""


def _are_partners(frame: Frame, usage: Usage) -> bool:
    relations = [argument.relation for argument in frame.arguments]
    alone = OBJECT not in relations and "with" not in relations
    return alone and relations.count(SUBJECT) == 2 and usage.is_mutual(frame.predicate.verb)


def statements(event: Event, article_id: int, frame: Frame, usage: Usage) -> Iterator[Statement]:
    """One statement for each combination of coordinated subjects and objects."""
    theme = OBJECT if usage.object_share(_verb(frame.predicate)) >= 0.5 else SUBJECT
    if any(argument.relation == theme for argument in frame.arguments):
        theme = SUBJECT if theme == OBJECT else OBJECT
    entities = event.entities[article_id]
    others: dict[Slot, tuple[EventEntity, Argument]] = {}
    cores: dict[str, list[dict[Slot, tuple[EventEntity, Argument]]]] = {}
    holder = others
    for argument in frame.arguments:
        relation, entity = argument.relation.replace(THEME, theme), entities[argument.participant]
        if relation == ANNOUNCER:
            relation = SUBJECT if theme == OBJECT else f"{SUBJECT}.of"
        elif relation == SUBJECT and len(cores.get(SUBJECT, ())) == 1 and _are_partners(frame, usage):
            relation = "with"
        slot = slot_of(relation, entity, frame.predicate)
        if slot is None:
            continue
        listed = slot.is_core or (relation in PARTNER_RELATIONS and slot.family is Family.ENTITY)
        if listed:
            # The attributes that follow belong to this conjunct alone.
            holder = {}
            cores.setdefault(relation, []).append(holder)
        owned = listed or argument.relation.startswith((f"{SUBJECT}.", f"{OBJECT}.", f"{THEME}."))
        if slot.family is Family.MATTER and slot in others and argument.relation not in CORE:
            # "Charged with fraud and forgery" is one fact with a second matter.
            slot = Slot(f"{relation}.also", Family.MATTER)
        (holder if owned else others).setdefault(slot, (entity, argument))
    for parts in islice(product(*cores.values()), _MOST_CONJUNCTS):
        fillers = {slot: filler for part in (*parts, others) for slot, filler in part.items()}
        if fillers:
            yield Statement(article_id, event.readings[article_id], entities, frame, fillers)


def _features(slots: dict[Slot, EventEntity]) -> tuple[Bag, Bag]:
    """What sort of thing fills the subject, and the rest."""
    bags: tuple[dict[Hashable, float], ...] = ({"": 1.0}, {"": 1.0})
    for slot, entity in slots.items():
        bag = bags[slot.relation != SUBJECT]
        if slot.is_core:
            bag[entity.kind] = 2.0
            bag[entity.is_named] = 2.0
            bag.update(dict.fromkeys(sorted(entity.nouns), 0.5))
        elif slot.family is not Family.ENTITY or "." not in slot.relation:
            bag[slot] = 0.5
    return bags[0], bags[1]


def _partner(slots: dict[Slot, EventEntity]) -> Slot | None:
    """The slot that stands in for an object: "lose to Leeds" is not "lose a match"."""
    if OBJECT_SLOT in slots or COMPLEMENT in slots:
        return None
    options = (Slot(relation, Family.ENTITY) for relation in PARTNER_RELATIONS)
    return next((slot for slot in options if slot in slots and slots[slot].is_named), None)


def _is_news(slots: dict[Slot, EventEntity], found: list[Statement]) -> bool:
    """Leave out generalities: clauses that are only quoted or habitual, or name nothing."""
    cues = [s.frame.cues for s in found if not s.frame.cues & (Cue.QUOTED | Cue.HABITUAL).value]
    specific = any(entity.is_specific for slot, entity in slots.items() if slot.is_own)
    prominent = any(cue & (Cue.HEADLINE | Cue.FIRST_SENTENCE).value for cue in cues)
    return bool(cues) and (specific or (prominent and len(slots) > 1))


def linked_tuples(event: Event, usage: Usage) -> Iterator[EntityTuple]:
    by_predicate: dict[Predicate, list[Statement]] = defaultdict(list)
    for article_id, reading in event.readings.items():
        for frame in reading.frames:
            if is_eventive(frame.predicate, usage):
                by_predicate[frame.predicate] += statements(event, article_id, frame, usage)
    for predicate, found in by_predicate.items():
        for fact in unify(found):
            if _is_news(fact.slots, fact.statements):
                anchor, features = (predicate, _partner(fact.slots)), _features(fact.slots)
                yield EntityTuple(event, predicate, fact.slots, fact.statements, anchor, features)
