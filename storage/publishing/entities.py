"""Writes the entities that cells name, and withdraws those that none names any more."""

from collections.abc import Collection, Mapping, Sequence

from sqlalchemy import Connection, exists, update

from discovery.identity import identify_entities
from discovery.records import Entity
from storage import bulk
from storage.publishing.known import known_entities
from storage.schema import cells, entities

_COLUMNS = ("entity_id", "key", "name", "type", "aliases", "withdrawn", "merged_into")


def write_entities(connection: Connection, found: Sequence[Entity]) -> dict[str, int]:
    """Return their ids by key."""
    known = known_entities(connection, (entity.key for entity in found))
    ids = identify_entities(found, known, bulk.next_id(connection, entities.c.entity_id))
    rows = ((ids[e.key], e.key, e.name, e.kind.value, list(e.aliases), False, None) for e in found)
    bulk.upsert(connection, entities, _COLUMNS, rows)
    return ids


def withdraw_unused(
    connection: Connection, released: Collection[int], renamed: Mapping[str, str]
) -> None:
    """`released` have lost a cell. One that has none left forwards to its new key, if any."""
    id_ = entities.c.entity_id
    is_used = exists().where(cells.c.entity_id == id_, ~cells.c.withdrawn)
    withdrawal = update(entities).where(bulk.among(id_, released), ~is_used).values(withdrawn=True)
    gone = bulk.mapping(connection, withdrawal.returning(entities.c.key, id_))
    ids = known_entities(connection, renamed.values())
    successors = {gone[old]: ids[new] for old, new in renamed.items() if old in gone}
    bulk.forward(connection, entities, successors)
