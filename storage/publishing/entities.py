"""Writes the entities that cells name, and withdraws those that none names any more."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from sqlalchemy import Connection, exists, select, update

from discovery.identity import identify_entities
from discovery.records import Entity, Kind
from storage import bulk
from storage.publishing.known import has_key, known_entities
from storage.schema import cells, entities


def write_entities(connection: Connection, found: Sequence[Entity]) -> list[int]:
    """Return their ids."""
    known = known_entities(connection, (entity.key for entity in found))
    ids = identify_entities(found, known, bulk.next_id(connection, entities.c.entity_id))
    rows = (
        (ids[e.key], e.key, e.name, e.kind.value, list(e.aliases), list(e.aliases), False, None)
        for e in found
    )
    bulk.upsert(connection, entities, entities.c.keys(), rows)
    return list(ids.values())


def load_entities(connection: Connection, keys: Iterable[str]) -> dict[str, Entity]:
    """As they were found."""
    query = select(*entities.c["key", "name", "type", "found_aliases"]).where(has_key(keys))
    return {
        key: Entity(key, name, Kind(kind), tuple(aliases))
        for key, name, kind, aliases in connection.execute(query)
    }


def write_aliases(connection: Connection, aliases: Mapping[str, Sequence[str]]) -> None:
    if ids := known_entities(connection, aliases):
        rows = ((id_, list(aliases[key])) for key, id_ in ids.items())
        bulk.update_by_key(connection, entities, ("entity_id", "aliases"), rows)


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
