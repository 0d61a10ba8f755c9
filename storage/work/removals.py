"""Brings what discovery has counted into line with the articles that are removed or superseded.

Such an article loses its sketch, and one that waits without a sketch leaves its event. All the
work is derived from what is stored, so neither a crash nor a correction in mid-run can lose any.
The caller must have the turn.
"""

from sqlalchemy import Connection, delete, text

from storage.schema import articles, corrections, memberships, sketches
from storage.schema.corrected import UNWANTED
from storage.schema.memory import drafts, waiting

_HAS_SKETCH = f"EXISTS (SELECT FROM {sketches} s WHERE s.article_id = w.article_id)"
_UNSKETCH = text(f"DELETE FROM {sketches} WHERE article_id IN ({UNWANTED})")
_UNQUEUE = text(f"""DELETE FROM {waiting} w WHERE NOT {_HAS_SKETCH} AND NOT (
    w.article_id IN ({UNWANTED})
    AND EXISTS (SELECT FROM {memberships} m WHERE m.article_id = w.article_id AND NOT left_out))""")
# A new version comes in as if its predecessor returned, so that events and rows keep their ids.
_INHERIT = text(f"""INSERT INTO {memberships} (article_id, event_id, left_out)
    SELECT DISTINCT ON (superseded_by) superseded_by, event_id, true
    FROM {articles} JOIN {memberships} USING (article_id) WHERE superseded_by IS NOT NULL
    ORDER BY superseded_by, left_out, article_id DESC ON CONFLICT DO NOTHING""")
# Whenever an article leaves or returns, its copies are judged again. So are the later originals in
# the event of one that returns, or it could only come back as a copy of them.
_QUEUE = text(f"""
    WITH leaving AS (
        SELECT article_id FROM {memberships} w WHERE NOT left_out AND NOT {_HAS_SKETCH}
    ), back AS (
        SELECT article_id, event_id, published_at FROM {memberships} w
        JOIN {articles} USING (article_id) WHERE left_out AND {_HAS_SKETCH}
    )
    INSERT INTO {waiting} (article_id, day)
    SELECT article_id, (published_at AT TIME ZONE 'UTC')::date FROM {articles}
    WHERE article_id = ANY(ARRAY(
        SELECT article_id FROM leaving
        UNION SELECT article_id FROM {memberships} WHERE NOT left_out
            AND (copy_of IN (TABLE leaving) OR lost_original IN (SELECT article_id FROM back))
        UNION SELECT m.article_id FROM {memberships} m JOIN {articles} a USING (article_id)
            JOIN back b ON b.event_id = m.event_id AND b.published_at <= a.published_at
            WHERE NOT m.left_out AND m.copy_of IS NULL
    ))
    ON CONFLICT DO NOTHING""")
_ANY = text(f"""SELECT EXISTS (SELECT FROM {corrections}
    WHERE article_id IS NOT NULL OR source IS NOT NULL)
    OR EXISTS (SELECT FROM {articles} WHERE superseded_by IS NOT NULL)""")


def unsketch(connection: Connection) -> None:
    """Before the new articles are sketched."""
    if connection.scalar(_ANY):
        changed = [connection.execute(statement).rowcount for statement in (_UNSKETCH, _UNQUEUE)]
        if any(changed):
            connection.execute(delete(drafts))


def queue(connection: Connection) -> None:
    """Once they are, put on the waiting list all that a removal or its undoing bears on."""
    if connection.scalar(_ANY):
        connection.execute(_INHERIT)
        connection.execute(_QUEUE)
