"""The table of a trained extractor: a row an event, and one more for each further filler."""

from collections.abc import Iterator, Mapping, Sequence

from discovery.reading.records import Reading, Statement
from discovery.records import Column, Entity, Kind, Row, Status, Table
from discovery.rows.extracted_fillers import Found, Participant, participants
from discovery.stories import Story, key_of
from discovery.tuples import ASSERTED


def pattern_of(name: str, role: str) -> str:
    return f"{name}: {role} [_]"


def extracted_table(
    name: str,
    kinds: Mapping[str, Kind],
    events: Sequence[Story],
    found: Mapping[int, Sequence[Found]],
    entities: Mapping[str, Entity],
    min_confidence: float,
) -> Table:
    """`kinds` has each role's, and `found` the fillers of each of the events' articles."""
    roles = list(kinds)
    columns = (Column(name=r, kind=kinds[r], patterns=(pattern_of(name, r),)) for r in roles)
    rows = (
        _row(fillers, entities, min_confidence)
        for event in events
        for fillers in _combinations(participants(event, found, kinds, min_confidence), roles)
    )
    return Table(
        # The keys of discovered tables are positive.
        key=-abs(key_of(name)),
        name=name,
        description=f"Found by the extractor {name}: {', '.join(f'[{role}]' for role in roles)}",
        topic="extractors",
        keywords=tuple(roles),
        columns=tuple(columns),
        rows=tuple(rows),
    )


def _combinations(
    fillers: Sequence[Participant], roles: Sequence[str]
) -> Iterator[list[Participant]]:
    """Nothing tells which of two buyers goes with which of two targets, so none are paired."""
    by_role = [own for role in roles if (own := [f for f in fillers if f.role == role])]
    sole = [own[0] for own in by_role if len(own) == 1]
    several = [filler for own in by_role if len(own) > 1 for filler in own]
    for place, filler in enumerate(several):
        # A number that rows share stands in the first alone, so that a plain sum is right.
        yield [*(f for f in sole if not place or f.best[1].number is None), filler]
    if sole and not several:
        yield sole


def _statement(reading: Reading, found: Found) -> Statement | None:
    """The report that has the filler, or else its sentence's first."""
    holding = (
        statement
        for statement in reading.statements
        for a in statement.arguments
        if a.sentence == found.sentence and a.start < found.end and found.start < a.end
    )
    beside = (each for each in reading.statements if each.sentence == found.sentence)
    return next(holding, None) or next(beside, None)


def _row(
    fillers: Sequence[Participant], entities: Mapping[str, Entity], min_confidence: float
) -> Row:
    surest = max(fillers, key=lambda filler: filler.probability)
    event, (article_id, found) = surest.event, surest.best
    statement = _statement(event.readings[article_id], found)
    status = statement.status if statement else Status.HAPPENED
    days = (event.readings[id_].publication for filler in fillers for id_ in filler.mentions)
    first_published = min(filter(None, days), key=lambda date: date.day, default=None)
    confidence = min(filler.probability for filler in fillers)
    return Row(
        event_id=event.id,
        cells=tuple(filler.cell(entities) for filler in fillers),
        status=status,
        date=(statement.date if statement else None) or first_published,
        confidence=round(confidence, 2),
        published=confidence >= min_confidence and status in ASSERTED,
        best_evidence=surest.evidence(article_id),
    )
