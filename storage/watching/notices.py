"""What each run found for a watch. It holds ids, so that rows are always told as they now stand."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple, Self

from sqlalchemy import Connection, delete, func, insert, select, update

from storage import bulk
from storage.schema import tables
from storage.schema.watching import items, notices
from storage.watching.seen import Values

# By row or table id, the former values of one that was revised, or None for a new one.
Items = Mapping[int, Values | None]

_IN_A_SUMMARY = 5


class Tally(NamedTuple):
    """The planned rows are among the others."""

    added: int = 0
    revised: int = 0
    planned_added: int = 0
    planned_revised: int = 0

    @classmethod
    def of_row(cls, values: Values | None, is_new: bool) -> Self:
        planned = int(bool(values and values["status"] == "planned"))
        return cls(1, 0, planned, 0) if is_new else cls(0, 1, 0, planned)

    @classmethod
    def total(cls, tallies: Iterable[Self]) -> Self:
        return cls(*map(sum, zip(*tallies, strict=True)))


class Notice(NamedTuple):
    notice_id: int
    made_at: datetime
    summary_of: str | None
    tally: Tally
    items: Items


def record(
    connection: Connection,
    watch_id: int,
    found: Items,
    tally: Tally,
    summary_of: str | None,
    held: bool,
) -> list[int]:
    """Return the ids that it lists. One that is `held` takes in an earlier one that still is."""
    counts = tally._asdict()
    notice_id = None
    if held:
        more = {name: notices.c[name] + count for name, count in counts.items()}
        earlier = update(notices).where(notices.c.watch_id == watch_id, notices.c.held)
        notice_id = connection.scalar(
            earlier.values(made_at=func.now(), **more).returning(notices.c.notice_id)
        )
        connection.execute(delete(items).where(items.c.notice_id == notice_id))
    new = insert(notices).values(watch_id=watch_id, summary_of=summary_of, held=held, **counts)
    notice_id = notice_id or connection.scalar(new.returning(notices.c.notice_id))
    ids = sorted(found, key=lambda id_: found[id_] is not None)
    listed = ids[:_IN_A_SUMMARY] if summary_of else ids
    lines = [{"notice_id": notice_id, "item_id": id_, "was": found[id_]} for id_ in listed]
    connection.execute(insert(items), lines)
    return listed


def release(connection: Connection) -> None:
    connection.execute(update(notices).where(notices.c.held).values(held=False))


def load(
    connection: Connection, watch_id: int, after: int = 0, most: int | None = None
) -> list[Notice]:
    """The latest, oldest first."""
    c = notices.c
    query = select(*c["notice_id", "made_at", "summary_of", *Tally._fields])
    query = query.where(c.watch_id == watch_id, c.notice_id > after)
    lines = connection.execute(query.order_by(c.notice_id.desc()).limit(most)).all()
    own: defaultdict[int, dict[int, Values | None]] = defaultdict(dict)
    listed = select(items).where(bulk.among(items.c.notice_id, [line[0] for line in lines]))
    for notice_id, item_id, was in connection.execute(listed.order_by(items.c.item_id)):
        own[notice_id][item_id] = was
    return [
        Notice(id_, at, kind, Tally(*counts), own[id_]) for id_, at, kind, *counts in lines[::-1]
    ]


def table_names(connection: Connection, ids: Sequence[int]) -> dict[int, str]:
    live = bulk.among(tables.c.table_id, ids), ~tables.c.withdrawn
    return bulk.mapping(connection, select(tables.c.table_id, tables.c.name).where(*live))
