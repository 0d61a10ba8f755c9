"""What a run says when it ends."""

import shlex
import shutil
import sysconfig
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import date
from itertools import groupby

from sqlalchemy import Connection

from broadsheet.cli.terminal import printable
from broadsheet.steps.crawl import Harvest
from broadsheet.steps.ingest import Intake
from broadsheet.steps.store import Arrival
from broadsheet.values import counted, rows
from crawler.records import Days
from storage import runs
from storage.browsing import latest, queries
from storage.corrections import count_lapsed
from storage.intake.articles import days_without_articles

_BEST_TABLES = 8
_LISTED = ("table_name", "description", "row_count", "planned_count")
_ARRIVALS = {
    Arrival.NEW: "new",
    Arrival.SUPERSEDING: "in place of an earlier version",
    Arrival.REPEATED: "already stored",
    Arrival.REMOVED: "kept out by a removal",
}


def print_intake(intake: Intake) -> None:
    arrivals = intake.arrivals
    parts = (
        f"{arrivals[kind]:,} {words}"
        for kind, words in _ARRIVALS.items()
        if arrivals[kind] or kind in (Arrival.NEW, Arrival.REPEATED)
    )
    print(f"Read {counted(arrivals.total(), 'article')}: {', '.join(parts)}.")
    if intake.of_other_days:
        print(f"Left out {counted(intake.of_other_days, 'article')} of other days.")
    if intake.undated:
        print(f"Left out {counted(intake.undated, 'article')} with no date: `run` takes those in.")
    _print_reasons("Skipped", intake.skipped)
    _print_reasons("Kept despite a fault", intake.mended)
    if intake.skipped or intake.mended:
        print("news.problems has the file and line of each.")


def print_harvest(harvest: Harvest) -> None:
    reports = harvest.reports
    unread = sum(1 for report in reports if report.error)
    print(
        f"Crawled {counted(len(reports), 'source')}: {counted(harvest.new, 'new article')}."
        + (f" {counted(unread, 'source')} could not be read." if unread else "")
    )
    _print_reasons("Skipped", harvest.skipped)
    _print_reasons("Failed", harvest.failed)
    for report in reports:
        if report.gaps and not report.error:
            print(f"{printable(report.source)} had nothing on offer for {_spans(report.gaps)}.")
    if harvest.skipped or harvest.failed:
        print("`broadsheet status` has each source and day, and news.misses each address.")


def print_missing_days(connection: Connection, days: Days) -> None:
    if missing := days_without_articles(connection, days.first, days.last):
        print(f"No article could be had for {counted(len(missing), 'day')}: {_spans(missing)}.")


def print_changes(connection: Connection, run_id: int) -> None:
    added, revised, withdrawn = runs.changed_rows(connection, run_id)
    new = rows(added, latest.planned_added(connection, run_id))
    print(f"Run {run_id} added {new}, revised {revised:,} and withdrew {withdrawn:,}.")
    if lapsed := count_lapsed(connection, run_id):
        print(
            f"{counted(lapsed, 'correction')} lapsed, for a row, column, table or entity that is "
            "no longer found. `broadsheet correct list --lapsed` shows which."
        )


def print_totals(connection: Connection, new_tables: Collection[str]) -> None:
    totals = queries.totals(connection)
    print(
        f"The database holds {counted(totals.articles, 'article')} ({totals.copies:,} copied), "
        f"{counted(totals.events, 'event')}, and {counted(totals.tables, 'table')} "
        f"({len(new_tables):,} new) with {rows(totals.rows, totals.planned)}."
    )


def print_tables(connection: Connection, new_tables: Collection[str]) -> None:
    print_totals(connection, new_tables)
    largest = list(queries.find_tables(connection, []).only(_LISTED).rows)
    if not largest:
        print("A table appears once a kind of event has recurred: add more articles.")
        return
    best = ([row for row in largest if row[0] in new_tables] or largest)[:_BEST_TABLES]
    print(f"\nLargest {'new ' if new_tables else ''}tables:")
    width = max(len(row[0]) for row in best)
    sizes = [rows(*row[2:]) for row in best]
    for (name, description, *_), size in zip(best, sizes, strict=True):
        print(f"  {name:{width}}  {size:{max(map(len, sizes))}}  {printable(description)}")
    name = best[0][0]
    roles = ", ".join(queries.role_names(connection, name)[:4])
    query = f"SELECT event_date, {roles} FROM discovered.{name} LIMIT 10"
    print(f'\nTry:\n  {program()} sql "{query}"')


def program() -> str:
    """After `make demo`, the command is installed but not on the PATH."""
    installed = f"{sysconfig.get_path('scripts')}/broadsheet"
    return "broadsheet" if shutil.which("broadsheet") else shlex.quote(installed)


def _print_reasons(verdict: str, counts: Counter[str]) -> None:
    if counts:
        reasons = ", ".join(f"{reason} ({count:,})" for reason, count in counts.most_common())
        print(f"{verdict} {counts.total():,}: {reasons}.")


def _spans(days: Sequence[date]) -> str:
    """Ascending days, with each unbroken stretch as "first to last"."""
    stretches = groupby(enumerate(days), key=lambda pair: pair[1].toordinal() - pair[0])
    ends = ([day for _, day in stretch] for _, stretch in stretches)
    return ", ".join(f"{own[0]} to {own[-1]}" if own[1:] else str(own[0]) for own in ends)
