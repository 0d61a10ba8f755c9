"""Stored articles -> published tables."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from broadsheet.pool import Pool
from broadsheet.steps.analyse import BATCH, Method
from broadsheet.steps.ask_saving import apply_saved
from broadsheet.steps.events import sketch_articles
from broadsheet.steps.store import match_released
from broadsheet.steps.update import Update
from storage import publishing
from storage.database import take_turn
from storage.work import analyses, extractions, memory, removals

log = logging.getLogger(__name__)


def discover(
    connection: Connection, method: Method, run_id: int, workers: int = 0, rebuild: bool = False
) -> list[str]:
    """Bring the tables up to date with the articles, and name the tables that are new."""
    new_tables, updates = [], 0
    with prepared(connection, method, workers, rebuild) as pool:
        while (update := Update(connection, pool, method)).articles:
            new_tables += update.publish(run_id)
            updates += 1
            with connection.begin():
                publishing.refresh_statistics(connection)
        asked = apply_saved(connection, pool, method, run_id)
    if not updates and asked is None:
        log.info("Nothing new to discover")
    return new_tables + (asked or [])


@contextmanager
def prepared(
    connection: Connection, method: Method, workers: int, rebuild: bool = False
) -> Iterator[Pool]:
    """Take the turn, and put on the waiting list every article that the tables are to take in."""
    take_turn(connection)
    with connection.begin():
        publishing.hold_tables(connection)
        match_released(connection)
        removals.unsketch(connection)
        if rebuild:
            analyses.forget_for_rebuild(connection)
        recipe = _recipe(connection, method)
        if rebuild or memory.state(connection).recipe != recipe:
            memory.forget(connection, recipe)
        new = analyses.unsketched(connection)
        work = len(new) + len(analyses.unread(connection, method.reading_recipe))
    with Pool(workers, work // BATCH) as pool:
        sketch_articles(connection, pool, new)
        with connection.begin():
            publishing.hold_tables(connection)
            removals.queue(connection)
        yield pool


def is_learnt(connection: Connection, method: Method) -> bool:
    """False if the next run starts afresh: after an upgrade, say, or a change of settings."""
    is_current = memory.state(connection).recipe == _recipe(connection, method)
    return is_current and memory.load_catalogue(connection) is not None


def _recipe(connection: Connection, method: Method) -> str:
    return method.recipe + extractions.fingerprint(connection, method.settings.extractors)
