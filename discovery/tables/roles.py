"""Which slots of a relation are one role, and which roles deserve a column."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from discovery.english.lexicon import lexicon
from discovery.english.vectors import direction
from discovery.features.arguments import LOCATIVES
from discovery.features.reading import MODIFIER, OBJECT, SUBJECT, Predicate
from discovery.mappings.tuples import Family, Slot
from discovery.mappings.unification import same
from discovery.records import Kind
from discovery.tables.facts import Fact

_MOST_COLUMNS = 8
_FEWEST_CELLS = 2
# The share of rows that must fill a slot. An amount is seldom given, and seldom there by chance.
_SHARE_NEEDED = {Family.ENTITY: 0.2, Family.MATTER: 0.15, Family.PLACE: 0.12, Family.AGE: 0.15, Family.POSITION: 0.12}
_AMOUNT_SHARE = 0.06
_AFFILIATION_SHARE = 0.25
_ALIKE_NOUNS = 0.7
_COHERENT = 0.5


def _nouns(facts: Sequence[Fact], slot: Slot) -> list[str]:
    return [noun for fact in facts if slot in fact.slots for noun in fact.slots[slot].first.nouns[:1]]


def _meaning(heads: list[str]) -> np.ndarray:
    """The head of "for taking bribes" is a verb."""
    return direction(heads, [head for head in heads if head not in lexicon().nouns])


def _coherence(nouns: list[str]) -> float:
    vectors = [vector for noun in nouns if (vector := _meaning([noun])).any()]
    if len(vectors) < 2:
        return 0.0
    total = np.sum(vectors, axis=0)
    return float(max(0, (total @ total - len(vectors)) / (len(vectors) * (len(vectors) - 1))) ** 0.5)


def same_roles(predicate: Predicate, facts: Sequence[Fact]) -> dict[Slot, Slot]:
    """Map each slot to the commonest slot that holds the same role: "for" and "over" a crime."""
    filled = Counter(slot for fact in facts for slot in fact.slots)
    both: Counter[frozenset[Slot]] = Counter()
    equal: Counter[frozenset[Slot]] = Counter()
    for fact in facts:
        for (one, a), (other, b) in combinations(fact.slots.items(), 2):
            both[frozenset((one, other))] += 1
            equal[frozenset((one, other))] += same(a, b)

    def one_role(slot: Slot, other: Slot) -> bool:
        pair = frozenset((slot, other))
        if slot.is_core or slot.relation.endswith(".also") != other.relation.endswith(".also"):
            return False
        if slot.relation == other.relation == "in" and {slot.family, other.family} == {Family.ENTITY, Family.PLACE}:
            return other.family is Family.PLACE and not predicate.verb
        if slot.family is not other.family and not (other.is_core and slot.family is Family.PLACE and equal[pair] > 0.4 * both[pair]):
            return False
        if equal[pair] >= max(2, 0.4 * both[pair]):
            return True
        if slot.relation == "as.of" and other.relation == SUBJECT:
            bodies = sum(f.slots[other].kind is Kind.ORGANIZATION for f in facts if other in f.slots)
            return 2 * bodies >= filled[other]
        if both[pair] > 0.35 * filled[slot] or OBJECT in (slot.relation, other.relation):
            return False
        if slot.family is Family.MATTER and filled[slot] >= _FEWEST_CELLS:
            return float(_meaning(_nouns(facts, slot)) @ _meaning(_nouns(facts, other))) >= _ALIKE_NOUNS
        return slot.relation.endswith(".of") and other.relation.endswith(".of") and "as.of" in (slot.relation, other.relation)

    roles: dict[Slot, Slot] = {}
    for slot in sorted(filled, key=lambda s: (not s.is_core, s.family is not Family.PLACE, -filled[s], s)):
        leaders = (other for other, role in roles.items() if other == role)
        roles[slot] = next((other for other in leaders if one_role(slot, other)), slot)
    return roles


def _is_of_one_kind(facts: Sequence[Fact], slot: Slot) -> bool:
    kinds = Counter(fact.slots[slot].kind for fact in facts if slot in fact.slots)
    return slot.relation != MODIFIER and max(kinds.values()) >= 0.5 * kinds.total()


def columns_of(facts: Sequence[Fact]) -> list[Slot]:
    """The subject and object, then the other roles that enough rows fill, commonest first."""
    filled = Counter(slot for fact in facts for slot in fact.slots)

    def deserves(slot: Slot) -> bool:
        needed = _SHARE_NEEDED.get(slot.family, _AMOUNT_SHARE)
        if slot.relation.endswith(".also"):
            needed /= 2
        elif slot.relation.endswith("t.of"):
            needed = _AFFILIATION_SHARE
        if filled[slot] < max(_FEWEST_CELLS, needed * len(facts)) or slot.relation == "poss":
            return False
        if slot == Slot(OBJECT, Family.MATTER):
            return len({f.slots[slot].value.lower() for f in facts if slot in f.slots}) > max(2, 0.4 * filled[slot])
        if slot.family is Family.MATTER:
            return _coherence(_nouns(facts, slot)) >= _COHERENT + 0.25 * (slot.relation in (*LOCATIVES, "to"))
        return slot.is_core or slot.family is not Family.ENTITY or _is_of_one_kind(facts, slot)

    chosen = sorted(filter(deserves, filled), key=lambda s: (s.relation != SUBJECT, s.relation != OBJECT, -filled[s], s))
    owners = {slot.relation for slot in chosen}
    return [
        slot
        for slot in chosen
        for owner, _, attribute in [slot.relation.partition(".")]
        if (Slot(owner, Family.MATTER) in chosen if attribute == "also" else owner in owners or attribute == "count")
    ][:_MOST_COLUMNS]
