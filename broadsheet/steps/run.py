"""A whole run, as the command line and the Python API make it."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import astuple
from sqlalchemy import Connection

from broadsheet.steps.analyse import Method
from broadsheet.steps.crawl import Harvest
from broadsheet.steps.discover import discover
from broadsheet.steps.ingest import Intake
from broadsheet.steps.notify import notify
from crawler.records import Days
from storage import runs
from storage.database import take_turn


class Finished(NamedTuple):
    run_id: int
    taken: Intake | Harvest | None
    new_tables: list[str]


def run(
    connection: Connection,
    method: Method,
    take_in: Callable[[Connection], Intake | Harvest] | None,
    kind: runs.RunKind = "run",
    days: Days | None = None,
) -> Finished:
    """Wait for other runs, take in articles, discover, publish, and tell those who watch."""
    take_turn(connection)
    with runs.recorded(connection, kind, *(astuple(days) if days else ())) as run_id:
        taken = take_in(connection) if take_in else None
        new_tables = discover(connection, method, run_id, method.workers, kind == "rebuild")
    notify(connection, kind)
    return Finished(run_id, taken, new_tables)
