"""One identity, name and kind for each named entity, settled over all events."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from discovery.english.lexicon import NounClass, lexicon, noun_class
from discovery.entities.linking import EventEntity
from discovery.entities.names import abbreviates, is_acronym, looks_personal, name_words
from discovery.records import Entity, Kind

_CLEAR_MAJORITY = 0.8
_ENOUGH_CASES = 3


def _spelling_key(name: str) -> str:
    return " ".join(name_words(name))


def _expansions(entities: list[EventEntity]) -> dict[str, str]:
    """The acronyms that the news spells out in one way only, and often enough to go by."""
    bare = Counter(_spelling_key(entity.value) for entity in entities)
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for entity in entities:
        for alias in {alias for member in entity.members for alias in member.aliases}:
            if is_acronym(alias) and abbreviates(alias, entity.value):
                seen[_spelling_key(alias)][_spelling_key(entity.value)] += 1
    return {
        acronym: full
        for acronym, counts in seen.items()
        for full, count in counts.most_common(1)
        if count >= _CLEAR_MAJORITY * counts.total()
        # The best-known bearer of an acronym is the one that nobody spells out.
        if count >= _ENOUGH_CASES or (len(acronym) > 2 and bare[acronym] <= _ENOUGH_CASES * count)
    }


def _given_names(entities: list[EventEntity]) -> set[str]:
    """The words that begin the names of several people, and of little else."""
    kinds: dict[str, list[bool]] = defaultdict(list)
    for words, kind in {(name_words(entity.value), entity.kind) for entity in entities}:
        if len(words) > 1:
            kinds[words[0]].append(kind is Kind.PERSON)
    return {
        word
        for word, is_person in kinds.items()
        if sum(is_person) >= max(_ENOUGH_CASES, 2 * is_person.count(False))
    }


def _kind(found: list[EventEntity], given_names: set[str]) -> Kind:
    name, words = found[0].value, name_words(found[0].value)
    is_rare = len(found) < _ENOUGH_CASES
    if is_rare and len(words) == 2 and words[0] in given_names and looks_personal(name):
        classes = {noun_class(noun) for entity in found for noun in entity.nouns}
        if classes <= {NounClass.PERSON} and name not in lexicon().places:
            return Kind.PERSON
    votes = Counter(entity.kind for entity in found)
    return max(votes, key=lambda k: (votes[k], k is Kind.PLACE and name in lexicon().places))


def settle_entities(named: Mapping[int, Sequence[EventEntity]]) -> dict[str, Entity]:
    """Give the named entities of each event their key and their kind over the corpus."""
    everyone = [entity for entities in named.values() for entity in entities]
    expansions, given_names = _expansions(everyone), _given_names(everyone)
    by_spelling: dict[str, list[tuple[int, EventEntity]]] = defaultdict(list)
    for event_id, entities in named.items():
        for entity in entities:
            key = _spelling_key(entity.value)
            by_spelling[expansions.get(key, key) if is_acronym(entity.value) else key].append(
                (event_id, entity)
            )

    by_key: dict[str, list[EventEntity]] = defaultdict(list)
    for spelling, found in by_spelling.items():
        kind = _kind([entity for _, entity in found], given_names)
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
