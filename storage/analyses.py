"""What discovery has worked out for each article, kept as bytes that only discovery can read."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta

from sqlalchemy import Connection, Date, Select, cast, delete, exists, func, or_, select

from storage import bulk
from storage.schema import articles, parses, readings, sketches


def unsketched(connection: Connection) -> list[int]:
    ids = articles.c.article_id
    query = select(ids).where(~exists().where(sketches.c.article_id == ids)).order_by(ids)
    return list(connection.scalars(query))


def save_sketches(
    connection: Connection, packed: Mapping[int, bytes], copies: Mapping[int, int]
) -> None:
    rows = ((id_, sketch, copies.get(id_)) for id_, sketch in packed.items())
    bulk.copy(connection, sketches, ("article_id", "sketch", "copy_of"), rows)


def original_sketches(connection: Connection) -> dict[int, bytes]:
    return bulk.mapping(connection, _originals())


def original_sketches_near(
    connection: Connection, ids: Sequence[int], window: timedelta
) -> dict[int, bytes]:
    """Those published within `window` of a day of the given articles. Undated ones are near all."""
    day = cast(articles.c.published_at, Date)
    days = set(connection.scalars(select(day).where(bulk.among(articles.c.article_id, ids))))
    query = _originals().join_from(sketches, articles)
    if None not in days:
        reach = range(-window.days - 1, window.days + 2)
        near = {d + timedelta(days=step) for d in days for step in reach}
        query = query.where(or_(day.is_(None), day == func.any(sorted(near))))
    return bulk.mapping(connection, query)


def copies(connection: Connection) -> dict[int, int]:
    """Map each copy to its original."""
    query = select(sketches.c.article_id, sketches.c.copy_of).where(sketches.c.copy_of.is_not(None))
    return bulk.mapping(connection, query)


def unread(connection: Connection, recipe: str) -> list[int]:
    """The originals that have no reading made with this recipe."""
    ids = sketches.c.article_id
    is_read = exists().where(readings.c.article_id == ids, readings.c.recipe == recipe)
    query = select(ids).where(sketches.c.copy_of.is_(None), ~is_read).order_by(ids)
    return list(connection.scalars(query))


def load_parses(connection: Connection, ids: Sequence[int], recipe: str) -> dict[int, bytes]:
    query = select(parses.c.article_id, parses.c.parse).where(
        bulk.among(parses.c.article_id, ids), parses.c.recipe == recipe
    )
    return bulk.mapping(connection, query)


def save_parses(connection: Connection, packed: Mapping[int, bytes], recipe: str) -> None:
    rows = ((id_, recipe, parse) for id_, parse in packed.items())
    bulk.upsert(connection, parses, ("article_id", "recipe", "parse"), rows)


def save_readings(connection: Connection, packed: Mapping[int, bytes], recipe: str) -> None:
    rows = ((id_, recipe, reading) for id_, reading in packed.items())
    bulk.upsert(connection, readings, ("article_id", "recipe", "reading"), rows)


def all_readings(connection: Connection) -> Iterator[tuple[int, bytes]]:
    query = select(readings.c.article_id, readings.c.reading).execution_options(yield_per=2000)
    return iter(connection.execute(query))


def forget_all_but_parses(connection: Connection) -> None:
    connection.execute(delete(readings))
    connection.execute(delete(sketches))


def _originals() -> Select[int, bytes]:
    query = select(sketches.c.article_id, sketches.c.sketch).where(sketches.c.copy_of.is_(None))
    return query.order_by(sketches.c.article_id)
