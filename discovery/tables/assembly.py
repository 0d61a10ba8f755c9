"""A relation becomes a table, if it has enough rows that tell of something."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from discovery.english.inflection import with_s
from discovery.features.reading import OBJECT, SUBJECT, Argument, Cue
from discovery.mappings.merging import Relation
from discovery.mappings.tuples import Event, Family, Slot, Statement
from discovery.records import Column, Entity, Row, Status, Table
from discovery.settings import DiscoverySettings
from discovery.tables import roles
from discovery.tables.cells import cell, evidence
from discovery.tables.selection import ASSERTED, select
from discovery.tables.facts import Fact, fold_follow_ups, gather_facts
from discovery.tables.naming import Namer, column_kind, pattern

_PATTERNS_SHOWN = 12
TRACE = {}


def _is_shown(fact: Fact, settings: DiscoverySettings) -> bool:
    return fact.status in ASSERTED and fact.confidence >= settings.min_confidence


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
    facts, slots = select(relation, settings.min_rows)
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
                confidence=round(fact.confidence, 2),
                published=_is_shown(fact, settings),
                best_evidence=evidence(fullest, next(own, next(iter(fullest.fillers.values()))[1])),
            ))
            TRACE[id(rows[-1])] = fact
    table = Table(name=namer.table(), description=namer.description(), topic="", keywords=(), columns=tuple(columns.values()), rows=tuple(rows))
    return table, shown
