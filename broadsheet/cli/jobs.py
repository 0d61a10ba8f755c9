"""The commands that write."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from broadsheet.cli.correct import update
from broadsheet.cli.summary import (
    print_changes,
    print_harvest,
    print_intake,
    print_missing_days,
    print_tables,
)
from broadsheet.home import Home
from broadsheet.sources import choose_sources
from broadsheet.steps.crawl import Harvest, crawl
from broadsheet.steps.ingest import Intake, ingest
from crawler.files import read_articles
from crawler.records import Days
from storage import runs
from storage.database import take_turn

# Tests and a scored set load this file alone, so further news goes in another.
DEMO_NEWS = Path(__file__).parents[1] / "demo" / "invented-news.jsonl"
MORE_DEMO_NEWS = DEMO_NEWS.with_name("more-invented-news.jsonl")


def _demo(home: Home, _: Namespace) -> None:
    from broadsheet.cli.demo import demonstrate

    demonstrate(home, [DEMO_NEWS, MORE_DEMO_NEWS])


def _run(home: Home, options: Namespace) -> None:
    """Given a range of days, this is a backfill."""
    days = _days(options)
    take_in: Callable[[Connection], Intake | Harvest]
    if options.paths:
        items = read_articles(options.paths, dict(options.fields), day_first=options.day_first)
        take_in = partial(ingest, items=items, days=days)
    else:
        sources = choose_sources(home, options.sources)
        take_in = partial(crawl, sources=sources, days=days, cc_news=options.cc_news)
    _take_in_and_discover(home, take_in, "backfill" if days else "run", days)


def _crawl(home: Home, options: Namespace) -> None:
    days, sources = _days(options), choose_sources(home, options.sources)
    with home.connect() as connection:
        take_turn(connection)
        print_harvest(crawl(connection, sources, days, options.cc_news))


def _ingest(home: Home, options: Namespace) -> None:
    items = read_articles(options.paths, dict(options.fields), day_first=options.day_first)
    with home.connect() as connection:
        take_turn(connection)
        print_intake(ingest(connection, items))


def _discover(home: Home, options: Namespace) -> None:
    if options.no_relearn:
        update(home, wait=True)
    else:
        _take_in_and_discover(home, None, "rebuild" if options.rebuild else "run")


def _days(options: Namespace) -> Days | None:
    return Days(options.first, options.last) if options.first else None


def _take_in_and_discover(
    home: Home,
    take_in: Callable[[Connection], Intake | Harvest] | None,
    kind: runs.RunKind = "run",
    days: Days | None = None,
) -> None:
    # Imported here, since `ingest` and `crawl` need none of these slow modules.
    from broadsheet.steps.analyse import method_of
    from broadsheet.steps.run import run

    method = method_of(home)
    with home.connect() as connection:
        run_id, taken, new_tables = run(connection, method, take_in, kind, days)
        if isinstance(taken, Intake):
            print_intake(taken)
        elif taken:
            print_harvest(taken)
        if days:
            print_missing_days(connection, days)
        print_changes(connection, run_id)
        print_tables(connection, set(new_tables))


JOBS: dict[str, Callable[[Home, Namespace], None]] = {
    "demo": _demo,
    "run": _run,
    "ingest": _ingest,
    "crawl": _crawl,
    "discover": _discover,
    "backfill": _run,
}
