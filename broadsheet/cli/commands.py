"""What each command does."""

from argparse import Namespace
from collections.abc import Callable

from broadsheet.cli import airflow, ask, correct, db, export, extractor, read, serve, watch
from broadsheet.cli.output import print_result
from broadsheet.cli.status import print_status
from broadsheet.cli.terminal import printable
from broadsheet.home import Home
from storage.browsing import queries
from storage.browsing.patterns import patterns_of


def _job(home: Home, options: Namespace) -> None:
    # Imported here, so that the commands that only read start quickly.
    from broadsheet.cli import jobs

    jobs.JOBS[options.command](home, options)


def _sources(home: Home, options: Namespace) -> None:
    from broadsheet.cli import sources

    sources.ACTIONS[options.action](home, options)


def _tables(home: Home, options: Namespace) -> None:
    with home.connect() as connection:
        found = queries.find_tables(connection, options.words)
    if options.format == "table":
        found = found.only(("table_name", "row_count", "planned_count", "description"))
    print_result(found, options.format)


def _show(home: Home, options: Namespace) -> None:
    with home.connect() as connection:
        query = queries.table_query(
            connection, options.table, options.limit, brief=options.format == "table"
        )
        with queries.read_only(connection, query) as result:
            print_result(result, options.format)


def _patterns(home: Home, options: Namespace) -> None:
    with home.connect() as connection:
        found = patterns_of(connection, options.table)
    if options.seeds:
        from discovery.extractors.seeds import seeds

        for seed in dict.fromkeys(seed for *_, pattern in found.rows for seed in seeds(pattern)):
            print(printable(seed))
    else:
        print_result(found, options.format)


def _sql(home: Home, options: Namespace) -> None:
    with home.connect() as connection, queries.read_only(connection, options.query) as result:
        print_result(result, options.format)


COMMANDS: dict[str, Callable[[Home, Namespace], None]] = {
    **dict.fromkeys(("demo", "run", "ingest", "crawl", "discover", "backfill"), _job),
    "sources": _sources,
    "status": print_status,
    "tables": _tables,
    "show": _show,
    "patterns": _patterns,
    "sql": _sql,
    "ask": ask.run,
    "correct": correct.run,
    "serve": serve.run,
    "watch": watch.run,
    "export": export.run,
    "read": read.run,
    "extractor": extractor.run,
    "airflow": airflow.run,
    "db": db.run,
}
