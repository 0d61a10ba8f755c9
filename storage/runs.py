"""The record of discovery runs."""

from datetime import datetime

from sqlalchemy import Connection, exists, func, insert, select, update

from storage.schema import articles, memberships, runs


def is_up_to_date(connection: Connection, recipe: str) -> bool:
    """Whether the last run finished, with this recipe, and covered every article."""
    last = connection.execute(select(runs).order_by(runs.c.run_id.desc()).limit(1)).first()
    finished = last is None or (last.recipe == recipe and bool(last.finished_at))
    return finished and not waiting(connection)


def waiting(connection: Connection) -> int:
    """The number of articles that no run has covered."""
    placed = exists().where(memberships.c.article_id == articles.c.article_id)
    return connection.scalar(select(func.count()).select_from(articles).where(~placed)) or 0


def last_finished(connection: Connection) -> datetime | None:
    moment: datetime | None = connection.scalar(select(func.max(runs.c.finished_at)))
    return moment


def start(connection: Connection, recipe: str) -> int:
    query = insert(runs).values(recipe=recipe).returning(runs.c.run_id)
    return int(connection.execute(query).scalar_one())


def finish(connection: Connection, run_id: int) -> None:
    connection.execute(
        update(runs).where(runs.c.run_id == run_id).values(finished_at=func.clock_timestamp())
    )
