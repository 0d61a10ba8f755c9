"""Stored articles -> published tables."""

import gc
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import msgspec
from sqlalchemy import Connection

from broadsheet.pool import Pool
from broadsheet.progress import stage
from broadsheet.steps import events
from broadsheet.steps.analyse import BATCH, Method, analyse
from discovery import pipeline
from discovery.analysis import Reading
from discovery.identity import EventIds
from storage import analyses, publishing, runs
from storage.database import take_turn

log = logging.getLogger(__name__)


def discover(
    connection: Connection, method: Method, workers: int = 0, rebuild: bool = False
) -> list[str]:
    """Bring the tables up to date with the articles, and name the tables that are new."""
    take_turn(connection)
    with connection.begin():
        if not rebuild and runs.is_up_to_date(connection, method.recipe):
            log.info("Nothing new to discover")
            return []
        run_id = runs.start(connection, "rebuild" if rebuild else "run")
        if rebuild:
            analyses.forget_all_but_parses(connection)
    groups = _analyse_and_group(connection, method, workers)
    with _without_cycle_collection():
        with stage("Discovering tables"):
            with connection.begin():
                ids = publishing.number_events(connection, groups)
                readings = _readings(connection, ids)
            discovery = pipeline.discover(readings, method.settings)
            del readings
        with stage("Publishing"):
            with connection.begin():
                copies = analyses.copies(connection)
                new_tables = publishing.publish(connection, discovery, ids, copies)
                runs.follow(connection, method.recipe)
                runs.finish(connection, run_id)
            with connection.begin():
                publishing.refresh_statistics(connection)
    return new_tables


def _analyse_and_group(connection: Connection, method: Method, workers: int) -> list[list[int]]:
    with connection.begin():
        new = analyses.unsketched(connection)
        waiting = len(new) + len(analyses.unread(connection, method.recipe))
    with Pool(workers, waiting // BATCH) as pool:
        events.mark_copies(connection, pool, new)
        with connection.begin():
            originals = analyses.original_sketches(connection)
        # Grouping needs no parses, so one worker does it while the others start on those.
        grouping = pool.submit(partial(events.group, method.settings.events), originals)
        analyse(connection, pool, method)
        return grouping.result()


def _readings(connection: Connection, ids: EventIds) -> dict[int, dict[int, Reading]]:
    decoder = msgspec.msgpack.Decoder(Reading)
    by_article = {id_: decoder.decode(data) for id_, data in analyses.all_readings(connection)}
    return {
        event: {id_: by_article[id_] for id_ in articles}
        for event, articles in sorted(ids.articles.items())
    }


@contextmanager
def _without_cycle_collection() -> Iterator[None]:
    """Millions of records stay alive here, and each collection would walk them all in vain."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
