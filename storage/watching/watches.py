"""The list of watches."""

import re
import secrets
from datetime import datetime
from typing import NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, select, update
from sqlalchemy.dialects.postgresql import insert

from storage.errors import StorageError
from storage.schema.watching import watches
from storage.watching.subjects import Subject

LONGEST_NAME = 60

_NAME = re.compile(rf"\w[\w-]{{0,{LONGEST_NAME - 1}}}")


class Watch(NamedTuple):
    watch_id: int
    name: str
    subject: Subject
    token: str
    created_at: datetime
    problem: str | None


def create(connection: Connection, name: str, subject: Subject) -> Watch:
    if not _NAME.fullmatch(name):
        raise StorageError(
            f"A watch's name is up to {LONGEST_NAME} letters, digits, - and _, such as big-deals."
        )
    values = {"subject": msgspec.to_builtins(subject), "token": secrets.token_urlsafe(24)}
    new = insert(watches).values(name=name.lower(), **values).on_conflict_do_nothing()
    if not connection.scalar(new.returning(watches.c.watch_id)):
        raise StorageError(f"There is already a watch named {name}. Choose another, or remove it.")
    return named(connection, name)


def listed(connection: Connection, *conditions: ColumnElement[bool]) -> list[Watch]:
    lines = connection.execute(
        select(*watches.c[Watch._fields]).where(*conditions).order_by(watches.c.name)
    )
    return [Watch(*line)._replace(subject=msgspec.convert(line.subject, Subject)) for line in lines]


def named(connection: Connection, name: str) -> Watch:
    if found := listed(connection, watches.c.name == name.lower()):
        return found[0]
    names = ", ".join(watch.name for watch in listed(connection)) or "none"
    # What was typed may be an address in the wrong place, and so is not repeated.
    raise StorageError(f"There is no watch of that name. There are: {names}.")


def with_token(connection: Connection, token: str) -> Watch | None:
    return next(iter(listed(connection, watches.c.token == token)), None)


def note_problem(connection: Connection, watch: Watch, problem: str | None) -> None:
    own = watches.c.watch_id == watch.watch_id
    connection.execute(update(watches).where(own).values(problem=problem))


def remove(connection: Connection, watch: Watch) -> None:
    connection.execute(delete(watches).where(watches.c.watch_id == watch.watch_id))
