"""Trained extractors by name and version. Training a name again keeps its earlier versions."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from storage.browsing.queries import Result
from storage.errors import StorageError
from storage.schema.extractors import models


class Stored(NamedTuple):
    model: bytes
    trained_on: Sequence[bytes]


def save(
    connection: Connection, name: str, method: str, roles: Sequence[str], stored: Stored
) -> int:
    """Return the new version's number."""
    connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(f"extractor {name}"))))
    latest = connection.scalar(select(func.max(models.c.version)).where(models.c.name == name))
    version = int(latest or 0) + 1
    described = {"name": name, "version": version, "method": method, "roles": list(roles)}
    connection.execute(insert(models).values(described | stored._asdict()))
    return version


def _chosen(name: str, version: int | None) -> ColumnElement[bool]:
    named = models.c.name == name
    return named if version is None else named & (models.c.version == version)


def _missing(name: str, version: int | None) -> StorageError:
    which = "" if version is None else f"version {version} of an "
    return StorageError(
        f"There is no {which}extractor {name!r}. `broadsheet extractor list` shows those there are."
    )


def load(connection: Connection, name: str, version: int | None = None) -> Stored:
    """The latest version, unless one is given."""
    query = select(models.c.model, models.c.trained_on).where(_chosen(name, version))
    row = connection.execute(query.order_by(models.c.version.desc()).limit(1)).first()
    if row is None:
        raise _missing(name, version)
    return Stored(*row)


def remove(connection: Connection, name: str, version: int | None = None) -> int:
    """All versions, unless one is given. Return how many there were."""
    removed = connection.execute(delete(models).where(_chosen(name, version))).rowcount
    if not removed:
        raise _missing(name, version)
    return removed


def listing(connection: Connection) -> Result:
    described = (models.c[name] for name in ("name", "version", "method", "roles"))
    query = select(
        *described,
        func.cardinality(models.c.trained_on).label("articles"),
        func.date_trunc("second", models.c.trained_at).label("trained_at"),
    )
    rows = connection.execute(query.order_by(models.c.name, models.c.version))
    return Result(list(rows.keys()), iter(rows.all()))
