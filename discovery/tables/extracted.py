"""The table of a trained extractor: a row an event, and one more for each further filler."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from discovery.entities.linking import EventEntity
from discovery.entities.names import name_words
from discovery.features.reading import Frame, Reading
from discovery.mappings.tuples import Event
from discovery.memory.records import key_of
from discovery.records import Cell, Column, Entity, Evidence, Kind, Origin, Row, Status, Table
from discovery.tables.selection import ASSERTED


class Found(Struct, frozen=True, array_like=True):
    """A filler in one article. `name` is that of its entity, and the offsets are in `sentence`."""

    role: str
    probability: float
    name: str
    kind: Kind
    sentence: int
    start: int
    end: int
    number: float | None = None
    unit: str | None = None
    qualifier: str | None = None


class _Filler:
    """One participant of an event in one role, with its likeliest mention in each article."""

    def __init__(self, event: Event, entity: EventEntity | None) -> None:
        self.event, self.entity = event, entity
        self.mentions: dict[int, Found] = {}

    @property
    def best(self) -> tuple[int, Found]:
        return max(self.mentions.items(), key=lambda pair: pair[1].probability)

    @property
    def probability(self) -> float:
        return self.best[1].probability

    def evidence(self, article_id: int) -> Evidence:
        found = self.mentions[article_id]
        sentence = self.event.readings[article_id].sentences[found.sentence]
        return Evidence(article_id, sentence, found.start, found.end, found.number, found.unit)

    def cell(self, entities: Mapping[str, Entity]) -> Cell:
        found, key = self.best[1], self.entity.key if self.entity else None
        return Cell(
            column=found.role,
            value=entities[key].name if key else found.name,
            evidence=tuple(map(self.evidence, self.mentions)),
            entity_key=key,
            number=found.number,
            unit=found.unit,
            qualifier=found.qualifier,
            origin=Origin.EXTRACTOR,
        )


def extracted_table(
    name: str,
    roles: Sequence[str],
    events: Sequence[Event],
    found: Mapping[int, Sequence[Found]],
    entities: Mapping[str, Entity],
    min_confidence: float,
) -> Table:
    """`found` has the fillers of each of the events' articles."""
    kinds: dict[str, Counter[Kind]] = defaultdict(Counter)
    for filler in (filler for own in found.values() for filler in own):
        kinds[filler.role][filler.kind] += 1
    columns = (
        Column(
            name=role,
            kind=max(kinds[role], key=kinds[role].__getitem__, default=Kind.THING),
            patterns=(f"{name}: {role} [_]",),
        )
        for role in roles
    )
    rows = (
        _row(fillers, entities, min_confidence)
        for event in events
        for fillers in _combinations(_fillers(event, found), roles, min_confidence)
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


def _fillers(event: Event, found: Mapping[int, Sequence[Found]]) -> list[_Filler]:
    """Likeliest first."""
    fillers: dict[object, _Filler] = {}
    for article_id, reading in event.readings.items():
        named = {
            name_words(alias): entity
            for participant, entity in zip(
                reading.participants, event.entities[article_id], strict=True
            )
            for alias in participant.aliases
        }
        for own in sorted(found[article_id], key=lambda own: -own.probability):
            entity = named.get(name_words(own.name))
            identity = own.role, entity.key if entity else own.number or own.name.casefold()
            filler = fillers.setdefault(identity, _Filler(event, entity))
            filler.mentions.setdefault(article_id, own)
    return sorted(fillers.values(), key=lambda filler: -filler.probability)


def _combinations(
    fillers: Sequence[_Filler], roles: Sequence[str], min_confidence: float
) -> Iterator[list[_Filler]]:
    """Nothing tells which of two buyers goes with which of two targets, so none are paired."""
    kept = [filler for filler in fillers if filler.probability >= min_confidence] or fillers
    by_role = [own for role in roles if (own := [f for f in kept if f.best[1].role == role])]
    sole = [own[0] for own in by_role if len(own) == 1]
    several = [filler for own in by_role if len(own) > 1 for filler in own]
    for place, filler in enumerate(several):
        # A number that rows share stands in the first alone, so that a plain sum is right.
        yield [*(f for f in sole if not place or f.best[1].number is None), filler]
    if sole and not several:
        yield sole


def _frame(reading: Reading, found: Found) -> Frame | None:
    """The predicate that the filler hangs on, or else its sentence's first."""
    own = [frame for frame in reading.frames if frame.sentence == found.sentence]
    holding = (
        frame
        for frame in own
        if any(
            a.sentence == found.sentence and a.start < found.end and found.start < a.end
            for a in frame.arguments
        )
    )
    return next(holding, own[0] if own else None)


def _row(fillers: Sequence[_Filler], entities: Mapping[str, Entity], min_confidence: float) -> Row:
    surest = max(fillers, key=lambda filler: filler.probability)
    event, (article_id, found) = surest.event, surest.best
    frame = _frame(event.readings[article_id], found)
    status = frame.status if frame else Status.HAPPENED
    days = (event.readings[id_].publication for filler in fillers for id_ in filler.mentions)
    first_published = min(filter(None, days), key=lambda date: date.day, default=None)
    confidence = min(filler.probability for filler in fillers)
    return Row(
        event_id=event.id,
        cells=tuple(filler.cell(entities) for filler in fillers),
        status=status,
        date=(frame.date if frame else None) or first_published,
        confidence=round(confidence, 2),
        published=confidence >= min_confidence and status in ASSERTED,
        best_evidence=surest.evidence(article_id),
    )
