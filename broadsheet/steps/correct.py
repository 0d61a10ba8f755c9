"""Removed and restored articles -> their events and rows, without waiting for the night."""

from broadsheet.home import Home
from broadsheet.steps.analyse import method_of
from broadsheet.steps.discover import discover
from storage import runs
from storage.database import take_turn


def catch_up(home: Home) -> int | None:
    """Return the run's id, or None if another run has the turn."""
    method = method_of(home)
    with home.connect() as connection:
        if not take_turn(connection, wait=False):
            return None
        with runs.recorded(connection, "run") as run_id:
            discover(connection, method, run_id, method.workers)
    return run_id
