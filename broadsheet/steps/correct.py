"""Removed and restored articles -> their events and rows, without waiting for the night."""

from collections.abc import Sequence
from enum import StrEnum

from sqlalchemy import Connection

from broadsheet.home import Home
from broadsheet.steps.analyse import Method, method_of
from broadsheet.steps.discover import discover, is_learnt
from storage import runs
from storage.corrections import purging
from storage.database import take_turn


class Deferred(StrEnum):
    """Why the update is left to the next run, in the words that the user is told."""

    BUSY = "A run is going on. The next one will bring the other rows up to date."
    UNLEARNT = (
        "The tables have yet to be learnt with this release and these settings. "
        "The next run will do that, and bring the other rows up to date."
    )


def catch_up(home: Home, wait: bool = False) -> int | Deferred:
    """Return the run's id. It never starts a pass over the whole archive."""
    with home.connect() as connection:
        if not take_turn(connection, wait=wait):
            return Deferred.BUSY
        method = method_of(home)
        with connection.begin():
            if not is_learnt(connection, method):
                return Deferred.UNLEARNT
        return _discover(connection, method)


def purge(home: Home, ids: Sequence[int] | None) -> tuple[list[int], list[int]]:
    """Erase these removed articles, or all. Return those erased, and the copies that are left."""
    with home.connect() as connection:
        take_turn(connection)
        with connection.begin():
            erased = purging.purgeable(connection, ids)
            is_pending = purging.is_counted(connection, erased)
        if is_pending:  # Their readings are needed once more, to take them out of the counts.
            _discover(connection, method_of(home))
        with connection.begin():
            return erased, purging.purge(connection, erased)


def _discover(connection: Connection, method: Method) -> int:
    with runs.recorded(connection, "run") as run_id:
        discover(connection, method, run_id, method.workers)
    return run_id
