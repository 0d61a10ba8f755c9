"""What each run found for a watch. It holds ids, so that rows are always told as they now stand."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from storage import bulk
from storage.schema import tables
from storage.schema.watching import items, notices
from storage.watching.seen import Values

# By row or table id, the former values of one that was revised, or None for a new one.
Items = Mapping[int, Values | None]

_IN_A_SUMMARY = 5


class Notice(NamedTuple):
    notice_id: int
    made_at: datetime
    summary_of: str | None
    added: int
    revised: int
    items: Items


def record(
    connection: Connection, watch_id: int, found: Items, summary_of: str | None, held: bool
) -> list[int]:
    """Return the ids that it lists. One that is `held` takes in an earlier one that still is."""
    added = sum(was is None for was in found.values())
    counts = {"added": added, "revised": len(found) - added}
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
    query = select(*c["notice_id", "made_at", "summary_of", "added", "revised"])
    query = query.where(c.watch_id == watch_id, c.notice_id > after)
    lines = connection.execute(query.order_by(c.notice_id.desc()).limit(most)).all()
    own: defaultdict[int, dict[int, Values | None]] = defaultdict(dict)
    listed = select(items).where(bulk.among(items.c.notice_id, [line[0] for line in lines]))
    for notice_id, item_id, was in connection.execute(listed.order_by(items.c.item_id)):
        own[notice_id][item_id] = was
    return [Notice._make([*line, own[line[0]]]) for line in reversed(lines)]


def table_names(connection: Connection, ids: Sequence[int]) -> dict[int, str]:
    live = bulk.among(tables.c.table_id, ids), ~tables.c.withdrawn
    return bulk.mapping(connection, select(tables.c.table_id, tables.c.name).where(*live))
