"""`broadsheet demo`: a fortnight of invented news, some commands on it, and the next night."""

import logging
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from broadsheet.cli.arguments import parse_arguments
from broadsheet.cli.commands import COMMANDS
from broadsheet.cli.output import print_result
from broadsheet.cli.summary import print_changes, print_harvest, print_totals, program
from broadsheet.errors import SettingsError
from broadsheet.home import Home
from broadsheet.steps.analyse import Method, method_of
from broadsheet.steps.crawl import Harvest, crawl
from broadsheet.steps.run import run
from broadsheet.watching.atom import latest_entries
from broadsheet.watching.entries import Entry
from crawler.files import read_articles
from crawler.local_sites import serve_articles
from discovery.errors import DiscoveryError
from discovery.records import Article
from storage.browsing import queries
from storage.errors import StorageError
from storage.watching import watches

log = logging.getLogger(__name__)

_LAST_NIGHT = datetime(2024, 3, 18, 12, tzinfo=UTC)
_ROWS = "SELECT event_date, place, site, killed, injured FROM discovered.fires ORDER BY 1 LIMIT 5"
_QUESTION = 'ask "whale stranding" --columns place,count'
_WATCH = "big-fines"


def demonstrate(home: Home, files: Sequence[Path]) -> None:
    """`home` gives the settings, and its own database is left alone."""
    print("The demo's articles are invented, as is everyone in them.\n", flush=True)
    articles = [item for item in read_articles(files) if isinstance(item, Article)]
    night = [each for each in articles if each.published_at and each.published_at >= _LAST_NIGHT]
    method = method_of(home)
    try:
        shown = Home(home.folder, home.demo.url())
        new_tables = _run(shown, method, [each for each in articles if each not in night])
        _print_tables(shown, new_tables)
        with _without_progress():
            print("\nEach is a view in Postgres:")
            _show(shown, f'sql "{_ROWS}"')
            print("\nFor a kind of event that is too rare to have a table, ask:")
            _show(shown, _QUESTION)
            if _feed(shown) is None:
                print("\nA watch tells you of new rows, by feed, mail or chat:")
                _show(shown, f"watch add {_WATCH} fines --min amount_usd=1e6")
            print("\nThe next night brings more news.", flush=True)
            _run(shown, method, night)
        for entry in _feed(shown) or ():
            print(f"\n[{_WATCH}] {entry.title}\n{entry.lines[-1]}")
    finally:
        home.demo.server.stop()
    _print_next_steps(home)


def _run(home: Home, method: Method, articles: Sequence[Article]) -> list[str]:
    """Crawl them from sites on loopback, and return the new tables."""
    with home.connect() as connection:
        run_id, harvest, new_tables = run(connection, method, partial(_crawl, articles=articles))
        assert isinstance(harvest, Harvest)
        print_harvest(harvest)
        print_changes(connection, run_id)
    return new_tables


def _crawl(connection: Connection, articles: Sequence[Article]) -> Harvest:
    with serve_articles(articles) as sources:
        return crawl(connection, sources)


def _print_tables(home: Home, new_tables: Sequence[str]) -> None:
    with home.connect() as connection:
        print_totals(connection, new_tables)
        sizes = list(queries.find_tables(connection, []).only(("table_name", "row_count")).rows)
        lines = ((name, size, queries.role_names(connection, name)) for name, size in sizes)
        print("\nThese tables and columns were found with no schema given:\n")
        print_result(queries.Result(("table", "rows", "columns"), lines), "table")


def _show(home: Home, command: str) -> None:
    """Print a command and carry it out."""
    print(f"\n$ broadsheet {command}", flush=True)
    options = parse_arguments(shlex.split(command))
    try:
        COMMANDS[options.command](home, options)
    except (DiscoveryError, SettingsError, StorageError) as error:
        log.warning("This example needs the default settings and uncorrected tables. %s", error)


def _feed(home: Home) -> list[Entry] | None:
    """None until the watch is added. A second demo finds the first one's."""
    with home.connect() as connection:
        own = [watch for watch in watches.listed(connection) if watch.name == _WATCH]
        return latest_entries(connection, own[0]) if own else None


@contextmanager
def _without_progress() -> Iterator[None]:
    logging.disable(logging.INFO)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def _print_next_steps(home: Home) -> None:
    variables = f"BROADSHEET_HOME={shlex.quote(str(home.demo.folder))}"
    if home.database_url:
        variables = f"BROADSHEET_DATABASE_URL= {variables}"
    print("\nTo see each row with its sentence, and a map, run this and choose Tables, then Fires:")
    print(f"  {program()} serve --demo")
    print(f"For commands of your own on this news:\n  {variables} {program()} show fines")
