"""The facts and roles of a relation that are worth a row and a column."""

from collections.abc import Iterator
from math import log

from msgspec import Struct

from discovery.features.reading import PROMINENT, Cue, Predicate
from discovery.mappings.merging import UNTRIED, Relation
from discovery.mappings.tuples import PLACE_SLOT, USUALLY, Event, Family, Slot, SlotMap, Statement
from discovery.records import Status
from discovery.settings import DiscoverySettings
from discovery.tables import roles
from discovery.tables.confidence import row_signals
from discovery.tables.facts import Fact, gather_facts
from discovery.tables.fillers import ColumnProfile
from discovery.tables.follow_ups import fold_follow_ups
from discovery.tables.quality import table_signals
from discovery.tables.regression import probability

ASSERTED = (Status.HAPPENED, Status.PLANNED)
_OFTEN_PLACED = 0.38
_ODD_MATTER = 0.33
# Facts between this and the published confidence are listed in news.facts only.
_WORTH_KEEPING = 0.35
# The signs of a good table fade in a large one, which is spread over many topics. So each
# doubling past this size lowers the quality asked of it.
_LARGE_TABLE, _RELIEF_A_DOUBLING, _LEAST_ASKED = 25, 0.23, 0.25


class Standards(Struct, frozen=True):
    """What all the facts of a relation showed, by which each one is judged, now or later."""

    # The role of each slot that has one.
    roles: SlotMap
    columns: dict[Slot, ColumnProfile]
    usual: frozenset[Slot]
    is_often_placed: bool
    quality: float


def _statements(
    relation: Relation, roles: SlotMap | None = None
) -> Iterator[tuple[Event, Statement, float]]:
    for wording in relation.wordings:
        slots = wording.slots
        if roles is not None:
            slots = {own: roles[slot] for own, slot in slots.items() if slot in roles}
        for found in wording.tuples:
            for statement in found.statements:
                yield found.event, statement.renamed(slots), found.fit


def _is_plainly_stated(fact: Fact) -> bool:
    in_main_clause = not fact.statements[0].frame.has(Cue.SUBORDINATE)
    return (in_main_clause or fact.has_cue(PROMINENT)) and fact.status in ASSERTED


def _tells_enough(fact: Fact) -> bool:
    """A row needs a name or a number, or else two cells and a place at the top of its article."""
    cells = [entity for slot, entity in fact.slots.items() if slot.is_own]
    if any(entity.is_specific for entity in cells):
        return len(cells) > 1 or not fact.gaps or fact.has_cue(PROMINENT)
    return len(cells) > 1 and not fact.gaps and fact.has_cue(PROMINENT)


def _is_undated_background(fact: Fact) -> bool:
    """It would be counted on the day of publication, which is not when it happened."""
    best = fact.statements[0].frame
    # A headline tells old news in the present tense, so the main clause of the text overrules it.
    stated_as_old = best.has(Cue.EARLIER) and not best.has(Cue.SUBORDINATE) and best.has(PROMINENT)
    is_old = stated_as_old or all(s.frame.has(Cue.EARLIER) for s in fact.statements)
    return is_old and not fact.stated_date


def _drop_odd_matters(fact: Fact, columns: dict[Slot, ColumnProfile]) -> None:
    """There is no crime in "sentenced in accordance with"."""
    for slot, entity in list(fact.slots.items()):
        if slot.family is Family.MATTER and slot.is_own:
            relations = {s.fillers[slot][1].relation for s in fact.statements if slot in s.fillers}
            # A preposition that is not the column's own has to be borne out by its noun.
            allowed = _ODD_MATTER if slot.relation in relations else _ODD_MATTER / 2
            if columns[slot].oddness(entity) > allowed:
                del fact.slots[slot]


def _drop_repeated_fillers(fact: Fact) -> None:
    """Two sentences may give one entity in two roles. The subject or object keeps it."""
    seen = set()
    for slot in sorted(fact.slots, key=lambda slot: not slot.is_core):
        entity = fact.slots[slot]
        if (entity.key or entity) in seen:
            del fact.slots[slot]
        seen.add(entity.key or entity)


def _quality_asked(rows: int, settings: DiscoverySettings) -> float:
    relief = _RELIEF_A_DOUBLING * max(0, log(rows / _LARGE_TABLE, 2))
    return settings.min_table_quality * max(1 - relief, _LEAST_ASKED)


def facts_of(relation: Relation, roles: SlotMap) -> list[Fact]:
    return gather_facts(_statements(relation, roles))


def learn_standards(
    relation: Relation, settings: DiscoverySettings
) -> tuple[Standards, list[Fact]] | None:
    """The standards and the facts of a relation, unless it is too small or too mixed."""
    if sum(len(wording.tuples) for wording in relation.wordings) < settings.min_rows:
        return None
    predicate = relation.head.predicate
    same_roles = roles.same_roles(predicate, gather_facts(_statements(relation)))
    plain = list(filter(_is_plainly_stated, facts_of(relation, same_roles)))
    if len(plain) < settings.min_rows:
        relation.promise = len(plain) / settings.min_rows * UNTRIED
        return None
    slots = roles.columns_of(plain)
    kept = {slot: role for slot, role in same_roles.items() if role in slots}
    facts = fold_follow_ups(facts_of(relation, kept))
    if len(facts) < settings.min_rows:
        return None
    quality = probability("table", table_signals(predicate, facts))
    relation.promise = min(1, quality / (_quality_asked(2 * len(plain), settings) or quality))
    if quality < _quality_asked(len(plain), settings):
        return None
    shares = {slot: sum(slot in fact.slots for fact in plain) / len(plain) for slot in slots}
    standards = Standards(
        roles=kept,
        columns={slot: ColumnProfile.of(facts, slot) for slot in slots},
        usual=frozenset(slot for slot in slots if slot.is_core and shares[slot] >= USUALLY),
        is_often_placed=shares.get(PLACE_SLOT, 0) >= _OFTEN_PLACED,
        quality=quality,
    )
    return standards, facts


def select(
    facts: list[Fact], predicate: Predicate, standards: Standards, settings: DiscoverySettings
) -> list[Fact]:
    """The facts that are worth keeping, with their confidence set."""

    def confidence(fact: Fact) -> float:
        signals = row_signals(fact, predicate, standards.columns, standards.quality)
        return probability("row", signals)

    for fact in facts:
        _drop_odd_matters(fact, standards.columns)
        _drop_repeated_fillers(fact)
        fact.gaps = len(standards.usual - fact.slots.keys())
    facts = [fact for fact in facts if _tells_enough(fact) and not _is_undated_background(fact)]
    for fact in facts:
        if standards.is_often_placed:
            fact.add_setting(PLACE_SLOT)
        fact.confidence = confidence(fact)
        # An empty cell is better than a row held back for a doubtful one.
        if fact.confidence < settings.min_confidence and fact.keep_to_best_sentence():
            fact.confidence = confidence(fact)
    least = min(_WORTH_KEEPING, settings.min_confidence)
    return [fact for fact in facts if fact.confidence >= least]
