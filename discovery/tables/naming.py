"""Names and descriptions in plain words: "company_acquires_company"."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from discovery.english.inflection import participle, with_ing, with_s
from discovery.english.lexicon import NounClass, noun_class
from discovery.entities.linking import EventEntity
from discovery.entities.mentions import CLASS_KINDS
from discovery.features.reading import EXTENT, MODIFIER, OBJECT, SUBJECT, Predicate
from discovery.mappings.tuples import PLACE_SLOT, Family, Slot
from discovery.records import Kind

Fillers = Mapping[Slot, Sequence[EventEntity]]

_FAMILY_KINDS = {Family.MATTER: Kind.ACT, **{f: Kind(f.value) for f in Family if f not in (Family.MATTER, Family.ENTITY)}}
_PLAIN_WORDS = {Kind.ACT: "matter", Kind.MONEY: "amount", Kind.COUNT: "number"}
_LEADING_NOUN = 0.3
_MOSTLY_COUNTS = 0.8


def column_kind(slot: Slot, entities: Sequence[EventEntity]) -> Kind:
    if slot.family is not Family.ENTITY:
        return _FAMILY_KINDS[slot.family]
    kinds = Counter(Kind.PERSON if e.kind is Kind.COUNT else e.kind for e in entities)
    if slot.relation == SUBJECT:
        # A place that acts is its government or its team.
        kinds[Kind.ORGANIZATION] += kinds.pop(Kind.PLACE, 0)
    kinds[Kind.THING] += kinds.pop(Kind.ACT, 0)
    kind = kinds.most_common(1)[0][0]
    return kind if kind in (Kind.PERSON, Kind.ORGANIZATION, Kind.PLACE) else Kind.THING


def _noun(slot: Slot, entities: Sequence[EventEntity]) -> str:
    """What the fillers mostly are: the noun that the news calls them by, or else their kind."""
    kind = column_kind(slot, entities)
    if kind is Kind.MEASURE:
        unit = Counter(e.first.unit for e in entities).most_common(1)[0][0]
        return "magnitude" if unit == "magnitude" else kind.value
    nouns = Counter(noun for e in entities for noun in e.nouns if noun.isascii() and noun.isalpha())
    described = sum(bool(e.nouns) for e in entities)
    for noun, count in sorted(nouns.items(), key=lambda item: (-item[1], item[0]))[:1]:
        suits = CLASS_KINDS.get(noun_class(noun), Kind.THING) is kind
        if slot.family is Family.ENTITY and suits and noun not in ("man", "woman", "people"):
            if count >= max(3, _LEADING_NOUN * described, 0.1 * len(entities)):
                return noun
    return _PLAIN_WORDS.get(kind, kind.value)


def _inflected(predicate: Predicate, form: Callable[[str], str]) -> str:
    verb, *particles = predicate.verb.split("_")
    return " ".join([form(verb), *particles])


class Namer:
    """`complement` is the predicate's noun as the news mostly has it, singular or plural."""

    def __init__(self, predicate: Predicate, complement: str, fillers: Fillers, rows: int) -> None:
        self._predicate = predicate
        self._complement = complement
        self._nouns = {slot: _noun(slot, entities) for slot, entities in fillers.items()}
        cores = {slot.relation: slot for slot in fillers if slot.is_core}
        self._subject, self._object = cores.get(SUBJECT), cores.get(OBJECT)
        doer_told = self._subject is not None and len(fillers[self._subject]) >= 0.5 * rows
        self._passive = bool(predicate.verb and self._object and not doer_told)

    def _clause(self, show: Callable[[Slot | None], str]) -> list[str]:
        if not self._predicate.verb:
            return [self._complement]
        if self._passive:
            return [show(self._object), _inflected(self._predicate, participle), self._complement]
        if self._subject is None:
            return [self._complement, _inflected(self._predicate, participle)]
        verb = _inflected(self._predicate, with_s)
        return [show(self._subject), verb, self._complement, show(self._object)]

    def table(self) -> str:
        if not self._predicate.verb:
            return with_s(self._complement) if not self._complement.endswith("s") else self._complement
        return "_".join(" ".join(self._clause(lambda slot: self._nouns[slot] if slot else "")).split())

    def description(self) -> str:
        def show(slot: Slot | None) -> str:
            return f"[{self._nouns[slot].replace('amount', 'money')}]" if slot else ""

        words = self._clause(show)
        if self._passive:
            words.insert(1, "is")
        details = []
        for slot in self._nouns:
            if slot.is_core and self._predicate.verb:
                if self._passive and slot is self._subject:
                    words += ["by", show(slot)]
            elif slot.relation.endswith(".also"):
                continue
            elif "." in slot.relation or slot.relation in (EXTENT, MODIFIER, OBJECT, SUBJECT):
                if slot.family is Family.MONEY:
                    words += ["for", show(slot)]
                else:
                    details.append(f"[{self.column(slot).replace('_', ' ')}]")
            else:
                words += [slot.relation, show(slot)]
        return " ".join(" ".join(words).split()) + (f", with {', '.join(details)}" if details else "")

    def column(self, slot: Slot) -> str:
        noun = self._nouns[slot]
        owner, _, attribute = slot.relation.partition(".")
        verb = self._predicate.verb
        if attribute == "count":
            name = owner if owner == "dead" else participle(owner)
        elif attribute == "also":
            name = f"also {self.column(Slot(owner, Family.MATTER))}"
        elif attribute:
            name = "age" if attribute == "age" else "organization"
            if sum(s.relation.endswith("." + attribute) for s in self._nouns) > 1 or name in [self._nouns[s] for s in (self._subject, self._object) if s]:
                holder = self._subject if owner == SUBJECT else self._object if owner == OBJECT else None
                name = f"{self.column(holder) if holder else 'position'} {name}"
        elif slot.is_core:
            twin = self._subject and self._object and self._nouns[self._subject] == self._nouns[self._object]
            twin = twin or (slot is self._object and noun == "place" and PLACE_SLOT in self._nouns)
            form = with_ing if slot.relation == SUBJECT else participle
            name = f"{_inflected(self._predicate, form)} {noun}" if twin and verb else noun
        elif slot.relation == OBJECT:
            name = self._complement if slot.family is Family.MATTER else f"number of {self._complement}".removesuffix(" of ")
        elif slot.family in (Family.PLACE, Family.POSITION) or slot.relation in (EXTENT, MODIFIER):
            name = noun
        elif slot.family in (Family.ENTITY, Family.MATTER):
            lead = _inflected(self._predicate, participle) if verb and not self._complement else self._complement
            name = f"{lead} {slot.relation}"
        else:
            name = f"{slot.relation} {noun}"
        return name.replace(" ", "_")


def pattern(predicate: Predicate, slot: Slot) -> str:
    """A wording of a column, with [_] for its value: "[_] acquire", "acquire for [_]"."""
    owner, _, attribute = slot.relation.partition(".")
    if attribute:
        return f"{predicate}: {owner} {attribute} [_]"
    if owner in (SUBJECT, MODIFIER):
        return f"[_] {predicate}"
    return f"{predicate} [_]" if owner in (OBJECT, EXTENT) else f"{predicate} {owner} [_]"
