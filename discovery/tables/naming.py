"""Names and descriptions in plain words: "company_acquires_company"."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from discovery.english.inflection import participle, with_ing, with_s
from discovery.english.lexicon import lexicon, noun_class
from discovery.entities.linking import EventEntity
from discovery.entities.name_spans import CLASS_KINDS
from discovery.features.reading import EXTENT, MODIFIER, OBJECT, SUBJECT, Predicate
from discovery.mappings.tuples import (
    COMPLEMENT,
    OBJECT_SLOT,
    PLACE_SLOT,
    SUBJECT_SLOT,
    Family,
    Slot,
)
from discovery.records import Kind
from discovery.tables.facts import Fact

_PLAIN_WORDS = {Kind.ACT: "matter", Kind.MONEY: "amount", Kind.COUNT: "number"}
_TOO_NARROW = ("man", "woman", "people", "boy", "girl")
_LEADING_NOUN = 0.5
_MOSTLY = 0.45
_WITHOUT_PREPOSITION = (EXTENT, MODIFIER, OBJECT, SUBJECT)


def column_kind(slot: Slot, entities: Sequence[EventEntity]) -> Kind:
    if slot.family is not Family.ENTITY:
        return Kind.ACT if slot.family is Family.MATTER else Kind(slot.family.value)
    # A place that acts is its government or its team.
    places = sum(entity.kind is Kind.PLACE for entity in entities)
    acts = slot.relation == SUBJECT or places < _MOSTLY * len(entities)
    place = Kind.ORGANIZATION if acts else Kind.PLACE
    counted_as = {Kind.COUNT: Kind.PERSON, Kind.PLACE: place}
    kinds = (counted_as.get(entity.kind, entity.kind) for entity in entities)
    actors = (Kind.PERSON, Kind.ORGANIZATION, Kind.PLACE)
    return Counter(kind if kind in actors else Kind.THING for kind in kinds).most_common(1)[0][0]


def _noun(slot: Slot, entities: Sequence[EventEntity]) -> str:
    """What the fillers mostly are: the noun that the news calls them by, or else their kind."""
    kind = column_kind(slot, entities)
    if kind is Kind.MEASURE and 2 * sum(e.first.unit == "magnitude" for e in entities) > len(
        entities
    ):
        return "magnitude"
    nouns = Counter(noun for entity in entities for noun in sorted(entity.nouns))
    described = sum(bool(entity.nouns) for entity in entities)
    for noun, count in nouns.most_common(1) if slot.family is Family.ENTITY else ():
        suits = noun in lexicon().nouns and CLASS_KINDS.get(noun_class(noun), Kind.THING) is kind
        leads = count >= max(4, _LEADING_NOUN * described, 0.3 * len(entities))
        if suits and leads and noun.isalpha() and noun not in _TOO_NARROW:
            return noun
    return _PLAIN_WORDS.get(kind, kind.value)


def _clearest(head: Predicate, facts: Sequence[Fact]) -> Predicate:
    """The least ambiguous common verb that keeps the head's roles: "appoint", not "name"."""
    verbs = lexicon().verbs
    if head.complement or head.verb not in verbs:
        return head
    uses = Counter(
        s.frame.predicate
        for fact in facts
        for s in fact.statements
        if all(a.relation == slot.relation for slot, (_, a) in s.fillers.items() if slot.is_core)
    )
    common = [
        p for p, n in uses.items() if not p.complement and p.verb in verbs and 2 * n > uses[head]
    ]
    clearest = min(common, key=lambda p: len(verbs[p.verb].senses), default=head)
    return (
        clearest if 2 * len(verbs[clearest.verb].senses) <= len(verbs[head.verb].senses) else head
    )


