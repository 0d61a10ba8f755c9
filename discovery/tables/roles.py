"""Which slots of a relation are one role, and which roles deserve a column."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from itertools import combinations

from discovery.features.arguments import LOCATIVES
from discovery.features.reading import MODIFIER, OBJECT, SUBJECT, Predicate
from discovery.mappings.tuples import COMPLEMENT, PLACE_SLOT, SUBJECT_SLOT, Family, Slot, SlotMap
from discovery.mappings.unification import same
from discovery.records import Kind
from discovery.tables.facts import Fact
from discovery.tables.fillers import ColumnProfile, fillers_in

_MOST_COLUMNS = 8
_FEWEST_CELLS = 2
# The share of rows that must fill a slot. An amount is seldom given, and seldom there by chance.
_SHARE_BY_CORE = {SUBJECT: 0.15, OBJECT: 0.3}
_SHARE_BY_ATTRIBUTE = {"also": 0.07, "of": 0.2}
_SHARE_BY_FAMILY = {
    Family.ENTITY: 0.2,
    Family.MATTER: 0.15,
    Family.AGE: 0.15,
    Family.PLACE: 0.12,
    Family.POSITION: 0.12,
}
_AMOUNT_SHARE = 0.06
# A preposition in this share of rows belongs to the verb ("accused of"), whatever follows it.
_GOVERNED = 0.35
_ALIKE_NOUNS = 0.7
_COHERENT = 0.5
# "In" and "to" bring all sorts of phrases, so their nouns must be more alike.
_COHERENT_FOR_LOOSE = 0.75


class _Roles:
    def __init__(self, predicate: Predicate, facts: Sequence[Fact]) -> None:
        self._predicate = predicate
        self._facts = facts
        self._fillers = cache(partial(ColumnProfile.of, facts))
        self.filled = Counter(slot for fact in facts for slot in fact.slots)
        self._both: Counter[frozenset[Slot]] = Counter()
        self._equal: Counter[frozenset[Slot]] = Counter()
        for fact in facts:
            for (one, first), (other, second) in combinations(fact.slots.items(), 2):
                self._both[frozenset((one, other))] += 1
                self._equal[frozenset((one, other))] += same(first, second)

    def are_one(self, slot: Slot, leader: Slot) -> bool:
        pair = frozenset((slot, leader))
        if slot.is_core or (slot.attribute == "also") != (leader.attribute == "also"):
            return False
        comparable = slot.family is leader.family or (leader.is_core and slot == PLACE_SLOT)
        if comparable and self._equal[pair] >= max(_FEWEST_CELLS, 0.4 * self._both[pair]):
            return True
        if (slot, leader) == (Slot("in", Family.ENTITY), PLACE_SLOT):
            # What an earthquake is in is a place, whatever the recogniser took it for.
            return not self._predicate.verb
        if slot.family is not leader.family:
            return False
        if slot.relation == "as.of" and leader == SUBJECT_SLOT:
            # "Acme named Lee as chief" and "Lee was named chief of Acme"
            kinds = [entity.kind for entity in fillers_in(self._facts, leader)]
            return 2 * kinds.count(Kind.ORGANIZATION) >= len(kinds)
        if self._both[pair] > 0.35 * self.filled[slot] or OBJECT in (
            slot.relation,
            leader.relation,
        ):
            return False
        if slot.family is Family.MATTER and self.filled[slot] >= _FEWEST_CELLS:
            return self._fillers(slot).similarity(self._fillers(leader)) >= _ALIKE_NOUNS
        return slot.attribute == leader.attribute == "of" and "as" in (slot.owner, leader.owner)


def same_roles(predicate: Predicate, facts: Sequence[Fact]) -> SlotMap:
    """Map each slot to the commonest slot that holds the same role: "for" and "over" a crime."""
    judge = _Roles(predicate, facts)
    roles: SlotMap = {}
    for slot in sorted(
        judge.filled, key=lambda s: (not s.is_core, s != PLACE_SLOT, -judge.filled[s], s)
    ):
        leaders = (other for other, role in roles.items() if other == role)
        roles[slot] = next((leader for leader in leaders if judge.are_one(slot, leader)), slot)
    return roles


def _share_needed(slot: Slot) -> float:
    if slot.is_core:
        return _SHARE_BY_CORE[slot.relation]
    return _SHARE_BY_ATTRIBUTE.get(slot.attribute, _SHARE_BY_FAMILY.get(slot.family, _AMOUNT_SHARE))


def _deserves_column(slot: Slot, facts: Sequence[Fact], filled: int) -> bool:
    share = filled / len(facts)
    if filled < _FEWEST_CELLS or share < _share_needed(slot) or slot.relation == "poss":
        return False
    if slot.is_core or slot.family not in (Family.ENTITY, Family.MATTER):
        return True
    # Two phrases with one preposition may well be chance.
    if filled == _FEWEST_CELLS:
        return False
    if slot == COMPLEMENT:
        return len({e.value.lower() for e in fillers_in(facts, slot)}) > max(2, 0.4 * filled)
    fillers = ColumnProfile.of(facts, slot)
    if slot.family is Family.ENTITY:
        return slot.relation != MODIFIER and fillers.purity >= 0.5
    if slot.relation not in LOCATIVES and share >= _GOVERNED:
        return True
    loose = slot.relation in LOCATIVES or slot.relation == "to"
    return fillers.coherence >= (_COHERENT_FOR_LOOSE if loose else _COHERENT)


def columns_of(facts: Sequence[Fact]) -> list[Slot]:
    """The subject and object, then the other roles that enough rows fill, commonest first."""
    filled = Counter(slot for fact in facts for slot in fact.slots)
    chosen = [slot for slot, count in filled.items() if _deserves_column(slot, facts, count)]
    chosen.sort(key=lambda s: (s.relation != SUBJECT, s.relation != OBJECT, -filled[s], s))

    def has_owner(slot: Slot) -> bool:
        if slot.attribute == "also":
            return Slot(slot.owner, Family.MATTER) in chosen
        return slot.attribute == "count" or any(other.relation == slot.owner for other in chosen)

    return list(filter(has_owner, chosen))[:_MOST_COLUMNS]
