"""What crawls remember, and what they could not store."""

import logging
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from functools import cache
from typing import NamedTuple
from zlib import crc32

from sqlalchemy import Connection, Table, Text, any_, delete, func, literal, select
from sqlalchemy.dialects.postgresql import ARRAY, Insert, insert
from sqlalchemy.sql import ColumnElement

from storage.schema import crawled_days, known_pages, last_crawls, layouts, misses, validators
from storage.sessions import prepare_for_locks

log = logging.getLogger(__name__)

_SITE_LOCKS = 0x62726F_63 << 32


class Miss(NamedTuple):
    """A page that was not stored or, without `is_page`, a fault of a list or a whole source."""

    key: str
    source: str
    day: date
    is_page: bool
    failed: bool
    reason: str
    detail: str
    url: str
    times: int


@contextmanager
def turn_at(connection: Connection, sites: Iterable[str]) -> Iterator[bool]:
    """Wait until no other crawl, on any machine, visits these sites. Yields whether one did.

    The locks go with the connection, so a crash frees them.
    """
    # Every crawl takes them in the same order, so none can wait for one that waits for it.
    locks = sorted({_SITE_LOCKS | crc32(site.encode()): site for site in sites}.items())
    held, waited = [], False
    prepare_for_locks(connection)
    try:
        with connection.begin():
            for lock, site in locks:
                if not connection.scalar(select(func.pg_try_advisory_lock(lock))):
                    log.info("Waiting for another crawl of %s to finish", site)
                    connection.execute(select(func.pg_advisory_lock(lock)))
                    waited = True
                held.append(lock)
        yield waited
    finally:
        if not connection.invalidated:
            with connection.begin():
                for lock in held:
                    connection.execute(select(func.pg_advisory_unlock(lock)))


def known(connection: Connection, keys: Sequence[str]) -> set[str]:
    return set(connection.scalars(select(known_pages.c.key).where(_among(known_pages, keys))))


def remember(connection: Connection, keys: Collection[str]) -> None:
    """These pages are dealt with, so earlier misses of them no longer count."""
    if keys:
        _put(connection, known_pages, [(key,) for key in keys])
        connection.execute(delete(misses).where(_among(misses, keys)))


def save_misses(connection: Connection, rows: Iterable[Miss]) -> None:
    moment = _now(connection)
    _put(connection, misses, [(*row, moment) for row in rows])


def load_validators(
    connection: Connection, sources: Sequence[str]
) -> list[tuple[str, str, str | None, str | None]]:
    query = select(validators).where(validators.c.source.in_(sources))
    return [tuple(row) for row in connection.execute(query)]


def save_validator(
    connection: Connection, source: str, url: str, etag: str | None, last_modified: str | None
) -> None:
    _put(connection, validators, [(source, url, etag, last_modified)])


def load_layouts(connection: Connection, sources: Sequence[str]) -> list[bytes]:
    return list(connection.scalars(select(layouts.c.layout).where(layouts.c.source.in_(sources))))


def save_layout(connection: Connection, source: str, layout: bytes) -> None:
    _put(connection, layouts, [(source, layout)])


def start(connection: Connection, sources: Sequence[str]) -> datetime:
    started = _now(connection)
    _put(connection, last_crawls, [(source, started, False, None) for source in sources])
    return started


def finish_source(
    connection: Connection, source: str, started: datetime, read: Sequence[date], error: str | None
) -> None:
    """Note the days that were read. For those, this crawl's faults replace earlier crawls'."""
    _put(connection, last_crawls, [(source, started, True, error)])
    _put(connection, crawled_days, [(source, day) for day in read])
    earlier = misses.c.source == source, ~misses.c.is_page, misses.c.noticed_at < started
    connection.execute(delete(misses).where(*earlier, misses.c.day.in_(read)))


def _now(connection: Connection) -> datetime:
    return connection.execute(select(func.now())).scalar_one()


def _among(table: Table, keys: Iterable[str]) -> ColumnElement[bool]:
    return table.c.key == any_(literal(list(keys), ARRAY(Text)))


def _put(connection: Connection, table: Table, rows: Sequence[Sequence[object]]) -> None:
    """Insert or replace a few whole rows. `bulk.upsert` would make a temporary table for them."""
    if rows:
        values = [dict(zip(table.c.keys(), row, strict=True)) for row in rows]
        connection.execute(_replacing(table), values)


@cache
def _replacing(table: Table) -> Insert:
    statement = insert(table)
    if others := {c.name: statement.excluded[c.name] for c in table.c if not c.primary_key}:
        return statement.on_conflict_do_update(index_elements=table.primary_key, set_=others)
    return statement.on_conflict_do_nothing()
