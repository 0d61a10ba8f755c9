"""A relation becomes a table, if enough events have a row to publish in it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from discovery.english.lexicon import lexicon
from discovery.features.reading import THEME, Argument, Cue
from discovery.fill.model import FillModel
from discovery.mappings.merging import Relation
from discovery.mappings.tuples import Family, Slot
from discovery.records import Column, Entity, Evidence, Row, Table
from discovery.settings import DiscoverySettings
from discovery.tables.cells import cell, evidence
from discovery.tables.facts import Fact
from discovery.tables.fillers import fillers_in
from discovery.tables.naming import Namer, column_kind, pattern
from discovery.tables.selection import ASSERTED, Standards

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


class Layout(Struct, frozen=True):
    """All that is needed to add rows to a table. `table` has none."""

    table: Table
    standards: Standards
    columns: dict[Slot, Column]
    # The unit in which each column of durations counts.
    periods: dict[Slot, str | None]
    fill: FillModel | None = None


def published(facts: Sequence[Fact], settings: DiscoverySettings) -> list[Fact]:
    return [fact for fact in facts if _is_published(fact, settings)]


def lay_out(
    relation: Relation, standards: Standards, facts: Sequence[Fact], settings: DiscoverySettings
) -> Layout | None:
    """Name the table and its columns. It is still without its topic and topic words."""
    shown = published(facts, settings)
    if len({fact.event for fact in shown}) < settings.min_rows:
        return None
    fillers = {slot: found for slot in standards.columns if (found := fillers_in(shown, slot))}
    namer = Namer(shown, relation.head.predicate, fillers)
    columns = {
        slot: Column(
            name=name, kind=column_kind(slot, fillers[slot]), patterns=_patterns(facts, slot)
        )
        for slot, name in namer.columns.items()
    }
    units = Counter(
        (slot, entity.first.unit)
        for fact in facts
        for slot, entity in fact.slots.items()
        if slot.family is Family.DURATION
    )
    table = Table(
        key=relation.head.id,
        name=namer.table(),
        description=namer.description(),
        topic="",
        keywords=_acts(shown),
        columns=tuple(columns.values()),
        rows=(),
    )
    periods = {slot: unit for (slot, unit), _ in reversed(units.most_common())}
    return Layout(table, standards, columns, periods)


def rows_of(
    facts: Sequence[Fact],
    layout: Layout,
    entities: Mapping[str, Entity],
    settings: DiscoverySettings,
) -> tuple[Row, ...]:
    def row(fact: Fact) -> Row:
        cells = (
            cell(fact, slot, column, layout.periods.get(slot), entities)
            for slot, column in layout.columns.items()
            if slot in fact.slots
        )
        return Row(
            event_id=fact.event.id,
            cells=tuple(filter(None, cells)),
            status=fact.status,
            date=fact.stated_date or fact.first_published,
            confidence=round(fact.confidence, 2),
            published=_is_published(fact, settings),
            best_evidence=_best_evidence(fact),
        )

    facts = sorted(facts, key=lambda fact: not _is_published(fact, settings))
    _without_shared_amounts(facts)
    return tuple(found for found in map(row, facts) if found.cells)
