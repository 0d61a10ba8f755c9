"""Connecting, and taking turns."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from sqlalchemy import Connection, NullPool, create_engine, func, select
from sqlalchemy.exc import DBAPIError

from storage import migrations
from storage.bulk import driver
from storage.errors import StorageError, first_line
from storage.sessions import prepare_for_locks

log = logging.getLogger(__name__)

_OLDEST_SERVER = 15
_RUN_LOCK = 0x62726F_02


@contextmanager
def connect(url: str) -> Iterator[Connection]:
    """A connection to an up-to-date database. Its failures leave the block as StorageError."""
    engine = create_engine(
        "postgresql+psycopg://", creator=lambda: open_connection(url), poolclass=NullPool
    )
    try:
        with engine.connect() as connection:
            _check_server(driver(connection).info)
            with connection.begin():
                migrations.upgrade(connection)
            yield connection
    except (DBAPIError, psycopg.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) and error.orig else error
        raise StorageError(explain(cause)) from error


def take_turn(connection: Connection, wait: bool = True) -> bool:
    """Wait for other runs. The turn lasts as long as the connection, so a crash frees it."""
    prepare_for_locks(connection)
    with connection.begin():
        if not connection.scalar(select(func.pg_try_advisory_lock(_RUN_LOCK))):
            if not wait:
                return False
            log.info("Waiting for another run to finish")
            connection.execute(select(func.pg_advisory_lock(_RUN_LOCK)))
    return True


def open_connection(url: str) -> psycopg.Connection[tuple[object, ...]]:
    # libpq reads the URL, so whatever works in psql works here.
    try:
        options = psycopg.conninfo.conninfo_to_dict(url.replace("+psycopg://", "://", 1))
    except psycopg.ProgrammingError:
        # libpq's message would quote the URL, password and all.
        raise StorageError(
            "The database URL is not of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE."
        ) from None
    defaults: dict[str, str | int | None] = {
        "connect_timeout": 10,
        "application_name": "broadsheet",
    }
    conninfo = psycopg.conninfo.make_conninfo(
        "", **defaults | options | {"client_encoding": "utf8"}
    )
    connection = psycopg.connect(conninfo, prepare_threshold=None)
    connection.execute("SET TIME ZONE 'UTC'; SET DateStyle = 'ISO'")
    # Cells, evidence and articles make nine tables. Planned by eights, every article is read.
    connection.execute("SET join_collapse_limit = 11; SET from_collapse_limit = 11")
    connection.commit()
    return connection


def _check_server(server: psycopg.ConnectionInfo) -> None:
    version = server.server_version // 10_000
    if version < _OLDEST_SERVER:
        raise StorageError(
            f"The server runs PostgreSQL {version}. Use version {_OLDEST_SERVER} or later."
        )
    if (encoding := server.parameter_status("server_encoding")) != "UTF8":
        raise StorageError(
            f"The database's encoding is {encoding}. Use one created with ENCODING 'UTF8'."
        )


def explain(error: BaseException) -> str:
    hint = error.diag.message_hint if isinstance(error, psycopg.Error) else None
    return f"PostgreSQL: {first_line(error).rstrip('.')}. {hint or ''}".strip()
