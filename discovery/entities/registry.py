"""One identity, name and kind for each named entity, settled over all events."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from discovery.english.lexicon import lexicon
from discovery.entities.linking import EventEntity
from discovery.entities.names import acronyms, is_acronym, name_words
from discovery.records import Entity, Kind

_CLEAR_MAJORITY = 0.8


def _spelling_key(name: str) -> str:
    return " ".join(name_words(name))


def _expansions(entities: Iterable[EventEntity]) -> dict[str, str]:
    """The acronyms that the news spells out in one way only."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for entity in entities:
        for alias in {alias for member in entity.members for alias in member.aliases}:
            if is_acronym(alias) and name_words(alias) in acronyms(entity.value):
                seen[_spelling_key(alias)][_spelling_key(entity.value)] += 1
    return {
        acronym: full
        for acronym, counts in seen.items()
        for full, count in counts.most_common(1)
        if count >= _CLEAR_MAJORITY * counts.total()
    }


def settle_entities(named: Mapping[int, Sequence[EventEntity]]) -> dict[str, Entity]:
    """Give the named entities of each event their key and their kind over the corpus."""
    expansions = _expansions(entity for entities in named.values() for entity in entities)
    by_spelling: dict[str, list[tuple[int, EventEntity]]] = defaultdict(list)
    for event_id, entities in named.items():
        for entity in entities:
            key = _spelling_key(entity.value)
            by_spelling[expansions.get(key, key) if is_acronym(entity.value) else key].append(
                (event_id, entity)
            )

    by_key: dict[str, list[EventEntity]] = defaultdict(list)
    for spelling, found in by_spelling.items():
        votes = Counter(entity.kind for _, entity in found)
        votes[Kind.PLACE] += 0.5 * (found[0][1].value in lexicon().places)  # type: ignore[assignment]
        kind = votes.most_common(1)[0][0]
        one_word = " " not in spelling
        for event_id, entity in found:
            # Jordan the player is not Jordan the country, and one Smith is not another.
            described = entity.kind is Kind.PERSON and bool(entity.nouns)
            entity.kind = Kind.PERSON if one_word and described else kind
            lone_surname = one_word and entity.kind is Kind.PERSON
            entity.key = f"{spelling}@{event_id}" if lone_surname else spelling
            by_key[entity.key].append(entity)
    return {key: _entity(key, entities) for key, entities in by_key.items()}


def _entity(key: str, found: list[EventEntity]) -> Entity:
    spellings = Counter(entity.value for entity in found)
    name = max(spellings, key=lambda s: (_spelling_key(s) == key, spellings[s], s))
    aliases = {alias for entity in found for member in entity.members for alias in member.aliases}
    return Entity(key, name, found[0].kind, tuple(sorted(aliases - {name})))
