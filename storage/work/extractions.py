"""What the extractors that are switched on have found in each article."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, func, select

from discovery.records import Kind
from storage import bulk
from storage.errors import StorageError
from storage.schema import columns
from storage.schema.analysis import extractions
from storage.schema.extractors import models


def fingerprint(connection: Connection, names: Iterable[str]) -> str:
    """Changes when one of these extractors gets another latest version."""
    parts = []
    for name in names:
        latest = select(func.md5(models.c.model)).where(models.c.name == name)
        if not (part := connection.scalar(latest.order_by(models.c.version.desc()).limit(1))):
            raise StorageError(
                f"There is no extractor {name!r}. Train it, or take it out of `extractors` in "
                "settings.toml."
            )
        parts.append(part)
    return "".join(parts)


def published_kinds(connection: Connection, patterns: Mapping[str, str]) -> dict[str, Kind]:
    """For the roles that have a column already, known by its pattern, the kind that it has."""
    kinds = {}
    for role, pattern in patterns.items():
        query = select(columns.c.kind).where(columns.c.patterns == [pattern])
        if kind := connection.scalar(query.order_by(columns.c.column_id).limit(1)):
            kinds[role] = Kind(kind)
    return kinds


def load(connection: Connection, name: str, recipe: str, ids: Iterable[int]) -> dict[int, bytes]:
    e = extractions.c
    wanted = e.extractor == name, e.recipe == recipe, bulk.among(e.article_id, ids)
    return bulk.mapping(connection, select(e.article_id, e.fillers).where(*wanted))


def save(connection: Connection, name: str, recipe: str, packed: Mapping[int, bytes]) -> None:
    rows = ((id_, name, recipe, fillers) for id_, fillers in packed.items())
    bulk.upsert(connection, extractions, extractions.c.keys(), rows)
