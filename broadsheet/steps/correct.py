"""Removed and restored articles -> their events and rows, without waiting for the night."""

from collections.abc import Sequence

from sqlalchemy import Connection

from broadsheet.home import Home
from broadsheet.steps.analyse import method_of
from broadsheet.steps.discover import discover
from storage import runs
from storage.corrections import purging
from storage.database import take_turn


def catch_up(home: Home) -> int | None:
    """Return the run's id, or None if another run has the turn."""
    with home.connect() as connection:
        return _discover(home, connection) if take_turn(connection, wait=False) else None


def purge(home: Home, ids: Sequence[int] | None) -> tuple[list[int], list[int]]:
    """Erase these removed articles, or all. Return those erased, and the copies that are left."""
    with home.connect() as connection:
        take_turn(connection)
        with connection.begin():
            erased = purging.purgeable(connection, ids)
            is_pending = purging.is_counted(connection, erased)
        if is_pending:  # Their readings are needed once more, to take them out of the counts.
            _discover(home, connection)
        with connection.begin():
            return erased, purging.purge(connection, erased)


def _discover(home: Home, connection: Connection) -> int:
    method = method_of(home)
    with runs.recorded(connection, "run") as run_id:
        discover(connection, method, run_id, method.workers)
    return run_id
