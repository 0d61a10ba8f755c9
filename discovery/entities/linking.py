"""The entities of one event, joined across its articles and weighted (3.4, 3.4.1)."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import exp, inf, log

from discovery.entities.names import (
    FullNames,
    NameWords,
    is_acronym,
    may_be_parent,
    name_words,
    title_of,
)
from discovery.entities.shapes import country_of
from discovery.reading.records import Participant, Reading
from discovery.records import Kind

# The thesis leaves its constant C open; a first mention five sentences down counts for a third.
_POSITION_DECAY = -0.22


@dataclass(slots=True, eq=False)
class EventEntity:
    """`key` identifies a named entity across events; the others have none.

    `time` is that of its story, and `columns` has the kinds of those in which it stands.
    """

    value: str
    kind: Kind
    members: list[Participant] = field(default_factory=list)
    key: str | None = None
    time: float | None = None
    columns: list[Kind] = field(default_factory=list)

    @property
    def first(self) -> Participant:
        return self.members[0]

    @property
    def is_named(self) -> bool:
        return self.members[0].is_named

    @property
    def is_personal(self) -> bool:
        return any(member.is_personal for member in self.members)

    @property
    def aliases(self) -> set[str]:
        return {alias for member in self.members for alias in member.aliases}

    @property
    def nouns(self) -> set[str]:
        return {noun for member in self.members for noun in member.nouns}

    @property
    def weight(self) -> float:
        first = sum(member.first_sentence for member in self.members) / len(self.members)
        return exp(_POSITION_DECAY * first) * sum(1 + log(m.mentions) for m in self.members)


def _longest_first(name: str) -> tuple[int, int]:
    return -len(words := name_words(name)), -sum(map(len, words))


def _link_names(readings: Mapping[int, Reading]) -> dict[Participant, EventEntity]:
    named = [(p, i) for i, reading in readings.items() for p in reading.participants if p.is_named]
    articles: dict[NameWords, set[int]] = defaultdict(set)
    titles: dict[NameWords, set[str]] = defaultdict(set)
    for participant, article_id in named:
        articles[words := name_words(participant.value)].add(article_id)
        titles[words].update(filter(None, [title_of(participant.value)]))
    acting = {
        name_words(reading.participants[argument.participant].value)
        for reading in readings.values()
        for statement in reading.statements
        for argument in statement.arguments
    }
    linked: dict[Participant, EventEntity] = {}
    full_names: FullNames[EventEntity] = FullNames()
    by_words: dict[NameWords, EventEntity] = {}
    for participant, _ in sorted(named, key=lambda pair: _longest_first(pair[0].value)):
        name, kind, words = participant.value, participant.kind, name_words(participant.value)
        if len(titles[words]) > 1:
            by_words.setdefault(words := (title_of(name), *words), EventEntity(name, kind))
        elif not participant.is_personal and (country := country_of(name)):
            by_words.setdefault(words := name_words(country), EventEntity(name, Kind.PLACE))
        elif words not in by_words:
            fits = [e for e in full_names.longer(name, kind) if not may_be_parent(name, e.value)]
            # "Israel" is not short for the "Israel-Hamas" of a phrase that has no role.
            is_lone_surname = kind is Kind.PERSON and len(words) == 1
            if words in acting and not is_lone_surname and not is_acronym(name):
                fits = [each for each in fits if name_words(each.value) in acting]
            # A surname that two people share joins neither, nor do names that an article parts.
            if len(fits) == 1 and articles[words].isdisjoint(articles[name_words(fits[0].value)]):
                by_words[words] = fits[0]
            else:
                by_words[words] = EventEntity(name, kind)
                full_names.add(name, kind, by_words[words])
        linked[participant] = entity = by_words[words]
        entity.members.append(participant)
        for acronym in filter(is_acronym, participant.aliases):
            by_words.setdefault(name_words(acronym), entity)
    time = min((reading.time for reading in readings.values()), default=inf)
    for entity in dict.fromkeys(linked.values()):
        entity.time = time if time < inf else None
        if len(entity.members) > 1:
            spellings = Counter(m.value for m in entity.members if len(name_words(m.value)) > 1)
            entity.value = spellings.most_common(1)[0][0] if spellings else entity.value
            entity.kind = Counter(m.kind for m in entity.members).most_common(1)[0][0]
    return linked


def link_entities(readings: Mapping[int, Reading]) -> dict[int, list[EventEntity]]:
    """For each article, the entity of each of its participants."""
    names = _link_names(readings)
    return {
        article_id: [
            names[p] if p.is_named else EventEntity(p.value, p.kind, [p])
            for p in reading.participants
        ]
        for article_id, reading in readings.items()
    }
