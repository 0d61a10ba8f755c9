"""What a watch has seen.

It is compared with the rows as they stand, and not with `news.changes`: a row can come to pass a
filter with no change of its own, as when a second outlet reports it.
"""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, text

from storage import bulk
from storage.browsing.selection import run
from storage.schema import corrections, facts, tables
from storage.schema.watching import seen, watches

Values = dict[str, str]

# A row that was told of is followed even once it no longer passes the filter, as when it is denied.
_ROWS = text(f"""
    SELECT f.row_id, f.digest, s.item_id IS NULL, s.shown, coalesce(s.told, false)
    FROM (SELECT unnest(CAST(:ids AS bigint[]))
        UNION SELECT item_id FROM {seen} JOIN {facts} ON row_id = item_id
        WHERE watch_id = :watch AND told AND edition > :since) wanted (row_id)
    JOIN {facts} f USING (row_id) LEFT JOIN {seen} s ON (s.watch_id, s.item_id) = (:watch, f.row_id)
    WHERE NOT f.withdrawn AND f.digest IS DISTINCT FROM s.digest
    ORDER BY f.event_date DESC NULLS LAST, f.row_id""")
# A correction can bring rows into view without writing them, so it counts as a change of criteria.
_ADVANCE = text(f"""UPDATE {watches} w SET edition = (SELECT max(edition) FROM {facts}),
        criteria = (SELECT concat_ws(' ', count(*), count(undone_at), CAST(:query AS text))
            FROM {corrections})
    FROM {watches} was WHERE w.watch_id = :watch AND was.watch_id = :watch
    RETURNING CASE WHEN w.criteria = was.criteria THEN was.edition END""")
_FORERUNNERS = text(f"""SELECT DISTINCT ON (new_id) new_id, s.shown, s.told
    FROM news.successors JOIN {seen} s ON (s.watch_id, s.item_id) = (:watch, old_id)
    WHERE kind = 'row' AND new_id = ANY(CAST(:ids AS bigint[]))
    ORDER BY new_id, s.told DESC, old_id""")
_TABLES = text(f"""SELECT table_id FROM {tables} t WHERE NOT withdrawn AND NOT EXISTS (
    SELECT FROM {seen} WHERE (watch_id, item_id) = (:watch, t.table_id))
    ORDER BY row_count DESC, 1""")


class Sighting(NamedTuple):
    item_id: int
    digest: bytes = b""
    is_new: bool = True
    shown: Values | None = None
    told: bool = False


def altered_rows(connection: Connection, watch_id: int, query: str) -> list[Sighting]:
    """Those of a query's that are unseen or differ in any way, newest first, as last seen.

    Only rows written since the last call are looked at, so the transaction must `remember` these.
    """
    since = connection.scalar(_ADVANCE, {"watch": watch_id, "query": query})
    if since is not None:
        written = f"SELECT row_id FROM {facts} WHERE edition > {since:d}"
        query = f"SELECT row_id FROM ({query}) own WHERE row_id = ANY(ARRAY({written}))"
    matching = [row_id for (row_id,) in run(connection, query)]
    given = {"watch": watch_id, "ids": matching, "since": -1 if since is None else since}
    lines = connection.execute(_ROWS, given)
    found = {line.row_id: Sighting(*line) for line in lines}
    new = [id_ for id_, row in found.items() if row.is_new]
    for id_, shown, told in connection.execute(_FORERUNNERS, {"watch": watch_id, "ids": new}):
        found[id_] = found[id_]._replace(is_new=False, shown=shown, told=told)
    return list(found.values())


def unseen_tables(connection: Connection, watch_id: int) -> list[Sighting]:
    """Largest first."""
    return [Sighting(id_) for id_ in connection.scalars(_TABLES, {"watch": watch_id})]


def remember(connection: Connection, watch_id: int, sightings: Iterable[Sighting]) -> None:
    lines = (
        (watch_id, each.item_id, each.digest, msgspec.json.encode(each.shown).decode(), each.told)
        for each in sightings
    )
    bulk.upsert(connection, seen, seen.c.keys(), lines)
