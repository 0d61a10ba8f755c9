"""A run cut into tasks for a scheduler. They pass only ids, and each is safe to repeat.

Any task may run on any machine that has the same settings and reaches the database.
"""

from collections.abc import Callable
from datetime import date
from math import ceil

from broadsheet.home import Home
from broadsheet.pool import Pool, batches
from broadsheet.steps.analyse import analyse, method_of
from broadsheet.steps.discover import discover, prepared
from broadsheet.steps.notify import notify
from broadsheet.steps.update import Update
from storage import runs
from storage.work import analyses

_ARTICLES_A_BATCH = 500
_MOST_BATCHES = 256


def start(
    home: Home, key: str, kind: runs.RunKind, first_day: date | None, last_day: date | None
) -> int:
    """Open a run. The same `key` gives the same id."""
    with home.connect() as connection, connection.begin():
        return runs.start(connection, kind, first_day, last_day, key)


def find_comparable_articles(home: Home) -> list[tuple[int, int]]:
    """Return the batches to analyse, each as its first and last article id."""
    _draft(home, Update.group)
    with home.connect() as connection, connection.begin():
        ids = analyses.unread(connection, method_of(home).reading_recipe)
    if not ids:
        return []
    # Of one size, so that the workers end together.
    number = min(ceil(len(ids) / _ARTICLES_A_BATCH), _MOST_BATCHES)
    return [(batch[0], batch[-1]) for batch in batches(ids, ceil(len(ids) / number))]


def analyse_batch(home: Home, first_id: int, last_id: int) -> None:
    """Takes no turn, so that batches run side by side."""
    method = method_of(home)
    with home.connect() as connection, Pool(1, 1) as pool:
        with connection.begin():
            ids = analyses.unread(connection, method.reading_recipe)
        analyse(connection, pool, method, (id_ for id_ in ids if first_id <= id_ <= last_id))


def find_features(home: Home) -> None:
    _draft(home, Update.count)


def cluster(home: Home) -> None:
    _draft(home, Update.tabulate)


def publish(home: Home, run_id: int, more_to_come: bool = False) -> None:
    """Also does whatever an earlier task left undone, or another run has outdated.

    Watches are checked within the same turn, so that a backfill's rows never pass for a night's.
    """
    with home.connect() as connection:
        discover(connection, method_of(home), run_id, workers=1)
        with connection.begin():
            runs.finish(connection, run_id)
            kind = runs.kind_of(connection, run_id)
        notify(connection, kind, more_to_come)


def fail(home: Home, run_id: int, error: str) -> None:
    with home.connect() as connection, connection.begin():
        runs.fail(connection, run_id, error)


def _draft(home: Home, stage: Callable[[Update], object]) -> None:
    method = method_of(home)
    with home.connect() as connection, prepared(connection, method, workers=1) as pool:
        update = Update(connection, pool, method, in_tasks=True)
        if update.articles:
            stage(update)
