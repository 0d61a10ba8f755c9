"""What a watch is on, and the rows that this is today."""

from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal
from typing import Self, TypeVar

from msgspec import Struct
from sqlalchemy import Connection

from discovery.places.gazetteer import countries
from storage.browsing import catalog, entities, facts, queries
from storage.browsing.selection import Selection
from storage.errors import StorageError

T = TypeVar("T")


class Rows(Struct, frozen=True, tag="table", omit_defaults=True):
    """A table with its page's filters. Names and ids are those of the day it was chosen."""

    table: str
    first: date | None = None
    last: date | None = None
    words: str = ""
    entity_id: int | None = None
    status: str = ""
    at_least: dict[str, Decimal] = {}
    at_most: dict[str, Decimal] = {}
    equal: dict[str, str] = {}
    # By column of ids, the entity that it holds.
    naming: dict[str, int] = {}
    without: list[str] = []

    @classmethod
    def of(cls, chosen: Selection) -> Self:
        entity_id = chosen.entities[0] if chosen.entities and not chosen.words else None
        ids = chosen.table.parts("id")
        return cls(
            chosen.table.name,
            first=chosen.first,
            last=chosen.last,
            words=chosen.words,
            entity_id=entity_id,
            status=chosen.status,
            at_least=dict(chosen.at_least),
            at_most=dict(chosen.at_most),
            equal={column: value for column, value in chosen.equal.items() if column not in ids},
            naming={column: int(value) for column, value in chosen.equal.items() if column in ids},
            without=list(chosen.without),
        )

    def selection(self, connection: Connection) -> Selection:
        """Refuses a filter that cannot be applied, or its rows would pass for filtered ones."""
        name = queries.present_name(connection, self.table)
        table = catalog.load_tables(connection, [name])[name]
        renamed = catalog.columns_now_called(connection, self.table)
        numbers = ["confidence", "independent_reports", *table.number_columns]
        texts = [role.name for role in table.roles if not role.is_numeric]
        texts += [*table.parts("unit"), *table.parts("country")]

        def present(filters: Mapping[str, T], kind: str, known: list[str]) -> dict[str, T]:
            now = {renamed.get(column, column): value for column, value in filters.items()}
            if lost := now.keys() - known:
                raise StorageError(
                    f"{name} has no column of {kind} named {min(lost)!r}. "
                    f"It has {', '.join(known) or 'none'}."
                )
            return now

        equal = present(self.equal, "text", texts)
        for column in table.parts("country"):
            if column in equal and equal[column] not in countries():
                raise StorageError(f"{column} holds a country's code, such as KE for Kenya.")
        named = entities.ids_named(connection, self.words, name) if self.words else []
        naming = present(self.naming, "names", table.parts("id"))
        ids = {column: str(_living_entity(connection, id_)) for column, id_ in naming.items()}
        return Selection(
            table,
            first=self.first,
            last=self.last,
            words=self.words,
            entities=[_living_entity(connection, self.entity_id)] if self.entity_id else named,
            status=self.status,
            at_least=present(self.at_least, "numbers", numbers),
            at_most=present(self.at_most, "numbers", numbers),
            equal=equal | ids,
            without=list(present(dict.fromkeys(self.without), "numbers", [*table.number_columns])),
        )


class Entity(Struct, frozen=True, tag="entity"):
    """Its published rows in every table."""

    entity_id: int


class NewTables(Struct, frozen=True, tag="new tables"):
    pass


Subject = Rows | Entity | NewTables


def present_entity(connection: Connection, entity_id: int) -> int:
    return facts.successor(connection, "entity", entity_id) or entity_id


def _living_entity(connection: Connection, entity_id: int) -> int:
    present = present_entity(connection, entity_id)
    if not entities.load_entity(connection, present):
        raise StorageError(f"There is no entity {present}. It may have been withdrawn.")
    return present


def query_of(connection: Connection, subject: Rows | Entity) -> str:
    """The SQL that gives the ids of its rows, with today's names and entities."""
    if isinstance(subject, Rows):
        return f"SELECT row_id {subject.selection(connection).source}"
    entity_id = _living_entity(connection, subject.entity_id)
    return f"""SELECT row_id FROM news.facts f WHERE published AND EXISTS (SELECT FROM news.cells c
        WHERE c.row_id = f.row_id AND entity_id = {entity_id:d})"""


def in_words(connection: Connection, subject: Subject) -> str:
    def name_of(entity_id: int) -> str:
        entity = entities.load_entity(connection, present_entity(connection, entity_id))
        return entity.name if entity else f"entity {entity_id}"

    if isinstance(subject, NewTables):
        return "new tables"
    if isinstance(subject, Entity):
        return f"rows about {name_of(subject.entity_id)}"
    parts: Iterable[object] = (
        catalog.now_called(connection, subject.table) or subject.table,
        subject.entity_id and f"about {name_of(subject.entity_id)}",
        subject.words and f"with “{subject.words}”",
        subject.first and f"from {subject.first}",
        subject.last and f"to {subject.last}",
        subject.status,
        *(f"{column} at least {number:,f}" for column, number in subject.at_least.items()),
        *(f"{column} at most {number:,f}" for column, number in subject.at_most.items()),
        *(f"{column} is {value}" for column, value in subject.equal.items()),
        *(f"{c.removesuffix('_id')} is {name_of(id_)}" for c, id_ in subject.naming.items()),
        *(f"no number for {column}" for column in subject.without),
    )
    return ", ".join(str(part) for part in parts if part)
