"""Merging and splitting entities."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, select, text

from discovery.corrections.records import FixType, MergeEntities, SplitEntity
from discovery.corrections.typed import read_kind, read_text
from discovery.records import Entity, Kind
from discovery.situating import at_usual_place
from storage import bulk
from storage.corrections.log import Entry
from storage.errors import StorageError
from storage.publishing import found
from storage.publishing.entities import write_entities
from storage.schema import cells, entities

_LISTED_NAMESAKES = 5
_SHOWN = f"""SELECT entity_id, key, name, coalesce(given_type, type) AS type FROM {entities}
    WHERE NOT withdrawn AND"""
_NAMED = text(f"{_SHOWN} lower(name) = lower(:typed) ORDER BY 1")
_NUMBERED = text(f"{_SHOWN} entity_id = CAST(:typed AS numeric)")


def merge_entities(connection: Connection, source: str, target: str) -> Entry:
    """Each is given by its id or its name."""
    old, new = entity_called(connection, source), entity_called(connection, target)
    if old.key == new.key:
        raise StorageError(f"Both are {_called(old)}. Name two different entities.")
    summary = f"Merged {_called(old)} into {_called(new)}"
    return Entry(MergeEntities(old.key, new.key), summary, entity_id=new.entity_id)


def split_entity(connection: Connection, entity: str, rows: Sequence[int], name: str = "") -> Entry:
    """Give these rows the entity that has the name, or else a new one: by default a namesake."""
    old = entity_called(connection, entity)
    query = select(cells.c.row_id).where(cells.c.entity_id == old.entity_id, ~cells.c.withdrawn)
    naming, chosen = set(connection.scalars(query)), sorted(set(rows))
    if not chosen:
        raise StorageError(f"Choose the rows in which {old.name} is someone else.")
    if strays := [id_ for id_ in chosen if id_ not in naming]:
        raise StorageError(f"Row {strays[0]} does not name {_called(old)}.")
    key, id_, name = _other(connection, old, read_text(name) or old.name)
    split = SplitEntity(old.key, key, tuple(sorted(found.with_twins(connection, chosen))))
    where = f"row{'s' if chosen[1:] else ''} {', '.join(map(str, chosen))}"
    summary = f"Split {name} (entity {id_}) from {_called(old)} in {where}"
    return Entry(split, summary, entity_id=id_)


def fix_type(connection: Connection, entity: str, kind: str) -> Entry:
    own, new = entity_called(connection, entity), read_kind(kind)
    if own.type == new:
        raise StorageError(f"The type of {_called(own)} is already {new}.")
    summary = f"Changed the type of {_called(own)} from {own.type} to {new}"
    return Entry(FixType(own.key, new), summary, entity_id=own.entity_id)


def _other(connection: Connection, old: Row[Any], typed: str) -> tuple[str, int, str]:
    """The key, id and name of the entity that has this other name or id, or of a new one."""
    if typed.lower() != old.name.lower() and (_is_id(typed) or _entities(connection, typed)):
        known = entity_called(connection, typed)
        if known.key == old.key:
            raise StorageError(f"Both are {_called(old)}. Name another entity.")
        return known.key, known.entity_id, known.name
    key = f"{old.key}#{bulk.next_id(connection, entities.c.entity_id)}"
    new = Entity(key, typed, Kind(old.type), ())
    # A namesake is known only not to lie where the other does.
    (id_,) = write_entities(connection, [new if typed == old.name else at_usual_place(new)])
    return key, id_, typed


def _is_id(typed: str) -> bool:
    return typed.isascii() and typed.isdecimal()


def _entities(connection: Connection, typed: str) -> Sequence[Row[Any]]:
    return connection.execute(_NUMBERED if _is_id(typed) else _NAMED, {"typed": typed}).all()


def entity_called(connection: Connection, typed: str) -> Row[Any]:
    typed = read_text(typed)
    match _entities(connection, typed):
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
