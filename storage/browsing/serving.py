"""Connections for a server: pooled, and with a time limit on every statement."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psycopg
from sqlalchemy import Connection, create_engine
from sqlalchemy.exc import DBAPIError

from storage.database import explain, open_connection
from storage.errors import StorageError


class Database:
    def __init__(self, url: Callable[[], str], seconds: float) -> None:
        """`url` is asked for each new connection, as a restarted server may have moved."""
        self._seconds = seconds
        self._engine = create_engine(
            "postgresql+psycopg://", creator=lambda: open_connection(url()), pool_pre_ping=True
        )

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[Connection]:
        """One that only reads sees a single moment, so a run never shows by halves."""
        mode = "READ WRITE" if write else "ISOLATION LEVEL REPEATABLE READ READ ONLY"
        try:
            with self._engine.begin() as connection:
                # Compiling a plan, or starting workers for it, takes longer than these queries.
                connection.exec_driver_sql(
                    f"SET TRANSACTION {mode}; SET LOCAL jit = off; "
                    "SET LOCAL max_parallel_workers_per_gather = 0; "
                    f"SET LOCAL statement_timeout = {max(1, round(1000 * self._seconds))}"
                )
                yield connection
        except (DBAPIError, psycopg.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) and error.orig else error
            if isinstance(cause, psycopg.errors.QueryCanceled):
                raise StorageError(
                    f"A query passed the time limit of {self._seconds:g} s. Try again, or start "
                    "the server with a higher --time-limit."
                ) from error
            raise StorageError(explain(cause)) from error

    def close(self) -> None:
        self._engine.dispose()
