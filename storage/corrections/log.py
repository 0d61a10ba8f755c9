"""Makes, undoes and lists corrections. None of this waits for a run's turn."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, Row, func, insert, select, text, update

from discovery.corrections.records import (
    Correction,
    FixType,
    MergeEntities,
    MergeTables,
    Removal,
    RemoveArticle,
    RemoveSource,
    RenameTable,
    SplitEntity,
    rows_of,
)
from discovery.corrections.typed import read_text
from storage import bulk, runs
from storage.browsing.queries import Result, fetch
from storage.errors import StorageError
from storage.intake.versions import all_versions, states
from storage.publishing import found
from storage.publishing.known import events_of, members_of
from storage.publishing.showing import Scope, hold_tables, in_force, show
from storage.publishing.views import share_readers
from storage.schema import articles, corrections, tables

_LISTED = text("""SELECT * FROM news.corrections
    WHERE (:undone OR undone_at IS NULL) AND (lapsed OR NOT :only_lapsed)
    ORDER BY correction_id DESC""")


class Entry(NamedTuple):
    """A correction in words, with what news.corrections says that it concerns."""

    correction: Correction
    summary: str
    table_id: int | None = None
    row_id: int | None = None
    entity_id: int | None = None
    article_id: int | None = None
    source: str | None = None
    spare_cell_id: int | None = None


class Made(NamedTuple):
    """If `needs_update`, discovery has yet to take articles out of their events, or back in."""

    correction_id: int
    summary: str
    run_id: int
    needs_update: bool


def make(connection: Connection, propose: Callable[[Connection], Entry], reason: str = "") -> Made:
    """Record a correction and show it, within the caller's transaction."""
    (made,) = make_together(connection, lambda own: [propose(own)], reason)
    return made


def make_together(
    connection: Connection, propose: Callable[[Connection], Iterable[Entry]], reason: str = ""
) -> list[Made]:
    """Show none before all are recorded, as a half-fixed row may pass for another's twin."""
    hold_tables(connection)
    entries = {_record(connection, entry, reason): entry for entry in propose(connection)}
    if not entries:
        raise StorageError("There is nothing to change.")
    old_names = bulk.mapping(connection, select(*tables.c["table_id", "name"]))
    twins = found.count_twins(connection)
    run_id = _show(connection, [entry.correction for entry in entries.values()])
    last_id, last = max(entries.items())
    if isinstance(last.correction, MergeTables | MergeEntities):
        folded = found.count_twins(connection) - twins
        entries[last_id] = _with_folded(connection, last_id, last, folded)
    for correction in (entry.correction for entry in entries.values()):
        if isinstance(correction, RenameTable):
            share_readers(connection, old_names[correction.table], correction.name)
    return [
        Made(id_, entry.summary, run_id, isinstance(entry.correction, Removal))
        for id_, entry in entries.items()
    ]


def _record(connection: Connection, entry: Entry, reason: str) -> int:
    about = entry._asdict()
    detail = msgspec.to_builtins(about.pop("correction"))
    line = insert(corrections).values(**about, detail=detail, reason=read_text(reason) or None)
    return int(connection.execute(line.returning(corrections.c.correction_id)).scalar_one())


def _with_folded(connection: Connection, correction_id: int, entry: Entry, rows: int) -> Entry:
    told = {0: "No row was", 1: "1 row was"}.get(max(rows, 0), f"{rows:,} rows were")
    entry = entry._replace(summary=f"{entry.summary}. {told} folded into a twin")
    own = corrections.c.correction_id == correction_id
    connection.execute(update(corrections).where(own).values(summary=entry.summary))
    return entry


def undo(connection: Connection, correction_id: int) -> Made:
    hold_tables(connection)
    own = corrections.c.correction_id == correction_id
    line = connection.execute(select(corrections).where(own)).first()
    if not line:
        raise StorageError(
            f"There is no correction {correction_id}. `broadsheet correct list` shows them."
        )
    if line.undone_at:
        raise StorageError(f"Correction {correction_id} has already been undone.")
    if line.article_id and states(connection, [line.article_id])[line.article_id].purged:
        raise StorageError(f"Article {line.article_id} was purged, so it cannot come back.")
    connection.execute(update(corrections).where(own).values(undone_at=func.clock_timestamp()))
    (correction,) = msgspec.convert([line.detail], list[Correction], str_keys=True)
    run_id = _show(connection, [correction])
    return Made(correction_id, line.summary, run_id, isinstance(correction, Removal))


def listed(connection: Connection, undone: bool, only_lapsed: bool = False) -> Result:
    """Newest first: those in force and, if asked, those that were undone."""
    return fetch(connection, _LISTED, undone=undone, only_lapsed=only_lapsed)


def count_lapsed(connection: Connection, run_id: int) -> int:
    """The corrections in force that lapsed in this run."""
    c = corrections.c
    query = select(func.count()).where(c.lapsed_in == run_id, c.undone_at.is_(None))
    return connection.execute(query).scalar_one()


def load(connection: Connection, correction_id: int) -> Row[Any] | None:
    query = text("SELECT * FROM news.corrections WHERE correction_id = :id")
    return connection.execute(query, {"id": correction_id}).first()


def _show(connection: Connection, changed: Sequence[Correction]) -> int:
    """It counts as a run, so that news.changes goes on adding up to what users see."""
    run_id = runs.start(connection, "correction")
    scopes = [_scope(connection, correction) for correction in changed]
    whole = Scope(
        rows={id_ for scope in scopes for id_ in scope.rows},
        events={id_ for scope in scopes for id_ in scope.events},
        articles={id_ for scope in scopes for id_ in scope.articles},
        keys={key for scope in scopes for key in scope.keys},
    )
    show(connection, whole, run_id)
    runs.finish(connection, run_id)
    return run_id


def _scope(connection: Connection, correction: Correction) -> Scope:
    match correction:
        case RemoveArticle():
            return _resting_on(connection, all_versions(connection, [correction.article]))
        case RemoveSource():
            own = func.lower(articles.c.source) == func.lower(correction.source)
            ids = connection.scalars(select(articles.c.article_id).where(own))
            return _resting_on(connection, list(ids))
        case FixType():
            return Scope(keys=[correction.entity])
        case MergeEntities() | SplitEntity():
            # An earlier fix or split may have put either entity into a row that lacked it.
            made = correction, *in_force(connection).values()
            edited = (id_ for c in made for id_ in rows_of(c))
            keys = correction.source, correction.target
            return Scope(rows=found.with_twins(connection, edited), keys=keys)
    return Scope(rows=found.with_twins(connection, rows_of(correction)))


def _resting_on(connection: Connection, ids: list[int]) -> Scope:
    members = members_of(connection, events_of(connection, ids).values())
    placed = [members[id_] for id_ in ids if id_ in members]
    # A copy is cited wherever its original is.
    cited = {*ids, *(member.copy_of for member in placed if member.copy_of)}
    return Scope(events={member.event_id for member in placed}, articles=cited)
