"""What discovery has worked out for each article, kept as bytes that only discovery can read."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date

from sqlalchemy import Connection, delete, exists, func, select, text

from discovery import rules
from storage import bulk
from storage.schema import articles, parses, readings, sketches
from storage.schema.corrected import IS_KEPT
from storage.schema.memory import waiting

_SAVING_LOCK = 0x62726F_10

# The two indexes of ids are compared first, so that only the few articles between them are read.
_UNSKETCHED = text(f"""SELECT article_id FROM {articles} a
    WHERE article_id = ANY(ARRAY(SELECT article_id FROM {articles} listed
        WHERE NOT EXISTS (SELECT FROM {sketches} s WHERE s.article_id = listed.article_id)))
    AND superseded_by IS NULL AND {IS_KEPT} ORDER BY 1""")
_NEAR = text(f"""
    SELECT s.article_id FROM (
        SELECT s.*, d.place FROM unnest(CAST(:days AS date[])) WITH ORDINALITY d(day, place)
        JOIN {sketches} s USING (day)
        UNION ALL SELECT *, :undated_place FROM {sketches} WHERE day IS NULL
    ) s
    WHERE copy_of IS NULL AND NOT EXISTS (SELECT FROM {waiting} w WHERE w.article_id = s.article_id)
    ORDER BY place, article_id DESC LIMIT :most""")


def unsketched(connection: Connection) -> list[int]:
    """Of the articles that are neither removed nor superseded."""
    return list(connection.scalars(_UNSKETCHED))


def sketched(connection: Connection, ids: Iterable[int]) -> set[int]:
    query = select(sketches.c.article_id).where(bulk.among(sketches.c.article_id, ids))
    return set(connection.scalars(query))


def save_sketches(connection: Connection, rows: Sequence[tuple[int, date | None, bytes]]) -> None:
    """Each row is an article's id, its day and its sketch. The articles then wait for a run."""
    lines = ((*row, rules.of_sketches()) for row in rows)
    bulk.copy(connection, sketches, ("article_id", "day", "sketch", "rules"), lines)
    # One whose removal was undone may still be waiting to leave.
    bulk.upsert(connection, waiting, ("article_id", "day"), (row[:2] for row in rows))


def load_sketches(connection: Connection, ids: Iterable[int]) -> dict[int, bytes]:
    return bulk.blobs(connection, sketches.c.sketch, ids)


def originals_near(
    connection: Connection, days: Collection[date | None], reach: int, most: int
) -> list[int]:
    """Of the originals that are not waiting, the `most` nearest within `reach` of these days.

    An undated article is near all days.
    """
    dated = {day.toordinal() for day in days if day}
    steps = (sign * step for step in range(reach + 1) for sign in (-1, 1))
    near = dict.fromkeys(day + step for step in steps for day in sorted(dated))
    ordered = [date.fromordinal(day) for day in near if 0 < day <= date.max.toordinal()]
    close = len(ordered)
    if None in days:
        every = select(sketches.c.day).distinct().order_by(sketches.c.day.desc())
        ordered += [d for d in connection.scalars(every) if d and d.toordinal() not in near]
    return list(connection.scalars(_NEAR, {"days": ordered, "undated_place": close, "most": most}))


def mark_copies(connection: Connection, ids: Iterable[int], copies: Mapping[int, int]) -> None:
    """Record which of these articles are copies, and of what."""
    rows = ((id_, copies.get(id_)) for id_ in ids)
    bulk.update_by_key(connection, sketches, ("article_id", "copy_of"), rows)


def unread(connection: Connection, recipe: str, among: Iterable[int] | None = None) -> list[int]:
    """Those that have no reading made with this recipe. By default, of the waiting originals."""
    ids = sketches.c.article_id
    waits = ids.in_(select(waiting.c.article_id)) & sketches.c.copy_of.is_(None)
    wanted = waits if among is None else bulk.among(ids, among)
    is_read = exists().where(readings.c.article_id == ids, readings.c.recipe == recipe)
    query = select(ids).where(wanted, ~is_read).order_by(ids)
    return list(connection.scalars(query))


def load_parses(connection: Connection, ids: Sequence[int], recipe: str) -> dict[int, bytes]:
    query = select(parses.c.article_id, parses.c.parse).where(
        bulk.among(parses.c.article_id, ids), parses.c.recipe == recipe
    )
    return bulk.mapping(connection, query)


def save_parses(connection: Connection, packed: Mapping[int, bytes], recipe: str) -> None:
    rows = ((id_, recipe, parse) for id_, parse in packed.items())
    # A task that was given up for lost may still be saving the same batch as its retry.
    connection.execute(select(func.pg_advisory_xact_lock(_SAVING_LOCK)))
    bulk.upsert(connection, parses, ("article_id", "recipe", "parse"), rows)


def save_readings(connection: Connection, packed: Mapping[int, bytes], recipe: str) -> None:
    rows = ((id_, recipe, rules.fingerprint(), reading) for id_, reading in packed.items())
    bulk.upsert(connection, readings, readings.c.keys(), rows)


def load_readings(connection: Connection, ids: Iterable[int]) -> Iterator[tuple[int, bytes]]:
    query = select(*readings.c["article_id", "reading"]).where(
        bulk.among(readings.c.article_id, ids)
    )
    return iter(connection.execute(query.execution_options(yield_per=2000)))


def forget_for_rebuild(connection: Connection) -> None:
    """Parses stay, and so does all that the same rules would only make again."""
    connection.execute(delete(readings).where(readings.c.rules != rules.fingerprint()))
    outdated = sketches.c.rules.is_distinct_from(rules.of_sketches())
    connection.execute(delete(sketches).where(outdated))
