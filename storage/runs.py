"""The record of runs."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from typing import Literal

from sqlalchemy import Connection, func, select, text, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.exc import SQLAlchemyError

from storage.errors import first_line
from storage.schema import runs

RunKind = Literal["run", "backfill", "rebuild", "correction"]


def waiting(connection: Connection) -> int:
    """The number of articles that no run has covered."""
    return connection.scalar(text("SELECT count(*) FROM news.articles WHERE event_id IS NULL")) or 0


def last_finished(connection: Connection) -> datetime | None:
    query = select(func.max(runs.c.finished_at)).where(runs.c.kind != "correction")
    moment: datetime | None = connection.scalar(query)
    return moment


def start(
    connection: Connection,
    kind: RunKind,
    first_day: date | None = None,
    last_day: date | None = None,
    key: str | None = None,
) -> int:
    """A `key` that is known opens that run again."""
    new = insert(runs).values(kind=kind, first_day=first_day, last_day=last_day, key=key)
    again = new.on_conflict_do_update(
        index_elements=[runs.c.key], set_={"finished_at": None, "error": None}
    )
    return int(connection.execute(again.returning(runs.c.run_id)).scalar_one())


def kind_of(connection: Connection, run_id: int) -> RunKind:
    kind: RunKind = connection.scalars(select(runs.c.kind).where(runs.c.run_id == run_id)).one()
    return kind


def count_articles(connection: Connection, run_id: int, number: int) -> None:
    """Add to the articles that a run has brought into the tables."""
    total = runs.c.articles + number
    connection.execute(update(runs).where(runs.c.run_id == run_id).values(articles=total))


@contextmanager
def recorded(
    connection: Connection,
    kind: RunKind,
    first_day: date | None = None,
    last_day: date | None = None,
) -> Iterator[int]:
    """A run that lasts as long as the block. Yields its id."""
    with connection.begin():
        run_id = start(connection, kind, first_day, last_day)
    try:
        yield run_id
    except BaseException as error:
        # The failure may well be the database's own.
        with suppress(SQLAlchemyError), connection.begin():
            fail(connection, run_id, first_line(error))
        raise
    with connection.begin():
        finish(connection, run_id)


def changed_rows(connection: Connection, run_id: int) -> tuple[int, int, int]:
    """How many a run added, revised and withdrew."""
    query = text(
        "SELECT rows_added, rows_revised, rows_withdrawn FROM news.runs WHERE run_id = :id"
    )
    added, revised, withdrawn = connection.execute(query, {"id": run_id}).one()
    return added, revised, withdrawn


def finish(connection: Connection, run_id: int) -> None:
    ended = {"finished_at": func.clock_timestamp(), "error": None}
    connection.execute(update(runs).where(runs.c.run_id == run_id).values(ended))


def fail(connection: Connection, run_id: int, error: str) -> None:
    connection.execute(update(runs).where(runs.c.run_id == run_id).values(error=error))
