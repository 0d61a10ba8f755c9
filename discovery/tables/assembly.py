"""A relation becomes a table, if enough events have a row to publish in it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from discovery.english.lexicon import lexicon
from discovery.features.reading import THEME, Argument, Cue
from discovery.mappings.merging import Relation
from discovery.mappings.tuples import Event, Family, Slot
from discovery.records import Column, Entity, Evidence, Row, Table
from discovery.settings import DiscoverySettings
from discovery.tables.cells import cell, evidence
from discovery.tables.facts import Fact
from discovery.tables.naming import Namer, column_kind, pattern
from discovery.tables.selection import ASSERTED, select

_PATTERNS_SHOWN = 12
_SUMMED = (Family.MONEY, Family.COUNT)


def _is_published(fact: Fact, settings: DiscoverySettings) -> bool:
    return fact.confidence >= settings.min_confidence and fact.status in ASSERTED


def _patterns(facts: Sequence[Fact], slot: Slot) -> tuple[str, ...]:
    wordings = Counter(
        pattern(s.frame.predicate, s.fillers[slot][1].relation.replace(THEME, slot.owner))
        for fact in facts
        for s in fact.statements
        if slot in s.fillers
    )
    return tuple(wording for wording, _ in wordings.most_common(_PATTERNS_SHOWN))


def _acts(facts: Sequence[Fact]) -> tuple[str, ...]:
    """The nouns for the table's commonest verbs, by which people look for it: "marriage"."""
    verbs = Counter(fact.statements[0].frame.predicate.verb for fact in facts)
    entries = (lexicon().verbs.get(verb) for verb, _ in verbs.most_common(2))
    return tuple(entry.act for entry in entries if entry and entry.act)


def _best_evidence(fact: Fact) -> Evidence:
    """The sentence of the text, or else the headline, that gives most of the cells."""
    fullest = max(
        fact.statements,
        key=lambda s: (not s.frame.has(Cue.HEADLINE), len(s.fillers.keys() & fact.slots)),
    )
    arguments = (argument for _, argument in fullest.fillers.values())
    return evidence(fullest, min(arguments, key=lambda a: a.sentence != fullest.frame.sentence))


def _without_shared_amounts(facts: Sequence[Fact]) -> None:
    """One price for two targets stays in the first row alone, so that a plain sum is right."""
    counted: set[tuple[int, Argument]] = set()
    for fact in facts:
        for slot in [slot for slot in fact.slots if slot.family in _SUMMED]:
            sources = {
                (s.article_id, s.fillers[slot][1]) for s in fact.statements if slot in s.fillers
            }
            if not counted.isdisjoint(sources):
                del fact.slots[slot]
            counted |= sources


class _RowMaker:
    def __init__(
        self,
        columns: Mapping[Slot, Column],
        facts: Sequence[Fact],
        entities: Mapping[str, Entity],
        settings: DiscoverySettings,
    ) -> None:
        self._columns = columns
        self._entities = entities
        self._settings = settings
        units = (
            (slot, entity.first.unit)
            for fact in facts
            for slot, entity in fact.slots.items()
            if slot.family is Family.DURATION
        )
        self._periods = {slot: unit for (slot, unit), _ in reversed(Counter(units).most_common())}

    def row(self, fact: Fact) -> Row:
        cells = (
            cell(fact, slot, column, self._periods.get(slot), self._entities)
            for slot, column in self._columns.items()
            if slot in fact.slots
        )
        return Row(
            event_id=fact.event.id,
            cells=tuple(filter(None, cells)),
            status=fact.status,
            date=fact.stated_date or fact.first_published,
            confidence=round(fact.confidence, 2),
            published=_is_published(fact, self._settings),
            best_evidence=_best_evidence(fact),
        )


def assemble(
    relation: Relation, entities: Mapping[str, Entity], settings: DiscoverySettings
) -> tuple[Table, list[Event]] | None:
    """The table, still without its topic and topic words, and the events of its published rows."""
    selection = select(relation, settings)
    if selection is None:
        return None
    facts = sorted(selection.facts, key=lambda fact: not _is_published(fact, settings))
    published = [fact for fact in facts if _is_published(fact, settings)]
    events = list(dict.fromkeys(fact.event for fact in published))
    if len(events) < settings.min_rows:
        return None
    fillers = {
        slot: found
        for slot in selection.slots
        if (found := [fact.slots[slot] for fact in published if slot in fact.slots])
    }
    namer = Namer(published, relation.head.predicate, fillers)
    columns = {
        slot: Column(
            name=name, kind=column_kind(slot, fillers[slot]), patterns=_patterns(facts, slot)
        )
        for slot, name in namer.columns.items()
    }
    _without_shared_amounts(facts)
    maker = _RowMaker(columns, facts, entities, settings)
    table = Table(
        name=namer.table(),
        description=namer.description(),
        topic="",
        keywords=_acts(published),
        columns=tuple(columns.values()),
        rows=tuple(row for row in map(maker.row, facts) if row.cells),
    )
    return table, events
