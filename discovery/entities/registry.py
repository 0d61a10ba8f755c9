"""One identity, name and kind for each named entity, settled over all events."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from discovery.english.lexicon import is_common_word
from discovery.english.name_heads import EVERYWHERE
from discovery.entities.census import Census, Item, Subject, counted_as, most_first, period_of
from discovery.entities.kinds import sense_of_place, settled_kind
from discovery.entities.linking import EventEntity
from discovery.entities.names import spelling, title_of
from discovery.entities.referents import Referents
from discovery.entities.shapes import country_of, is_known_place, is_office, is_team, is_town
from discovery.places.gazetteer import Level
from discovery.records import Entity, Kind
from discovery.tallies import Tallies


class _Identity(NamedTuple):
    """`spelt` is the name whose counts describe it, and None for somebody of one story alone."""

    key: str
    spelt: str | None
    kind: Kind | None = None


def _sense_key(town: str, kind: Kind) -> str:
    """A team, a council or a person may go by the name of a town."""
    return town if kind is Kind.PLACE else f"{town} ({kind})"


class _Registry:
    def __init__(self, tallies: Tallies, entities: Iterable[EventEntity]) -> None:
        self._census = Census(tallies)
        self._census.prepare(set(map(counted_as, entities)))
        self._referents = Referents(self._census)

    def identify(self, entity: EventEntity, event_id: int) -> _Identity:
        name, spelt = entity.value, counted_as(entity)
        country, people = country_of(name), country_of(name, Level.PEOPLE)
        if Kind.PERSON not in entity.columns:
            country = country or people
        if country and not (entity.is_personal and Kind.PERSON in entity.columns):
            return _Identity(spelling(country), spelling(country), Kind.PLACE)
        is_located = set(entity.columns) == {Kind.PLACE} and not entity.is_personal
        if is_located and is_known_place(name, least=0):
            return _Identity(spelt, spelt, Kind.PLACE)
        kind = sense_of_place(entity) if is_town(spelt) else self._kind(entity, spelt)
        if country or is_office(name) or (kind is Kind.PERSON and " " not in spelt):
            return self._person(entity, event_id)
        if spelt in EVERYWHERE:
            return _Identity(f"{spelt}@{event_id}", None, Kind.ORGANIZATION)
        is_the_town = is_town(spelt) and kind is Kind.PLACE
        # "Avon FC" is no shorter name for the Avon Kites.
        is_club = is_town(spelt) and "FC" in name.replace(".", "").split()
        usual = spelt if is_the_town else self._referents.body(spelt, period_of(entity))
        usual = spelt if is_club and is_team(usual.split()) else usual
        if not is_town(usual):
            return _Identity(usual, usual)
        return _Identity(_sense_key(usual, sense := sense_of_place(entity)), usual, sense)

    def _kind(self, entity: EventEntity, spelt: str) -> Kind:
        """Ford the premier is not Ford the firm, but a stray "he" makes no person of a firm."""
        if " " in spelt:
            return entity.kind
        is_surname = entity.is_personal and self._census.bearers(Subject.PEOPLE, spelt)
        kind = Kind.PERSON if is_surname else settled_kind(spelt, entity.columns, self._census)
        # An ordinary word is somebody's name only if its own story says so.
        is_doubtful = is_common_word(spelt) and Kind.PERSON not in (entity.kind, *entity.columns)
        return entity.kind if kind is Kind.PERSON and is_doubtful else kind

    def _person(self, entity: EventEntity, event_id: int) -> _Identity:
        """One Smith is not another, nor is Mrs Smith the Smith of the headlines."""
        spelt, is_hers = spelling(entity.value), title_of(entity.value) == "ms"
        if not is_hers and (full := self._referents.person(spelt, period_of(entity))):
            return _Identity(full, full)
        is_shared = is_hers or is_office(entity.value) or is_known_place(spelt)
        is_whole = not is_shared and self._referents.is_whole_name(spelt)
        if is_whole and settled_kind(spelt, [Kind.PERSON], self._census) is Kind.PERSON:
            return _Identity(spelt, spelt, Kind.PERSON)
        return _Identity(f"{'ms ' * is_hers}{spelt}@{event_id}", None, Kind.PERSON)

    def former_keys(self, entity: EventEntity) -> Iterator[str]:
        spelt, census = counted_as(entity), self._census
        longer = sorted(census.bearers(Subject.OTHERS, spelt).items(), key=most_first)[:1]
        akin = {spelt, *map(spelling, entity.aliases), *census.sounding_like(spelt), *dict(longer)}
        for each in (each for each in akin if self._referents.usual(each) != each):
            yield _sense_key(each, Kind.ORGANIZATION) if is_town(each) else each

    def describe(self, identity: _Identity, members: Sequence[EventEntity]) -> Entity:
        key, spelt, kind = identity
        columns = [column for member in members for column in member.columns]
        if spelt is None or not self._census.stories(spelt):
            return Entity(key, members[0].value, kind or members[0].kind, ())
        kind = kind or settled_kind(spelt, columns, self._census)
        name = self._census.written(spelt)
        aliases = set(self._aliases(spelt, kind) if key == spelt else ()) - {name}
        return Entity(key, name, kind, tuple(sorted(aliases)))

    def _aliases(self, spelt: str, kind: Kind) -> Iterator[str]:
        """Only what leads to this entity, and so to no other."""
        census = self._census
        subject = Subject.PEOPLE if kind is Kind.PERSON else Subject.OTHERS
        akin = {*census.sounding_like(spelt), *census.bearers(subject, spelt)}
        same = {spelt, *(other for other in akin if self._referents.usual(other) == spelt)}
        forms = [form for other in same for form in census.of(other, Item.WRITTEN)]
        for alias in census.of(spelt, Item.ALIAS):
            if (short := spelling(country_of(alias) or alias)) == spelt:
                forms.append(alias)
            elif not is_office(alias) and self._is_own(short, spelt, subject):
                yield alias
        # "Avon FC" and "Miss Avon" are spelt as Avon is.
        is_place = kind is Kind.PLACE and is_known_place(spelt)
        yield from filter(is_known_place, forms) if is_place else forms

    def _is_own(self, short: str, spelt: str, subject: Subject) -> bool:
        if is_known_place(short) or self._referents.owner(subject, short) != spelt:
            return False
        if subject is Subject.PEOPLE and " " not in short:
            return self._census.beginning(short)[0] <= 1
        return not self._census.stories(short) or self._referents.usual(short) == spelt


def former_keys(entities: Sequence[EventEntity], tallies: Tallies) -> set[str]:
    """Keys that earlier rows may have for these names, which the news now files under others."""
    registry = _Registry(tallies, entities)
    return {key for entity in entities for key in registry.former_keys(entity)}


def settle_entities(
    named: Mapping[int, Sequence[EventEntity]], tallies: Tallies
) -> dict[str, Entity]:
    """Give the named entities of each event, once counted, their key and their kind."""
    registry = _Registry(tallies, (entity for own in named.values() for entity in own))
    identities: dict[str, _Identity] = {}
    members: dict[str, list[EventEntity]] = defaultdict(list)
    for event_id, entities in named.items():
        for entity in entities:
            identity = registry.identify(entity, event_id)
            if identity.kind or identity.key not in identities:
                identities[identity.key] = identity
            members[identity.key].append(entity)
    settled = {key: registry.describe(identities[key], own) for key, own in members.items()}
    for key, own in members.items():
        for entity in own:
            entity.key, entity.kind = key, settled[key].kind
    return settled
