"""One identity, name and kind for each named entity, settled over all events."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from discovery.english.lexicon import NounClass, lexicon, noun_class
from discovery.entities.linking import EventEntity
from discovery.entities.names import abbreviates, is_acronym, looks_personal, name_words, title_of
from discovery.records import Entity, Kind
from discovery.tallies import Counts, Tallies

_CLEAR_MAJORITY = 0.8
_ENOUGH_CASES = 3

# The subjects that are tallied, each followed by a spelling or a word.
_NAME, _ACRONYM, _FIRST_WORD = "name ", "acronym ", "first "
# The items of a name. The first three are followed by their value.
_KIND, _WRITTEN, _ALIAS, _IMPERSONAL = "kind ", "written ", "alias ", "impersonal"


def _spelling(name: str) -> str:
    return " ".join(name_words(name))


def _aliases(entity: EventEntity) -> set[str]:
    return {alias for member in entity.members for alias in member.aliases}


def _is_described_surname(entity: EventEntity, spelling: str) -> bool:
    """Jordan the player is not Jordan the country."""
    return " " not in spelling and entity.kind is Kind.PERSON and bool(entity.nouns)


def _traits(entity: EventEntity) -> Iterator[tuple[str, str]]:
    spelling = _spelling(entity.value)
    name = _NAME + spelling
    yield from ((name, _KIND + entity.kind), (name, _WRITTEN + entity.value))
    if any(noun_class(noun) is not NounClass.PERSON for noun in entity.nouns):
        yield name, _IMPERSONAL
    for alias in _aliases(entity):
        if alias != entity.value and not _is_described_surname(entity, spelling):
            yield name, _ALIAS + alias
        if is_acronym(alias) and abbreviates(alias, entity.value):
            yield _ACRONYM + _spelling(alias), spelling


def count_names(entities: Iterable[EventEntity], tallies: Tallies, sign: int = 1) -> None:
    """The entities must be as their events gave them, not yet settled."""
    crossed = tallies.add(Counter(trait for e in entities for trait in _traits(e)), sign)
    # A first word counts once for each name and kind, however often that name is in the news.
    first_words = Counter(
        (_FIRST_WORD + words[1], "people" if item == _KIND + Kind.PERSON else "others")
        for subject, item in crossed
        if subject.startswith(_NAME) and item.startswith(_KIND)
        if len(words := subject.split()) > 2
    )
    tallies.add(first_words, sign)


def _items(counts: Counts, prefix: str) -> Counts:
    return {item[len(prefix) :]: n for item, n in counts.items() if item.startswith(prefix)}


def _spelled_out(acronym: str, tallies: Tallies) -> str:
    """The full name, if the news spells the acronym out in one way, and often enough to go by."""
    counts = tallies[_ACRONYM + acronym]
    full, count = max(counts.items(), key=lambda pair: pair[1], default=(acronym, 0))
    bare = sum(_items(tallies[_NAME + acronym], _KIND).values())
    # The best-known bearer of an acronym is the one that nobody spells out.
    is_usual = count >= _ENOUGH_CASES or (len(acronym) > 2 and bare <= _ENOUGH_CASES * count)
    return full if is_usual and count >= _CLEAR_MAJORITY * sum(counts.values()) else acronym


def _may_be_person(name: str, counts: Counts) -> bool:
    """Whether it is two words, and too rare for the votes on its kind to be trusted."""
    if len(name_words(name)) != 2 or _IMPERSONAL in counts:
        return False
    is_rare = sum(_items(counts, _KIND).values()) < _ENOUGH_CASES
    return is_rare and looks_personal(name) and name not in lexicon().places


def _kind(name: str, counts: Counts, tallies: Tallies) -> Kind:
    if _may_be_person(name, counts):
        begun = tallies[_FIRST_WORD + name_words(name)[0]]
        if begun.get("people", 0) >= max(_ENOUGH_CASES, 2 * begun.get("others", 0)):
            return Kind.PERSON
    votes, is_place = _items(counts, _KIND), name in lexicon().places
    return Kind(max(votes, key=lambda kind: (votes[kind], is_place and kind == Kind.PLACE, kind)))


def _entity(spelling: str, tallies: Tallies) -> Entity:
    counts = tallies[_NAME + spelling]
    written = _items(counts, _WRITTEN)
    name = max(written, key=lambda form: (written[form], form))
    aliases = (written.keys() | _items(counts, _ALIAS)) - {name}
    return Entity(spelling, name, _kind(name, counts, tallies), tuple(sorted(aliases)))


def settle_entities(
    named: Mapping[int, Sequence[EventEntity]], tallies: Tallies
) -> dict[str, Entity]:
    """Give the named entities of each event, once counted, their key and their kind."""
    spellings = {entity.value: _spelling(entity.value) for own in named.values() for entity in own}
    acronyms = list(filter(is_acronym, spellings))
    tallies.load(prefix + spellings[name] for name in acronyms for prefix in (_ACRONYM, _NAME))
    spellings |= {name: _spelled_out(spellings[name], tallies) for name in acronyms}
    distinct = set(spellings.values())
    tallies.load(_NAME + spelling for spelling in distinct)
    tallies.load(_FIRST_WORD + spelling.partition(" ")[0] for spelling in distinct)
    settled = {spelling: _entity(spelling, tallies) for spelling in distinct}

    surnames: dict[str, list[EventEntity]] = defaultdict(list)
    for event_id, entities in named.items():
        for entity in entities:
            spelling = entity.key = spellings[entity.value]
            if not _is_described_surname(entity, spelling):
                entity.kind = settled[spelling].kind
            if " " not in spelling and entity.kind is Kind.PERSON:
                # One Smith is not another.
                hers = "ms " * (title_of(entity.value) == "ms")
                entity.key = f"{hers}{spelling}@{event_id}"
                surnames[entity.key].append(entity)
    for key, (first, *others) in surnames.items():
        aliases = _aliases(first).union(*map(_aliases, others)) - {first.value}
        settled[key] = Entity(key, first.value, Kind.PERSON, tuple(sorted(aliases)))
    return settled
