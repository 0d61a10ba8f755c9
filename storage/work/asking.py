"""What tables on request are made from. Only discovery can read marks, requests and passages."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, func, select, text, update
from sqlalchemy.dialects.postgresql import insert

from storage import bulk
from storage.browsing.full_text import by_index
from storage.corrections.tables import new_name
from storage.errors import StorageError
from storage.publishing.catalog import taken_names
from storage.schema import articles, found_tables, memberships, tables
from storage.schema.asking import marks, passages, requests
from storage.schema.corrected import IS_KEPT

# Each inner list has the spellings of one word, made of letters and digits.
Spellings = Sequence[Sequence[str]]

_PASSAGES_LAST = timedelta(days=30)
_HAS_WORDS = "a.words @@ to_tsquery('english', :query)"
_ORIGINALS = f"""SELECT article_id, event_id
    FROM {articles} a JOIN {memberships} m USING (article_id)
    WHERE m.copy_of IS NULL AND NOT m.left_out AND {IS_KEPT}"""
_NEWEST_FIRST = "ORDER BY published_at DESC NULLS LAST, article_id DESC"


class Saved(NamedTuple):
    name: str
    words: str
    request: bytes | None
    is_due: bool


def _query(spellings: Spellings) -> str:
    return " & ".join(f"({' | '.join(own)})" for own in spellings)


def originals(
    connection: Connection, spellings: Spellings = (), events: Iterable[int] | None = None
) -> dict[int, int]:
    """The event of each published original with these words and of these events, newest first."""
    wanted = [_ORIGINALS, *[_HAS_WORDS] * bool(spellings)]
    wanted += [] if events is None else ["event_id = ANY(CAST(:events AS bigint[]))"]
    given = {"query": _query(spellings), "events": list(events or ())}
    with by_index(connection):
        return dict(
            connection.execute(text(f"{' AND '.join(wanted)} {_NEWEST_FIRST}"), given).all()
        )


def holding(connection: Connection, spellings: Spellings, ids: Iterable[int]) -> list[int]:
    """Those of these articles that have the words."""
    query = text(f"""SELECT article_id FROM {articles} a
        WHERE article_id = ANY(CAST(:ids AS bigint[])) AND {_HAS_WORDS} ORDER BY 1""")
    with by_index(connection):
        return list(connection.scalars(query, {"query": _query(spellings), "ids": list(ids)}))


def addresses(connection: Connection, ids: Iterable[int]) -> dict[int, str | None]:
    a = articles.c
    return bulk.mapping(
        connection, select(a.article_id, a.url).where(bulk.among(a.article_id, ids))
    )


def load_passages(
    connection: Connection, words: str, recipe: str, ids: Iterable[int]
) -> dict[int, bytes]:
    p = passages.c
    wanted = p.words == words, p.recipe == recipe, bulk.among(p.article_id, ids)
    return bulk.mapping(connection, select(p.article_id, p.reading).where(*wanted))


def save_passages(
    connection: Connection, words: str, recipe: str, read: Mapping[int, bytes]
) -> None:
    """Others may be reading the same ones, or purging their articles."""
    a = articles.c
    alive = select(a.article_id).where(bulk.among(a.article_id, read), ~a.purged)
    ids = connection.scalars(alive.order_by(a.article_id).with_for_update(read=True))
    lines = [{"words": words, "article_id": i, "recipe": recipe, "reading": read[i]} for i in ids]
    if lines:
        new = insert(passages)
        again = {name: new.excluded[name] for name in ("recipe", "reading", "read_at")}
        connection.execute(new.on_conflict_do_update(passages.primary_key, set_=again), lines)


def drop_old_passages(connection: Connection) -> None:
    """Those of saved requests stay."""
    is_saved = exists().where(requests.c.words == passages.c.words, requests.c.request.is_not(None))
    is_old = passages.c.read_at < func.now() - _PASSAGES_LAST
    connection.execute(delete(passages).where(is_old, ~is_saved))


def load_marks(connection: Connection, words: str) -> list[bytes]:
    """The oldest first."""
    query = select(marks.c.mark).where(marks.c.words == words).order_by(marks.c.marked_at)
    return list(connection.scalars(query))


def save_mark(connection: Connection, words: str, key: int, mark: bytes) -> None:
    new = insert(marks).values(words=words, key=key, mark=mark)
    again = {"mark": mark, "marked_at": func.clock_timestamp()}
    connection.execute(new.on_conflict_do_update(marks.primary_key, set_=again))


def drop_marks(connection: Connection, words: str, key: int | None = None) -> None:
    """All of a question's, unless one is named."""
    own = delete(marks).where(marks.c.words == words)
    connection.execute(own if key is None else own.where(marks.c.key == key))


def saved(connection: Connection) -> list[Saved]:
    """With the forgotten ones."""
    return [Saved(*line) for line in connection.execute(select(requests).order_by(requests.c.name))]


def present_names(connection: Connection) -> dict[str, str]:
    """What the table of each request is called, now that users may have renamed it."""
    query = select(requests.c.name, tables.c.name).where(
        found_tables.c.name == requests.c.name, found_tables.c.table_id == tables.c.table_id
    )
    return bulk.mapping(connection, query.where(requests.c.request.is_not(None)))


def free_name(connection: Connection, typed: str, words: str) -> str:
    """The name under which these words may be saved. It may be one that they had before."""
    known = {each.name: each.words for each in saved(connection)}
    name = typed.strip().lower().removeprefix("discovered.")
    name = {now: first for first, now in present_names(connection).items()}.get(name, name)
    if known.get(name) == words:
        return name
    return new_name(connection, name, None, taken_names(connection) | known.keys(), "table")


def save_request(connection: Connection, name: str, words: str, request: bytes) -> None:
    new = insert(requests).values(name=name, words=words, request=request, is_due=True)
    again = {"request": request, "is_due": True}
    connection.execute(new.on_conflict_do_update(requests.primary_key, set_=again))


def find_request(connection: Connection, table: str) -> Saved | None:
    """By its table's first or present name."""
    name, present = table.strip().lower().removeprefix("discovered."), present_names(connection)
    alive = (each for each in saved(connection) if each.request)
    return next((each for each in alive if name in (each.name, present.get(each.name))), None)


def forget_request(connection: Connection, table: str) -> None:
    if not (found := find_request(connection, table)):
        raise StorageError(f"No table {table!r} was saved from a question. `ask --list` has those.")
    own = requests.c.name == found.name
    connection.execute(update(requests).where(own).values(request=None, is_due=True))


def applied(connection: Connection, done: Saved) -> None:
    """Unless it has been saved again meanwhile."""
    same = requests.c.name == done.name, requests.c.request.is_not_distinct_from(done.request)
    connection.execute(update(requests).where(*same).values(is_due=False))