class Namer:
    def __init__(
        self, facts: Sequence[Fact], head: Predicate, fillers: Mapping[Slot, Sequence[EventEntity]]
    ) -> None:
        self._predicate = _clearest(head, facts)
        matters = [
            e for f in facts for s, e in f.slots.items() if s.relation == OBJECT and not s.is_core
        ]
        plural = 2 * sum(entity.first.is_plural for entity in matters) > len(matters)
        complement = head.complement.replace("_", " ")
        self._complement = with_s(complement) if plural and complement else complement
        self._nouns = {slot: _noun(slot, entities) for slot, entities in fillers.items()}
        doers = fillers.get(SUBJECT_SLOT, ())
        vague = self._nouns.get(SUBJECT_SLOT) == Kind.THING
        doer_is_told = len(doers) >= (0.75 if vague else 0.5) * len(facts)
        self._passive = bool(head.verb) and OBJECT_SLOT in fillers and not doer_is_told
        # Of two slots that would have one name, only the commoner gets a column.
        names = {self._column(slot).replace(" ", "_"): slot for slot in reversed(list(fillers))}
        self.columns = {slot: name for slot in fillers for name in names if names[name] == slot}

    def _verb(self, form: Callable[[str], str]) -> str:
        verb, *particles = self._predicate.verb.split("_")
        return " ".join([form(verb), *particles])

    def _clause(self, subject: str, thing: str, passive_auxiliary: str = "") -> str:
        if not self._predicate.verb:
            words = [self._complement]
        elif self._passive:
            words = [thing, passive_auxiliary, self._verb(participle), self._complement]
        elif subject:
            words = [subject, self._verb(with_s), thing, self._complement]
        else:
            words = [self._complement, self._verb(participle)]
        return " ".join(filter(None, words))

    def table(self) -> str:
        name = self._clause(self._nouns.get(SUBJECT_SLOT, ""), self._nouns.get(OBJECT_SLOT, ""))
        return (name if self._predicate.verb else with_s(name)).replace(" ", "_")

    def description(self) -> str:
        shown = {
            s: f"[{'money' if s.family is Family.MONEY else self._nouns[s]}]" for s in self.columns
        }
        words = [self._clause(shown.get(SUBJECT_SLOT, ""), shown.get(OBJECT_SLOT, ""), "is")]
        details = []
        for slot, name in self.columns.items():
            if slot.is_core and self._predicate.verb:
                words += ["by", shown[slot]] if self._passive and slot == SUBJECT_SLOT else []
            elif slot == Slot(EXTENT, Family.MONEY):
                words += ["for", shown[slot]]
            elif not slot.attribute and slot.relation not in _WITHOUT_PREPOSITION:
                words += [slot.relation, shown[slot]]
            elif slot != COMPLEMENT and slot.attribute != "also":
                details.append(f"[{name.replace('_', ' ')}]")
        return " ".join(words) + (f", with {', '.join(details)}" if details else "")

    def _core_column(self, slot: Slot) -> str:
        noun = self._nouns[slot]
        rivals = (other for other in (SUBJECT_SLOT, OBJECT_SLOT, PLACE_SLOT) if other != slot)
        is_doer = slot == SUBJECT_SLOT and self._passive
        if not is_doer and all(
            self._nouns.get(other) != noun
            for other in rivals
            if other != SUBJECT_SLOT or not self._passive
        ):
            return noun
        if not self._predicate.verb:
            return f"{'by' if slot == SUBJECT_SLOT else 'of'} {noun}"
        if is_doer:
            return f"{self._verb(participle)} by"
        return f"{self._verb(with_ing if slot == SUBJECT_SLOT else participle)} {noun}"

    def _attribute_column(self, slot: Slot) -> str:
        if slot.attribute == "count":
            return slot.owner if slot.owner not in lexicon().verbs else participle(slot.owner)
        if slot.attribute == "also":
            return f"also {self._column(Slot(slot.owner, Family.MATTER))}"
        name = "age" if slot.attribute == "age" else "affiliation"
        holder = Slot(slot.owner, Family.ENTITY)
        two_participants = SUBJECT_SLOT in self._nouns and OBJECT_SLOT in self._nouns
        unclear = two_participants and not (self._passive and holder == OBJECT_SLOT)
        return f"{self._core_column(holder)} {name}" if unclear and holder in self._nouns else name

    def _column(self, slot: Slot) -> str:
        if slot.attribute:
            return self._attribute_column(slot)
        if slot.is_core:
            return self._core_column(slot)
        if slot.relation == OBJECT and self._complement:
            return self._complement if slot == COMPLEMENT else f"number of {self._complement}"
        noun = self._nouns.get(slot, "matter")
        if slot.family in (Family.PLACE, Family.POSITION) or slot.relation in _WITHOUT_PREPOSITION:
            return noun
        if slot.family in (Family.ENTITY, Family.MATTER):
            return f"{self._complement or self._verb(participle)} {slot.relation}"
        return f"{slot.relation} {noun}"


def pattern(predicate: Predicate, relation: str) -> str:
    """A wording of a column, with [_] for its value: "[_] acquire", "acquire for [_]"."""
    if "." in relation:
        return f"{predicate}: {relation.replace('.', ' ')} [_]"
    if relation in (SUBJECT, MODIFIER):
        return f"[_] {predicate}"
    return f"{predicate} [_]" if relation in (OBJECT, EXTENT) else f"{predicate} {relation} [_]"
