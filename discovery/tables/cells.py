"""The cells of a fact, each with its evidence."""

from collections.abc import Mapping

from discovery.english.numbers import DAYS_IN
from discovery.entities.linking import EventEntity
from discovery.features.reading import Argument, Reading
from discovery.mappings.tuples import COMPLEMENT, Family, Slot, Statement
from discovery.mappings.unification import may_be_same, same
from discovery.records import NUMERIC_KINDS, Cell, Column, Entity, Evidence, Kind, Origin
from discovery.tables.facts import Fact


def _naming_sentence(reading: Reading, argument: Argument) -> str | None:
    """The sentence that gives a participant's name, where this mention's own does not."""
    participant = reading.participants[argument.participant]
    names = [name.casefold() for name in (participant.value, *participant.aliases)]
    own = reading.sentences[argument.sentence].casefold()
    if not participant.is_named or any(name in own for name in names):
        return None
    return next((s for name in names for s in reading.sentences if name in s.casefold()), None)


def evidence(
    statement: Statement, argument: Argument, number: float | None = None, unit: str | None = None
) -> Evidence:
    sentence = statement.reading.sentences[argument.sentence]
    named_in = _naming_sentence(statement.reading, argument)
    return Evidence(
        statement.article_id, sentence, argument.start, argument.end, number, unit, named_in
    )


def _amount(entity: EventEntity, period: str | None) -> tuple[float | None, str | None]:
    """The number and its unit. Lengths of time get one unit, so that they can be compared."""
    number, unit = entity.first.number, entity.first.unit
    if entity.kind is Kind.AGE:
        period = "year"
    if number is not None and unit in DAYS_IN and period:
        return round(number * DAYS_IN[unit] / DAYS_IN[period], 4), period
    return number, unit


def _supports(entity: EventEntity, chosen: EventEntity, slot: Slot) -> bool:
    if same(entity, chosen) or (entity.key and entity.key == chosen.key):
        return True
    if entity.first.number is not None and chosen.first.number is not None:
        return True
    return slot.is_core and may_be_same(entity, chosen)


def _when(statement: Statement) -> float:
    published = statement.reading.published_at
    return published.timestamp() if published else float("-inf")


def cell(
    fact: Fact, slot: Slot, column: Column, period: str | None, entities: Mapping[str, Entity]
) -> Cell | None:
    chosen = fact.slots[slot]
    reports: dict[int, tuple[Statement, EventEntity, Argument]] = {}
    for statement in [fact.unlinked[slot]] if slot in fact.unlinked else fact.statements:
        entity, argument = statement.fillers.get(slot, (None, None))
        if entity and argument and _supports(entity, chosen, slot):
            earlier = reports.get(statement.article_id)
            if earlier is None or (entity is chosen and earlier[1] is not chosen):
                reports[statement.article_id] = statement, entity, argument
    if chosen.first.number is not None:
        # Where reports disagree on a number, the latest stands.
        counted = [report for report in reports.values() if report[1].first.number is not None]
        chosen = max(counted, key=lambda report: _when(report[0]))[1]
    # "Two murders" is a charge, not an amount.
    number, unit = (None, None) if slot.family is Family.MATTER else _amount(chosen, period)
    if slot == COMPLEMENT and " " not in chosen.value:
        return None
    if column.kind in NUMERIC_KINDS and number is None:
        return None
    return Cell(
        column=column.name,
        value=entities[chosen.key].name if chosen.key else chosen.value,
        evidence=tuple(
            evidence(s, argument, *_amount(e, period)) for s, e, argument in reports.values()
        ),
        entity_key=chosen.key,
        number=number,
        unit=unit,
        qualifier=None if number is None else chosen.first.qualifier,
        origin=Origin.FILL if slot in fact.filled else Origin.PATTERN,
    )
