"""Which statements of one event tell the same fact."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from discovery.entities.gender import FEMALE, MALE
from discovery.entities.linking import EventEntity
from discovery.features.reading import Cue
from discovery.mappings.tuples import Family, Slot, Statement
from discovery.records import Kind, Status
from discovery.sameness import are_apart, is_several

# Bounds the work in an event with thousands of articles.
_SEARCHED = 40


def same(first: EventEntity, second: EventEntity) -> bool:
    if first is second:
        return True
    one, other = first.first, second.first
    if one.is_named and other.is_named:
        return first.key == second.key
    if one.number is not None and other.number is not None:
        return one.number == other.number
    if one.is_plural != other.is_plural:
        return False
    if one.is_named or other.is_named:
        return not first.nouns.isdisjoint(second.nouns)
    return one.value.lower() == other.value.lower() or one.nouns[:1] == other.nouns[:1] != ()


def _genders(entity: EventEntity) -> set[frozenset[str]]:
    nouns = entity.nouns
    told = {words for words in (MALE, FEMALE) if not words.isdisjoint(nouns)}
    return told if len(told) == 1 else set()


def may_be_same(first: EventEntity, second: EventEntity) -> bool:
    """Whether two reports could mean one participant: "a man" and "John Doe", 12 and 31 dead."""
    if same(first, second):
        return True
    if first.is_named and second.is_named:
        return False
    kinds = {Kind.PERSON if e.kind is Kind.COUNT else e.kind for e in (first, second)}
    several = [is_several(e.first.number, e.first.is_plural) for e in (first, second)]
    if kinds == {Kind.PERSON}:
        return several[0] == several[1] and _genders(first) | _genders(second) != {MALE, FEMALE}
    # The kind of a name is a guess, and "Leeds police" are "officers".
    return (
        len(kinds) == 1
        or kinds <= {Kind.ORGANIZATION, Kind.PLACE, Kind.THING}
        or (kinds == {Kind.PERSON, Kind.ORGANIZATION} and any(several))
    )


def trust_order(statement: Statement) -> tuple[bool, bool, int, int]:
    """Clauses before nouns, the text before the headline, then the earliest and fullest."""
    frame = statement.frame
    return (
        frame.has(Cue.NOMINAL),
        frame.has(Cue.HEADLINE),
        frame.sentence,
        -len(statement.fillers),
    )


@dataclass(slots=True)
class Unified:
    slots: dict[Slot, EventEntity] = field(default_factory=dict)
    statements: list[Statement] = field(default_factory=list)

    def add(self, statement: Statement) -> None:
        self.statements.append(statement)
        for slot, (entity, _) in statement.fillers.items():
            known = self.slots.get(slot)
            if known is None or (slot.is_core and entity.is_named and not known.is_named):
                self.slots[slot] = entity

    def _is_other_occasion(self, statement: Statement) -> bool:
        """Whether it stands beside this fact in a list, or is placed or dated far from it."""
        differing = {
            slot.family
            for slot, (entity, _) in statement.fillers.items()
            if slot in self.slots and not same(self.slots[slot], entity)
        }
        if differing and any(s.frame is statement.frame for s in self.statements[-_SEARCHED:]):
            return True
        # A report may revise a figure or name a place more exactly, but hardly both.
        if Family.PLACE in differing and not differing.isdisjoint((Family.MEASURE, Family.MONEY)):
            return True
        return are_apart(self.statements[0].frame.date, statement.frame.date)

    def agreement(self, statement: Statement) -> float:
        """How strongly a statement's cells say that it repeats this fact; 0 where they do not."""
        agreed = 0.0
        first = self.statements[0]
        # To overturn a fact, or be overturned by it, a denial must be about the very same people.
        contradicts = (first.frame.status is Status.DENIED) != (
            statement.frame.status is Status.DENIED
        )
        may_differ = not contradicts or first.article_id == statement.article_id
        cores = [entity for slot, entity in self.slots.items() if slot.is_core]
        for slot, (entity, _) in statement.fillers.items():
            known = self.slots.get(slot)
            if known is None:
                if slot.is_core and entity in cores:
                    return 0
            elif same(known, entity):
                agreed += 1 + slot.is_core
            elif slot.family is Family.AGE or (
                slot.is_core and not (may_differ and may_be_same(known, entity))
            ):
                return 0
            elif slot.is_core or not cores:
                agreed += 0.1
        if not (cores or statement.frame.predicate.verb):
            # One event has one "earthquake", however little two mentions of it share.
            agreed += 0.1
        beside = (first.article_id, first.frame.sentence) == (
            statement.article_id,
            statement.frame.sentence,
        )
        return 0 if (beside and agreed < 1) or self._is_other_occasion(statement) else agreed


def unify(statements: Iterable[Statement]) -> list[Unified]:
    facts: list[Unified] = []
    for statement in sorted(statements, key=trust_order):
        scores = [fact.agreement(statement) for fact in facts[:_SEARCHED]]
        if not any(scores):
            facts.append(Unified())
        facts[scores.index(max(scores)) if any(scores) else -1].add(statement)
    return facts
