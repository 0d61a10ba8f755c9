"""`broadsheet status`: what was read, what was not, and why."""

from argparse import Namespace

from broadsheet.cli.output import print_result
from broadsheet.home import Home
from storage import runs
from storage.intake import coverage

_LATEST_DAYS = 7


def print_status(home: Home, options: Namespace) -> None:
    days = options.first, options.last
    with home.connect() as connection:
        if options.format != "table":
            print_result(coverage.by_day(connection, *days), options.format)
            return
        finished = runs.last_finished(connection)
        when = f"{finished:%Y-%m-%d %H:%M} UTC" if finished else "never"
        print(f"Last discovery: {when}. Articles waiting for it: {runs.waiting(connection):,}.")
        print("\nCrawled sources:")
        print_result(coverage.by_source(connection, *days), "table")
        latest = None if options.first else _LATEST_DAYS
        print(f"\nThe latest {latest} days (--from and --to choose others):" if latest else "")
        print_result(coverage.by_day(connection, *days, latest), "table")
