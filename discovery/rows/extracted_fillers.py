"""What an extractor found in the articles of one event, joined into its participants."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from discovery.entities.linking import EventEntity
from discovery.entities.names import name_words
from discovery.records import NUMERIC_KINDS, Cell, Entity, Evidence, Kind, Origin
from discovery.stories import Story


class Found(Struct, frozen=True, array_like=True):
    """A filler in one article. `name` is that of its entity, and the offsets are in `sentence`."""

    role: str
    probability: float
    name: str
    sentence: int
    start: int
    end: int
    number: float | None = None
    unit: str | None = None
    qualifier: str | None = None


class Participant:
    """One participant of an event in one role, with its likeliest mention in each article."""

    def __init__(self, event: Story, role: str, entity: EventEntity | None) -> None:
        self.event, self.role, self.entity = event, role, entity
        self.mentions: dict[int, Found] = {}

    @property
    def is_amount(self) -> bool:
        return not self.entity and all(own.number is not None for own in self.mentions.values())

    @property
    def best(self) -> tuple[int, Found]:
        """Where reports disagree on a number, the latest stands. Otherwise the likeliest does."""

        def standing(article_id: int) -> tuple[float, float]:
            published = self.is_amount and self.event.readings[article_id].published_at
            when = published.timestamp() if published else float("-inf")
            return when, self.mentions[article_id].probability

        article_id = max(self.mentions, key=standing)
        return article_id, self.mentions[article_id]

    @property
    def probability(self) -> float:
        return max(own.probability for own in self.mentions.values())

    def may_restate(self, other: "Participant") -> bool:
        """Only a name, or an article that has both, tells two fillers of a role apart."""
        is_apart = self.entity or not self.mentions.keys().isdisjoint(other.mentions)
        return self.role == other.role and not is_apart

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


def _fillers(event: Story, found: Mapping[int, Sequence[Found]]) -> list[Participant]:
    """Likeliest first."""
    fillers: dict[object, Participant] = {}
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
            filler = fillers.setdefault(identity, Participant(event, own.role, entity))
            filler.mentions.setdefault(article_id, own)
    return sorted(fillers.values(), key=lambda filler: -filler.probability)


def participants(
    event: Story,
    found: Mapping[int, Sequence[Found]],
    kinds: Mapping[str, Kind],
    min_confidence: float,
) -> list[Participant]:
    """Those that are likely enough, if any are. Reports that differ make no second one."""
    fillers = [
        filler
        for filler in _fillers(event, found)
        if filler.is_amount or kinds[filler.role] not in NUMERIC_KINDS
    ]
    likely = [filler for filler in fillers if filler.probability >= min_confidence] or fillers
    kept: list[Participant] = []
    for filler in sorted(likely, key=lambda filler: filler.entity is None):
        same = next(filter(filler.may_restate, kept), None)
        if same is None:
            kept.append(filler)
        elif same.is_amount and filler.is_amount:
            same.mentions |= filler.mentions
    return sorted(kept, key=lambda filler: -filler.probability)
