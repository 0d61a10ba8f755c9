"""The entities of one event, joined across its articles and weighted (3.4, 3.4.1)."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import exp, log

from discovery.entities.names import acronyms, is_short_for, name_words
from discovery.features.reading import Participant, Reading
from discovery.records import Kind

# The thesis leaves its constant C open; a first mention five sentences down counts for a third.
_POSITION_DECAY = -0.22
_CANDIDATES_A_WORD = 50


@dataclass(slots=True, eq=False)
class EventEntity:
    """`key` identifies a named entity across events; the others have none."""

    value: str
    kind: Kind
    members: list[Participant] = field(default_factory=list)
    key: str | None = None

    @property
    def first(self) -> Participant:
        return self.members[0]

    @property
    def is_named(self) -> bool:
        return self.members[0].is_named

    @property
    def is_specific(self) -> bool:
        """Whether it has a name or a number in it: "Acme", "Leeds police", "12 people"."""
        first = self.members[0]
        words = first.value.split()
        has_name = len(words) > 1 and any(word[0].isupper() or word[0].isdigit() for word in words)
        return first.is_named or first.number is not None or first.kind is Kind.SCORE or has_name

    @property
    def nouns(self) -> set[str]:
        return {noun for member in self.members for noun in member.nouns}

    @property
    def weight(self) -> float:
        first = sum(member.first_sentence for member in self.members) / len(self.members)
        return exp(_POSITION_DECAY * first) * sum(1 + log(m.mentions) for m in self.members)


def _link_names(named: list[Participant]) -> dict[Participant, EventEntity]:
    linked: dict[Participant, EventEntity] = {}
    by_words: dict[tuple[str, ...], EventEntity] = {}
    by_word: dict[str, list[EventEntity]] = defaultdict(list)
    for participant in sorted(named, key=lambda p: -len(name_words(p.value))):
        words = name_words(participant.value)
        entity = by_words.get(words)
        if entity is None:
            near = by_word[words[0]][:_CANDIDATES_A_WORD] if words else []
            fits = [e for e in near if is_short_for(participant.value, e.value, e.kind)]
            if participant.kind is Kind.PERSON and len(words) > 1:
                fits = [e for e in fits if e.kind is Kind.PERSON]
            # A surname that two people share joins neither.
            entity = fits[0] if len(fits) == 1 else EventEntity(participant.value, participant.kind)
            if not entity.members:
                for word in {*words, *(initials for (initials,) in acronyms(entity.value))}:
                    by_word[word].append(entity)
            by_words[words] = entity
        entity.members.append(participant)
        linked[participant] = entity
    for entity in dict.fromkeys(linked.values()):
        if len(entity.members) > 1:
            spellings = Counter(m.value for m in entity.members if len(name_words(m.value)) > 1)
            entity.value = spellings.most_common(1)[0][0] if spellings else entity.value
            entity.kind = Counter(m.kind for m in entity.members).most_common(1)[0][0]
    return linked


def link_entities(readings: Mapping[int, Reading]) -> dict[int, list[EventEntity]]:
    """For each article, the entity of each of its participants."""
    everyone = [p for reading in readings.values() for p in reading.participants]
    names = _link_names([p for p in everyone if p.is_named])
    return {
        article_id: [
            names[p] if p.is_named else EventEntity(p.value, p.kind, [p])
            for p in reading.participants
        ]
        for article_id, reading in readings.items()
    }
