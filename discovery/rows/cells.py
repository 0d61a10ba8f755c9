"""The cells of a fact, each with its evidence. A doubtful one is left empty."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from discovery.catalogue import Role
from discovery.english.numbers import DAYS_IN
from discovery.reading.records import Participant, Reading
from discovery.records import NUMERIC_KINDS, Cell, Column, Evidence, Kind
from discovery.rows.facts import Fact, agreed, is_same
from discovery.tuples import Filler

# How probable a filler must be. A wrong name harms somebody, which a wrong place does not.
_ANY, _NAMED_PERSON, _RESOLVED_NAME = 0.5, 0.6, 0.85
# A row means the same without a role's second filler.
_SPARE = 0.6


@dataclass(frozen=True, slots=True)
class Filled:
    """`fillers` are its mentions, the one that gives the value first."""

    cell: Cell
    role: Role
    fillers: list[Filler]
    probability: float


def _probability(mentions: list[Filler]) -> float:
    return agreed((each.article_id, each.argument.probability) for each in mentions)


def _is_sure(mentions: list[Filler]) -> bool:
    first = mentions[0].entity.first
    least = _NAMED_PERSON if first.is_named and first.kind is Kind.PERSON else _ANY
    is_resolved = all(each.argument.is_resolved for each in mentions)
    return _probability(mentions) >= (_RESOLVED_NAME if is_resolved else least)


def _candidates(fillers: list[Filler]) -> list[list[Filler]]:
    """The mentions of each thing that is sure enough, the surest of them first."""
    things: list[list[Filler]] = []
    for filler in sorted(fillers, key=lambda each: -each.argument.probability):
        if same := next((own for own in things if is_same(own[0], filler)), None):
            same.append(filler)
        else:
            things.append([filler])
    return [own for own in things if _is_sure(own)]


def _amount(
    participant: Participant, column: Column, role: Role
) -> tuple[float | None, str | None]:
    """The number and its unit, unless they would spoil the column's sum."""
    number, unit, kind = participant.number, participant.unit, participant.kind
    is_bare = unit is None and (kind is Kind.COUNT or kind not in NUMERIC_KINDS)
    if column.kind not in NUMERIC_KINDS:
        # "Two murders" is a charge, and no amount.
        return (number if is_bare and kind is not Kind.ACT else None), None
    # "Two stores" is no price.
    fits = is_bare and (kind is Kind.COUNT or column.kind in (Kind.COUNT, Kind.AGE))
    if number is None or not (kind is column.kind or fits):
        return None, None
    period = "year" if column.kind is Kind.AGE else role.period
    if period and (unit in DAYS_IN or column.kind is Kind.AGE):
        return round(number * DAYS_IN[unit or period] / DAYS_IN[period], 4), period
    return (None if column.kind is Kind.DURATION else number), unit


def _naming_sentence(reading: Reading, filler: Filler) -> str | None:
    """The sentence that gives a participant's name, where this mention's own does not."""
    if not filler.argument.is_resolved:
        return None
    name = reading.participants[filler.argument.participant].value.casefold()
    return next((each for each in reading.sentences if name in each.casefold()), None)


def cells(fact: Fact, position: int, role: Role) -> Iterator[Filled]:
    """Articles that differ offer alternatives. Only what one claim has together is several."""
    if not (candidates := _candidates(fact.fillers(position))):
        return
    claims = {f: claim for claim in fact.claims for f in claim.cast.get(position, ())}
    is_numeric = role.columns[0].kind in NUMERIC_KINDS

    def reading(filler: Filler) -> Reading:
        return claims[filler].source.story.readings[filler.article_id]

    def standing(mentions: list[Filler]) -> tuple[float, ...]:
        """A name goes before a description. Tolls rise, but other amounts go by their reports."""
        first, probability = mentions[0].entity.first, _probability(mentions)
        if not is_numeric:
            return first.is_named, probability
        times = (time for each in mentions if (time := reading(each).time) < inf)
        is_count = role.columns[0].kind is Kind.COUNT
        reports = 0 if is_count else len({each.article_id for each in mentions})
        return first.number is not None, reports, max(times, default=-inf), probability

    best, *others = sorted(candidates, key=standing, reverse=True)
    beside = [own for own in others if any(claims[f] in map(claims.get, best) for f in own)]
    further = [own for own in beside if role.is_joint or _probability(own) >= _SPARE]
    rivals = [f for own in others if is_numeric and own not in beside for f in own]
    for column, mentions in zip(role.columns, [best, *further], strict=False):
        evidence: dict[int, Evidence] = {}
        for each in [*mentions, *(rivals if mentions is best else ())]:
            own, at = reading(each), each.argument
            amount = _amount(each.entity.first, column, role)
            found = own.sentences[at.sentence], at.start, at.end, *amount
            evidence.setdefault(
                each.article_id, Evidence(each.article_id, *found, _naming_sentence(own, each))
            )
        entity = max((each.entity for each in mentions), key=lambda e: e.is_named and len(e.value))
        number, unit = _amount(entity.first, column, role)
        # In a column of numbers, words such as "life in prison" would else not be seen.
        words = entity.value if is_numeric else None
        cell = Cell(
            column=column.name,
            value=entity.value,
            evidence=tuple(evidence.values()),
            entity_key=entity.key,
            number=number,
            unit=unit,
            qualifier=words if number is None else entity.first.qualifier,
        )
        yield Filled(cell, role, mentions, _probability(mentions))
