"""A relation becomes a table, if it has enough rows that tell of something."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from discovery.english.inflection import with_s
from discovery.features.reading import OBJECT, SUBJECT, Argument, Cue
from discovery.mappings.merging import USUALLY, Relation
from discovery.mappings.tuples import Event, Family, Slot, Statement
from discovery.records import Column, Entity, Row, Status, Table
from discovery.settings import DiscoverySettings
from discovery.tables import roles
from discovery.tables.cells import cell, evidence
from discovery.tables.confidence import confidence
from discovery.tables.facts import Fact, fold_follow_ups, gather_facts
from discovery.tables.naming import Namer, column_kind, pattern

_KEPT_CONFIDENCE = 0.3
_PATTERNS_SHOWN = 12
_SHOWN = (Status.HAPPENED, Status.PLANNED)
_PLACE = Slot("in", Family.PLACE)
_OFTEN_PLACED = 0.2
TRACE = {}


def _statements(relation: Relation, renamed: Mapping[Slot, Slot] | None) -> Iterator[tuple[Event, Statement, float]]:
    for wording in relation.wordings:
        slots = wording.slots
        if renamed is not None:
            slots = {own: renamed[slot] for own, slot in slots.items() if slot in renamed}
        for found in wording.tuples:
            for statement in found.statements:
                yield found.event, statement.renamed(slots), found.fit


def _tells_enough(fact: Fact, needed: set[Slot]) -> bool:
    """A row needs a name or a number, or else two cells and a place at the top of its article."""
    cells = [entity for slot, entity in fact.slots.items() if slot.is_own]
    fact.gaps = len(needed - fact.slots.keys())
    prominent = any(s.frame.cues & (Cue.HEADLINE | Cue.FIRST_SENTENCE).value for s in fact.statements)
    if any(entity.is_specific for entity in cells):
        return len(cells) > 1 or not fact.gaps or prominent
    return prominent and len(cells) > 1 and not fact.gaps


def _is_shown(fact: Fact, settings: DiscoverySettings) -> bool:
    return fact.status in _SHOWN and confidence(fact) >= settings.min_confidence


def _facts(relation: Relation, settings: DiscoverySettings) -> tuple[list[Fact], list[Slot]]:
    first_pass = gather_facts(_statements(relation, None))
    renamed = roles.same_roles(relation.head.predicate, first_pass)
    shown = [fact for fact in gather_facts(_statements(relation, renamed)) if _is_shown(fact, settings)]
    if len(shown) < settings.min_rows:
        return [], []
    slots = roles.columns_of(shown)
    filled = Counter(slot for fact in shown for slot in fact.slots)
    needed = {slot for slot in slots if slot.is_core and filled[slot] >= USUALLY * len(shown)}
    kept = {slot: role for slot, role in renamed.items() if role in slots}
    facts = fold_follow_ups(gather_facts(_statements(relation, kept)))
    facts = [f for f in facts if _tells_enough(f, needed) and confidence(f) >= _KEPT_CONFIDENCE]
    if _PLACE in slots and filled[_PLACE] >= _OFTEN_PLACED * len(shown):
        for fact in facts:
            fact.add_setting(_PLACE)
    return facts, [slot for slot in slots if any(slot in fact.slots for fact in facts)]


def _patterns(relation: Relation, facts: Sequence[Fact], slot: Slot) -> tuple[str, ...]:
    counts = Counter(
        pattern(s.frame.predicate, Slot(s.fillers[slot][1].relation.replace("theme", slot.relation.partition(".")[0]), slot.family))
        for fact in facts
        for s in fact.statements
        if slot in s.fillers
    )
    return tuple(found for found, _ in counts.most_common(_PATTERNS_SHOWN))


def _complement(relation: Relation) -> str:
    """The predicate's noun, in the number that the news mostly gives it."""
    predicate = relation.head.predicate
    objects = (e for t in relation.head.tuples for s, e in t.slots.items() if s.relation == OBJECT and not s.is_core)
    plural = Counter(entity.first.is_plural for entity in objects)
    return with_s(predicate.complement) if plural[True] > plural[False] else predicate.complement


def assemble(relation: Relation, entities: Mapping[str, Entity], settings: DiscoverySettings) -> tuple[Table, list[Fact]] | None:
    if sum(len(wording.tuples) for wording in relation.wordings) < settings.min_rows:
        return None
    facts, slots = _facts(relation, settings)
    shown = [fact for fact in facts if _is_shown(fact, settings)]
    if len({fact.event for fact in shown}) < settings.min_rows:
        return None
    fillers = {slot: [f.slots[slot] for f in facts if slot in f.slots] for slot in slots}
    namer = Namer(relation.head.predicate, _complement(relation), fillers, len(facts))
    columns: dict[Slot, Column] = {}
    for slot in slots:
        name = namer.column(slot)
        while name in {column.name for column in columns.values()}:
            name = f"other_{name}"
        columns[slot] = Column(name=name, kind=column_kind(slot, fillers[slot]), patterns=_patterns(relation, facts, slot))
    periods = {
        slot: Counter(e.first.unit for e in found).most_common(1)[0][0] if slot.family is Family.DURATION else None
        for slot, found in fillers.items()
    }

    rows = []
    counted: set[tuple[int, Argument]] = set()
    for fact in facts:
        cells = []
        for slot, column in columns.items():
            if slot not in fact.slots:
                continue
            if slot.family in (Family.MONEY, Family.COUNT):
                # One price for two targets stands in the first row only, so that a sum is right.
                sources = {(s.article_id, s.fillers[slot][1]) for s in fact.statements if slot in s.fillers}
                if not counted.isdisjoint(sources):
                    continue
                counted |= sources
            cells.append(cell(fact, slot, column.name, column.kind, periods[slot], entities))
        fullest = max(fact.statements, key=lambda s: (not s.frame.cues & Cue.HEADLINE.value, len(s.fillers)))
        own = (a for _, a in fullest.fillers.values() if a.sentence == fullest.frame.sentence)
        if any(cells):
            rows.append(Row(
                event_id=fact.event.id,
                cells=tuple(filter(None, cells)),
                status=fact.status,
                date=fact.event_date,
                confidence=round(confidence(fact), 2),
                published=_is_shown(fact, settings),
                best_evidence=evidence(fullest, next(own, next(iter(fullest.fillers.values()))[1])),
            ))
            TRACE[id(rows[-1])] = fact
    table = Table(name=namer.table(), description=namer.description(), topic="", keywords=(), columns=tuple(columns.values()), rows=tuple(rows))
    return table, shown
