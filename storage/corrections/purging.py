"""Erasing removed articles for good, with all that was copied or made from their text."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, delete, select, text

from storage import bulk
from storage.errors import StorageError
from storage.intake.articles import erase_articles
from storage.intake.versions import all_versions, hold_versions, states
from storage.publishing import found
from storage.publishing.showing import hold_tables
from storage.schema import (
    articles,
    cells,
    changes,
    corrections,
    entities,
    events,
    facts,
    found_rows,
    memberships,
    parses,
    readings,
    sketches,
)
from storage.schema.analysis import extractions
from storage.schema.asking import passages
from storage.schema.corrected import REMOVED
from storage.schema.memory import drafts, waiting
from storage.schema.watching import items, seen

_ARTICLES, _EVENTS, _ROWS = (
    f"ANY(CAST(:{name} AS bigint[]))" for name in ("ids", "events", "rows")
)
_COPIES = text(f"""SELECT article_id FROM {memberships} JOIN news.articles USING (article_id)
    WHERE lost_original = {_ARTICLES} OR article_id IN (
        SELECT copy_of FROM {memberships} WHERE article_id = {_ARTICLES}) ORDER BY 1""")
# Withdrawn lines are kept only for their ids, and are written anew if they ever return.
_BLANKINGS = (
    f"""UPDATE {found_rows} SET event_id = 0, packed = '', articles = '{{}}', entity_keys = '{{}}'
        WHERE row_id = {_ROWS} AND withdrawn""",
    f"""UPDATE {facts} SET evidence_sentence = '', url = NULL, fields = '{{}}'
        WHERE withdrawn AND (row_id = {_ROWS} OR article_id = {_ARTICLES})""",
    f"""UPDATE {cells} SET value = '', number = NULL, qualifier = NULL, usd = NULL, country = NULL
        WHERE withdrawn AND row_id = {_ROWS}""",
    f"""UPDATE {changes} SET old_value = NULL, new_value = NULL
        WHERE row_id = {_ROWS} AND column_name NOT IN ('status', 'table_name')""",
    # What a watch has of a row as it still stands is kept, or its next revision would go untold.
    f"""UPDATE {seen} s SET digest = '', shown = NULL WHERE item_id = {_ROWS} AND NOT EXISTS (
        SELECT FROM {facts} f WHERE (row_id, f.digest) = (item_id, s.digest) AND NOT withdrawn)""",
    f"""UPDATE {items} SET was = '{{}}' WHERE item_id = {_ROWS} AND was IS NOT NULL""",
    f"""UPDATE {events} SET headline = NULL WHERE withdrawn AND event_id = {_EVENTS}""",
    f"""UPDATE {entities} e
        SET key = 'purged ' || entity_id, name = '', aliases = '{{}}', found_aliases = '{{}}',
            country = NULL, region = NULL, latitude = NULL, longitude = NULL
        WHERE withdrawn AND entity_id IN (SELECT entity_id FROM {cells} WHERE row_id = {_ROWS})
        AND NOT EXISTS (SELECT FROM {found_rows} WHERE e.key = ANY(entity_keys))
        AND NOT EXISTS (SELECT FROM {corrections}
            WHERE e.key IN (detail ->> 'source', detail ->> 'target'))""",
)


def purgeable(connection: Connection, ids: Sequence[int] | None) -> list[int]:
    """Every version of these removed articles, or of all that are removed and not yet purged."""
    if ids is None:
        query = f"SELECT article_id FROM {articles} WHERE NOT purged AND article_id IN ({REMOVED})"
        ids = connection.scalars(text(query)).all()
    state = states(connection, ids)
    for id_ in ids:
        if id_ not in state:
            raise StorageError(f"There is no article {id_}.")
        if not state[id_].removed:
            raise StorageError(
                f"Article {id_} is not removed. First run `correct remove-article {id_}`."
            )
    return all_versions(connection, ids)


def is_counted(connection: Connection, ids: Sequence[int]) -> bool:
    """Whether a run has yet to take any of them out of its event, or off the waiting list."""
    m = memberships.c
    members = select(m.article_id).where(bulk.among(m.article_id, ids), ~m.left_out)
    queued = select(waiting.c.article_id).where(bulk.among(waiting.c.article_id, ids))
    return connection.execute(members.union(queued)).first() is not None


def purge(connection: Connection, chosen: Sequence[int]) -> list[int]:
    """Discovery must have taken them out. Return the copies of their text that are left."""
    hold_tables(connection)
    hold_versions(connection)
    ids, m = purgeable(connection, chosen), memberships.c
    erase_articles(connection, ids)
    for table in (sketches, parses, readings, extractions, passages):
        connection.execute(delete(table).where(bulk.among(table.c.article_id, ids)))
    connection.execute(delete(drafts))

    been_in = select(m.event_id, m.first_event_id).where(bulk.among(m.article_id, ids))
    stories = {id_ for pair in connection.execute(been_in) for id_ in pair if id_}
    merged = select(events.c.event_id).where(bulk.among(events.c.merged_into, stories))
    stories.update(connection.scalars(merged))
    about = {"ids": ids, "events": list(stories), "rows": _rows(connection, ids, stories)}
    for statement in _BLANKINGS:
        connection.execute(text(statement), about)
    return list(connection.scalars(_COPIES, about))


def _rows(connection: Connection, ids: Sequence[int], stories: set[int]) -> list[int]:
    """Those that cite or may once have cited the articles. Live ones forget their former cells."""
    citing = text(f"""SELECT row_id FROM {found_rows}
        WHERE articles && CAST(:ids AS bigint[]) OR event_id = {_EVENTS}""")
    rows = list(connection.scalars(citing, {"ids": ids, "events": list(stories)}))
    bare = [replace(row, former_cells=()) for row in found.live_rows(connection, rows)]
    packed = ((row.id, msgspec.msgpack.encode(row)) for row in bare)
    bulk.update_by_key(connection, found_rows, ("row_id", "packed"), packed)
    return rows
