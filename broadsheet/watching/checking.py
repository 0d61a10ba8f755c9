"""Starting and ending watches, and finding what is new to them."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from sqlalchemy import Connection

from broadsheet.watching.entries import values_of
from storage.browsing import catalog, facts
from storage.publishing import hold_tables
from storage.runs import RunKind
from storage.watching import notices, routes, seen, subjects, watches
from storage.watching.notices import Tally
from storage.watching.seen import Sighting, Values
from storage.watching.subjects import NewTables, Subject
from storage.watching.watches import Watch

# More than this from one run is an archive coming in, or tables that were learnt anew.
MOST_LISTED = 200

_ROWS_AT_ONCE = 2000


def start(connection: Connection, name: str, subject: Subject) -> tuple[Watch, Tally]:
    """Also counts what matches now, which is never sent."""
    hold_tables(connection)
    watch = watches.create(connection, name, subject)
    present = [sighting for sighting, _ in _sightings(connection, watch)]
    seen.remember(connection, watch.watch_id, present)
    return watch, Tally.total(Tally.of_row(row.shown, is_new=True) for row in present)


def end(connection: Connection, watch: Watch) -> None:
    routes.replace(connection, watch.watch_id, [])
    watches.remove(connection, watch)


def check(connection: Connection, watch: Watch, kind: RunKind, held: bool) -> None:
    """Record a notice of whatever is new or revised since the last check."""
    hold_tables(connection)
    sightings = list(_sightings(connection, watch))
    news = [(row, was) for row, was in sightings if row.is_new or was]
    found = {row.item_id: None if row.is_new else was for row, was in news}
    listed = set()
    if found:
        summary_of = kind if kind != "run" or len(found) > MOST_LISTED else None
        tally = Tally.total(Tally.of_row(row.shown, row.is_new) for row, _ in news)
        listed = set(notices.record(connection, watch.watch_id, found, tally, summary_of, held))
    told = (row._replace(told=row.told or row.item_id in listed) for row, _ in sightings)
    seen.remember(connection, watch.watch_id, told)


def _sightings(connection: Connection, watch: Watch) -> Iterator[tuple[Sighting, Values]]:
    """Each as it now stands, with the former values of the columns that have changed."""
    if isinstance(watch.subject, NewTables):
        yield from ((table, {}) for table in seen.unseen_tables(connection, watch.watch_id))
        return
    query = subjects.query_of(connection, watch.subject)
    altered = seen.altered_rows(connection, watch.watch_id, query)
    renamed = cache(partial(catalog.columns_now_called, connection))
    for first in range(0, len(altered), _ROWS_AT_ONCE):
        batch: Sequence[Sighting] = altered[first : first + _ROWS_AT_ONCE]
        loaded = facts.load_facts(connection, (row.item_id for row in batch))
        for row, fact in zip(batch, loaded, strict=True):
            now = values_of(fact)
            was = _changed(row.shown, now, renamed(fact.table_name)) if row.shown else {}
            yield row._replace(shown=now), was


def _changed(before: Values, now: Values, renamed: dict[str, str]) -> Values:
    """To rename a column or hide it revises no row."""
    names = renamed | {name: name for name in now if name not in renamed}
    before = {names[name]: value for name, value in before.items() if name in names}
    return {n: before.get(n, "") for n in before | now if before.get(n) != now.get(n)}
