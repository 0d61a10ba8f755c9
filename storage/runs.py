"""The record of runs."""

from datetime import date, datetime
from typing import Literal

from sqlalchemy import Connection, delete, exists, func, select, update
from sqlalchemy.dialects.postgresql import insert

from storage.schema import articles, memberships, runs
from storage.schema.analysis import recipes

RunKind = Literal["run", "backfill", "rebuild"]


def is_up_to_date(connection: Connection, recipe: str) -> bool:
    return connection.scalar(select(recipes)) in (None, recipe) and not waiting(connection)


def follow(connection: Connection, recipe: str) -> None:
    connection.execute(delete(recipes))
    connection.execute(insert(recipes).values(recipe=recipe))


def waiting(connection: Connection) -> int:
    """The number of articles that no run has covered."""
    placed = exists().where(memberships.c.article_id == articles.c.article_id)
    return connection.scalar(select(func.count()).select_from(articles).where(~placed)) or 0


def last_finished(connection: Connection) -> datetime | None:
    moment: datetime | None = connection.scalar(select(func.max(runs.c.finished_at)))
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


def finish(connection: Connection, run_id: int) -> None:
    ended = {"finished_at": func.clock_timestamp(), "error": None}
    connection.execute(update(runs).where(runs.c.run_id == run_id).values(ended))


def fail(connection: Connection, run_id: int, error: str) -> None:
    connection.execute(update(runs).where(runs.c.run_id == run_id).values(error=error))
