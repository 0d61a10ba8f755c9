"""Merging and splitting entities."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, select, text

from discovery.corrections.records import MergeEntities, SplitEntity
from discovery.corrections.typed import read_text
from discovery.records import Entity, Kind
from storage import bulk
from storage.corrections.log import Entry
from storage.errors import StorageError
from storage.publishing import found
from storage.publishing.entities import write_entities
from storage.schema import cells, entities

_LISTED_NAMESAKES = 5
_NAMED = text(f"""SELECT entity_id, key, name, type FROM {entities}
    WHERE NOT withdrawn AND lower(name) = lower(:typed) ORDER BY 1""")
_NUMBERED = text(f"""SELECT entity_id, key, name, type FROM {entities}
    WHERE NOT withdrawn AND entity_id = CAST(:typed AS numeric)""")


def merge_entities(connection: Connection, source: str, target: str) -> Entry:
    """Each is given by its id or its name."""
    old, new = _entity(connection, source), _entity(connection, target)
    if old.key == new.key:
        raise StorageError(f"Both are {_called(old)}. Name two different entities.")
    summary = f"Merged {_called(old)} into {_called(new)}"
    return Entry(MergeEntities(old.key, new.key), summary, entity_id=new.entity_id)


def split_entity(connection: Connection, entity: str, rows: Sequence[int], name: str = "") -> Entry:
    """Give these rows an entity of their own, by default a namesake."""
    old = _entity(connection, entity)
    query = select(cells.c.row_id).where(cells.c.entity_id == old.entity_id, ~cells.c.withdrawn)
    naming, chosen = set(connection.scalars(query)), sorted(set(rows))
    if not chosen:
        raise StorageError(f"Choose the rows in which {old.name} is someone else.")
    if strays := [id_ for id_ in chosen if id_ not in naming]:
        raise StorageError(f"Row {strays[0]} does not name {_called(old)}.")
    key = f"{old.key}#{bulk.next_id(connection, entities.c.entity_id)}"
    new = Entity(key, read_text(name) or old.name, Kind(old.type), ())
    (id_,) = write_entities(connection, [new])
    split = SplitEntity(old.key, key, tuple(sorted(found.with_twins(connection, chosen))))
    where = f"row{'s' if chosen[1:] else ''} {', '.join(map(str, chosen))}"
    summary = f"Split {new.name} (entity {id_}) from {_called(old)} in {where}"
    return Entry(split, summary, entity_id=id_)


def _entity(connection: Connection, typed: str) -> Row[Any]:
    typed = read_text(typed)
    query = _NUMBERED if typed.isascii() and typed.isdecimal() else _NAMED
    match connection.execute(query, {"typed": typed}).all():
        case []:
            raise StorageError(f"No entity in news.entities has the id or the name {typed!r}.")
        case [only]:
            return only
        case several:
            ids = ", ".join(str(entity.entity_id) for entity in several[:_LISTED_NAMESAKES])
            raise StorageError(
                f"{len(several)} entities are named {typed!r}. Give an id, such as {ids}."
            )


def _called(entity: Row[Any]) -> str:
    return f"{entity.name} (entity {entity.entity_id})"
