"""The facts and roles of a relation that are worth a row and a column."""

from collections import Counter
from collections.abc import Iterator, Mapping

from discovery.features.reading import Cue
from discovery.mappings.merging import Relation
from discovery.mappings.tuples import PLACE_SLOT, USUALLY, Event, Slot, Statement
from discovery.records import Status
from discovery.tables import roles
from discovery.tables.confidence import Assessor
from discovery.tables.facts import Fact, fold_follow_ups, gather_facts

_OFTEN_PLACED = 0.33
_PROMINENT = (Cue.HEADLINE | Cue.FIRST_SENTENCE).value
_KEPT_CONFIDENCE = 0.2
ASSERTED = (Status.HAPPENED, Status.PLANNED)


def _statements(relation: Relation, roles: Mapping[Slot, Slot] | None = None) -> Iterator[tuple[Event, Statement, float]]:
    for wording in relation.wordings:
        slots = wording.slots
        if roles is not None:
            slots = {own: roles[slot] for own, slot in slots.items() if slot in roles}
        for found in wording.tuples:
            for statement in found.statements:
                yield found.event, statement.renamed(slots), found.fit


def _is_prominent(fact: Fact) -> bool:
    return any(statement.frame.cues & _PROMINENT for statement in fact.statements)


def _is_plainly_stated(fact: Fact) -> bool:
    cues = fact.statements[0].frame.cues
    return fact.status in ASSERTED and (_is_prominent(fact) or not cues & Cue.SUBORDINATE.value)


def _tells_enough(fact: Fact) -> bool:
    """A row needs a name or a number, or else two cells and a place at the top of its article."""
    cells = [entity for slot, entity in fact.slots.items() if slot.is_own]
    if any(entity.is_specific for entity in cells):
        return len(cells) > 1 or not fact.gaps or _is_prominent(fact)
    return _is_prominent(fact) and len(cells) > 1 and not fact.gaps


def select(relation: Relation, min_rows: int) -> tuple[list[Fact], list[Slot]]:
    """The facts, with their confidence set, and the slots that become columns."""
    predicate = relation.head.predicate
    same_roles = roles.same_roles(predicate, gather_facts(_statements(relation)))
    plain = list(filter(_is_plainly_stated, gather_facts(_statements(relation, same_roles))))
    if len(plain) < min_rows:
        return [], []
    slots = roles.columns_of(plain)
    filled = Counter(slot for fact in plain for slot in fact.slots)
    usual = {slot for slot in slots if slot.is_core and filled[slot] >= USUALLY * len(plain)}
    kept = {slot: role for slot, role in same_roles.items() if role in slots}
    facts = fold_follow_ups(gather_facts(_statements(relation, kept)))
    for fact in facts:
        fact.gaps = len(usual - fact.slots.keys())
    if not facts:
        return [], []
    assessor = Assessor(predicate, facts)
    facts = list(filter(_tells_enough, facts))
    for fact in facts:
        if PLACE_SLOT in slots and filled[PLACE_SLOT] >= _OFTEN_PLACED * len(plain):
            fact.add_setting(PLACE_SLOT)
        fact.signals = assessor.signals(fact)
        fact.confidence = assessor.confidence(fact)
    facts = [fact for fact in facts if fact.confidence >= _KEPT_CONFIDENCE]
    return facts, [slot for slot in slots if any(slot in fact.slots for fact in facts)]
