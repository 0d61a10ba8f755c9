"""Writes the entities that cells name, and withdraws those that none names any more."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from sqlalchemy import Connection, exists, func, select, update

from discovery.identity import identify_entities
from discovery.places.gazetteer import Location
from discovery.records import Entity, Kind
from storage import bulk
from storage.publishing.known import has_key, known_entities
from storage.schema import cells, entities

_FOUND_COLUMNS = [column.name for column in entities.c if column.name != "given_type"]


def write_entities(connection: Connection, found: Sequence[Entity]) -> list[int]:
    """Return their ids."""
    known = known_entities(connection, (entity.key for entity in found))
    ids = identify_entities(found, known, bulk.next_id(connection, entities.c.entity_id))
    bulk.upsert(connection, entities, _FOUND_COLUMNS, (_line(ids[e.key], e) for e in found))
    return list(ids.values())


def _line(id_: int, entity: Entity) -> tuple[object, ...]:
    names, location = list(entity.aliases), (getattr(entity, part) for part in Location._fields)
    return id_, entity.key, entity.name, entity.kind.value, names, names, False, None, *location


def load_entities(connection: Connection, keys: Iterable[str]) -> dict[str, Entity]:
    """As they were found."""
    own = entities.c["key", "name", "type", "found_aliases", *Location._fields]
    query = select(*own).where(has_key(keys))
    return {
        key: Entity(key, name, Kind(kind), tuple(aliases), *location)
        for key, name, kind, aliases, *location in connection.execute(query)
    }


def people_among(connection: Connection, keys: Iterable[str]) -> set[str]:
    is_person = func.coalesce(entities.c.given_type, entities.c.type) == Kind.PERSON.value
    return set(connection.scalars(select(entities.c.key).where(has_key(keys), is_person)))


def write_corrected(
    connection: Connection, aliases: Mapping[str, Sequence[str]], kinds: Mapping[str, Kind]
) -> None:
    """Give each entity of `aliases` those names, and its type from `kinds` or else as found."""
    if ids := known_entities(connection, aliases):
        given = {key: kind.value for key, kind in kinds.items()}
        rows = ((id_, list(aliases[key]), given.get(key)) for key, id_ in ids.items())
        bulk.update_by_key(connection, entities, ("entity_id", "aliases", "given_type"), rows)


def keep_those_in_use(
    connection: Connection, ids: Collection[int], successors: Mapping[str, str]
) -> None:
    """Of these, show the ones that have a cell. The others forward to their new key, if any."""
    id_, own = entities.c.entity_id, update(entities).where(bulk.among(entities.c.entity_id, ids))
    is_used = exists().where(cells.c.entity_id == id_, ~cells.c.withdrawn)
    connection.execute(
        own.where(entities.c.withdrawn, is_used).values(withdrawn=False, merged_into=None)
    )
    withdrawal = own.where(~entities.c.withdrawn, ~is_used).values(withdrawn=True)
    gone = bulk.mapping(connection, withdrawal.returning(entities.c.key, id_))
    heirs = known_entities(connection, successors.values())
    pairs = {gone[old]: heirs[new] for old, new in successors.items() if old in gone}
    bulk.forward(connection, entities, pairs)


def forward_merged(connection: Connection, into: Mapping[str, str]) -> None:
    """Undoing the last of several mergers gives the earlier ones another successor."""
    if into:
        ids = known_entities(connection, {*into, *into.values()})
        gone = select(entities.c.key).where(has_key(into), entities.c.withdrawn)
        rows = [(ids[key], ids[into[key]]) for key in connection.scalars(gone)]
        bulk.update_by_key(connection, entities, ("entity_id", "merged_into"), rows)
