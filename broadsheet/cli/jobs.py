"""The commands that write."""

import shlex
from argparse import Namespace
from collections.abc import Callable, Iterable
from pathlib import Path

from broadsheet.cli.summary import print_intake, print_tables
from broadsheet.home import Home
from broadsheet.models import locate_model
from broadsheet.settings import load_settings
from broadsheet.steps.analyse import Method
from broadsheet.steps.discover import discover
from broadsheet.steps.ingest import ingest
from crawler.files import Problem, read_articles
from discovery.records import Article
from storage.database import take_turn

DEMO_NEWS = Path(__file__).parents[1] / "demo" / "invented-news.jsonl"


def _demo(home: Home, _: Namespace) -> None:
    # The user's own database must never receive invented news, but their model may be needed.
    demo = Home(home.folder / "demo")
    print("The demo's articles are invented, as is everyone in them.\n")
    try:
        prefix = f"BROADSHEET_HOME={shlex.quote(str(demo.folder))} "
        if home.database_url:
            prefix = f"BROADSHEET_DATABASE_URL= {prefix}"
        _take_in_and_discover(home, demo, read_articles([DEMO_NEWS]), prefix=prefix)
    finally:
        demo.server.stop()


def _run(home: Home, options: Namespace) -> None:
    _take_in_and_discover(home, home, read_articles(options.paths, dict(options.fields)))


def _ingest(home: Home, options: Namespace) -> None:
    items = read_articles(options.paths, dict(options.fields))
    with home.connect() as connection:
        take_turn(connection)
        print_intake(ingest(connection, items))


def _discover(home: Home, options: Namespace) -> None:
    _take_in_and_discover(home, home, None, rebuild=options.rebuild)


def _take_in_and_discover(
    configured: Home,
    target: Home,
    items: Iterable[Article | Problem] | None,
    rebuild: bool = False,
    prefix: str = "",
) -> None:
    settings = load_settings(configured.settings_file)
    method = Method(locate_model(settings.model, configured.folder), settings.discovery)
    with target.connect() as connection:
        take_turn(connection)
        intake = None if items is None else ingest(connection, items)
        new_tables = discover(connection, method, settings.workers, rebuild)
        if intake:
            print_intake(intake)
        print_tables(connection, set(new_tables), prefix)


JOBS: dict[str, Callable[[Home, Namespace], None]] = {
    "demo": _demo,
    "run": _run,
    "ingest": _ingest,
    "discover": _discover,
}
