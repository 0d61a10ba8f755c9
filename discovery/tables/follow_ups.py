"""Join reports of one fact whose articles were too unlike to be grouped as one event."""

from collections.abc import Hashable, Iterator
from datetime import date

from discovery.mappings.tuples import OBJECT_SLOT, Family
from discovery.mappings.unification import same, trust_order
from discovery.records import Kind
from discovery.sameness import is_same_time, times_near
from discovery.tables.facts import Fact

_TELLING_APART = (Family.SCORE, Family.AGE, Family.PLACE)


def _participants(fact: Fact) -> frozenset[object] | None:
    """The names that tell a fact from others of its kind, if there are enough of them."""
    cores = {slot: entity for slot, entity in fact.slots.items() if slot.is_core}
    names = {slot: entity.key for slot, entity in cores.items() if entity.key}
    people = [slot for slot in names if cores[slot].kind is Kind.PERSON]
    if len(names) == 2:
        return frozenset(names.items())
    if people and (len(cores) == 1 or people == [OBJECT_SLOT]):
        return frozenset(names.items())
    amounts = [
        (slot, entity.first.number)
        for slot, entity in fact.slots.items()
        if entity.first.number and slot.family is not Family.AGE
    ]
    return frozenset([*names.items(), *amounts]) if names and amounts else None


def _wording(fact: Fact) -> tuple[str, Hashable]:
    """Serial articles repeat a sentence word for word, under many headlines."""
    best = fact.statements[0]
    values = frozenset((slot, entity.value) for slot, entity in fact.slots.items())
    return best.reading.sentences[best.frame.sentence], values


def _is_same_occasion(earlier: Fact, later: Fact) -> bool:
    between = _first_day(later) - _first_day(earlier)
    if not is_same_time(earlier.stated_date, later.stated_date, between):
        return False
    return all(
        same(entity, later.slots[slot])
        for slot, entity in earlier.slots.items()
        if slot.family in _TELLING_APART and slot in later.slots
    )


def _first_day(fact: Fact) -> date:
    published = fact.first_published
    return published.day if published else date.min


def signatures(fact: Fact, seeking: bool) -> Iterator[object]:
    """Two facts can be folded only if one is filed under a signature that the other seeks."""
    names = _participants(fact)
    times = times_near(_first_day(fact), fact.stated_date, seeking)
    for what in (_wording(fact)[0], *([sorted(map(repr, names))] if names else [])):
        yield from ((what, time) for time in times)


def fold_follow_ups(facts: list[Fact]) -> list[Fact]:
    kept = []
    latest: dict[Hashable, Fact] = {}
    for fact in sorted(facts, key=lambda fact: (_first_day(fact), fact.event.rank)):
        keys = [key for key in (_wording(fact), _participants(fact)) if key]
        known = (latest[key] for key in keys if key in latest)
        earlier = next((f for f in known if _is_same_occasion(f, fact)), None)
        if earlier and earlier.event is not fact.event:
            earlier.slots = fact.slots | earlier.slots
            earlier.statements += fact.statements
            earlier.follow_ups += (fact.event,)
        else:
            kept.append(fact)
            latest.update(dict.fromkeys(keys, fact))
    for fact in kept:
        fact.statements.sort(key=trust_order)
    return kept
