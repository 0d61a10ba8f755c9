"""A run cut into tasks for a scheduler. They pass only ids, and each is safe to repeat.

Any task may run on any machine that has the same settings and reaches the database.
"""

from datetime import date

from broadsheet.home import Home
from broadsheet.models import locate_model
from broadsheet.pool import Pool, batches
from broadsheet.settings import load_settings
from broadsheet.steps import events
from broadsheet.steps.analyse import Method, analyse
from broadsheet.steps.discover import discover
from storage import analyses, runs
from storage.database import take_turn

_SMALLEST_BATCH = 500
_MOST_BATCHES = 256


def start(
    home: Home, key: str, kind: runs.RunKind, first_day: date | None, last_day: date | None
) -> int:
    """Open a run. The same `key` gives the same id."""
    with home.connect() as connection, connection.begin():
        return runs.start(connection, kind, first_day, last_day, key)


def find_comparable_articles(home: Home) -> list[tuple[int, int]]:
    """Return the batches to analyse, each as its first and last article id."""
    with home.connect() as connection, Pool(1, 1) as pool:
        take_turn(connection)
        with connection.begin():
            new = analyses.unsketched(connection)
        events.mark_copies(connection, pool, new)
        with connection.begin():
            ids = analyses.unread(connection, _method(home).recipe)
    size = max(_SMALLEST_BATCH, -(-len(ids) // _MOST_BATCHES))
    return [(batch[0], batch[-1]) for batch in batches(ids, size)]


def analyse_batch(home: Home, first_id: int, last_id: int) -> None:
    with home.connect() as connection, Pool(1, 1) as pool:
        analyse(connection, pool, _method(home), range(first_id, last_id + 1))


def find_features(home: Home) -> None:
    _method(home)


def cluster(home: Home) -> None:
    _method(home)


def publish(home: Home, run_id: int) -> None:
    """Also does whatever an earlier task left undone, or another run has outdated."""
    with home.connect() as connection:
        discover(connection, _method(home), workers=1)
        with connection.begin():
            runs.finish(connection, run_id)


def fail(home: Home, run_id: int, error: str) -> None:
    with home.connect() as connection, connection.begin():
        runs.fail(connection, run_id, error)


def _method(home: Home) -> Method:
    settings = load_settings(home.settings_file)
    return Method(locate_model(settings.model, home.folder), settings.discovery)
