"""What the commands read."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, cast

import psycopg
from sqlalchemy import Connection, TextClause, select, text

from storage.browsing.catalog import load_tables, now_called
from storage.bulk import driver
from storage.errors import StorageError, first_line
from storage.schema import fields, view_names
from storage.views.news import FIXED_COLUMNS

log = logging.getLogger(__name__)

_IN_ORDER = text("""SELECT c.*
    FROM unnest(CAST(:names AS text[])) WITH ORDINALITY n (table_name, place)
    JOIN news.catalog c USING (table_name) ORDER BY n.place""")
_NOT_BRIEF = ("id", "count", "usd", "country")
_GONE = "The table {} was hidden or withdrawn, and has no rows."


class Result(NamedTuple):
    columns: Sequence[str]
    rows: Iterator[Sequence[Any]]
    # Each column's PostgreSQL type, such as int8 or text[], where it is known.
    types: Sequence[str] = ()

    def only(self, columns: Sequence[str]) -> "Result":
        places = [self.columns.index(name) for name in columns]
        types = [self.types[i] for i in places] if self.types else ()
        return Result(columns, ([row[i] for i in places] for row in self.rows), types)


class Totals(NamedTuple):
    articles: int
    copies: int
    events: int
    tables: int
    rows: int
    planned: int


def fetch(connection: Connection, query: TextClause, **parameters: object) -> Result:
    found = connection.execute(query, parameters)
    types = [column.type_display for column in cast(Any, found.cursor).description]
    return Result(list(found.keys()), iter(found.all()), types)


def find_tables(connection: Connection, words: Sequence[str]) -> Result:
    """All tables by size or, given words, those that match, best first."""
    if not words:
        return fetch(connection, text("SELECT * FROM news.catalog ORDER BY row_count DESC, 1"))
    # Imported here, since only a search needs the lexicon and its vectors.
    from storage.browsing.search import search

    ranking = search(connection, " ".join(words))
    if ranking.years:
        log.info("Tables are not searched by year. Filter a table's rows by event_date.")
    return fetch(connection, _IN_ORDER, names=ranking.tables)


def role_names(connection: Connection, table: str) -> list[str]:
    return [role.name for role in load_tables(connection, [table])[table].roles]


def _known_name(connection: Connection, typed: str) -> str:
    """The name of a table, which may be a former one. Refuses a name that no table has."""
    name = typed.strip().lower().removeprefix("discovered.")
    if connection.scalar(select(view_names.c.name).where(view_names.c.name == name)):
        return name
    similar = [row[0] for row in find_tables(connection, [name]).rows][:3]
    advice = f"Try {', '.join(similar)}." if similar else "`broadsheet tables` lists them."
    raise StorageError(f"There is no table named {name!r}. {advice}")


def present_name(connection: Connection, table: str) -> str:
    """The table's name or, if it was merged, its successor's. Refuses a withdrawn one."""
    name = _known_name(connection, table)
    if present := now_called(connection, name):
        return present
    raise StorageError(_GONE.format(name))


def table_query(connection: Connection, table: str, limit: int | None, brief: bool) -> str:
    """The SQL for a table's rows, newest first. If `brief`, for the columns that people read."""
    name = _known_name(connection, table)
    if not now_called(connection, name):
        log.warning(_GONE.format(name))
    present = text(f"""SELECT v.name, v.part FROM {fields} v JOIN {view_names} t USING (table_id)
        WHERE t.name = :name ORDER BY v.position""")
    parts = connection.execute(present, {"name": name}).all()
    if brief:
        readable = (column for column, part in parts if part not in _NOT_BRIEF)
        selected = ", ".join(["event_date", "status", *readable, "evidence_sentence"])
    else:
        selected = ", ".join(column[0] for column in (*FIXED_COLUMNS, *parts))
    return (
        f"SELECT {selected} FROM discovered.{name} ORDER BY event_date DESC NULLS LAST, row_id "
        f"LIMIT {'ALL' if limit is None else limit}"
    )


def totals(connection: Connection) -> Totals:
    query = text("""SELECT count(*), count(copy_of), (SELECT count(*) FROM news.events),
        (SELECT count(*) FROM news.catalog), (SELECT coalesce(sum(row_count), 0) FROM news.catalog),
        (SELECT coalesce(sum(planned_count), 0) FROM news.catalog) FROM news.articles""")
    return Totals(*connection.execute(query).one())


@contextmanager
def read_only(
    connection: Connection, query: str, parameters: Sequence[Any] | Mapping[str, Any] | None = None
) -> Iterator[Result]:
    """Stream the rows of a user's query.

    A cursor takes one statement, and only one that reads. The functions that it calls run in a
    read-only transaction, which is then rolled back.
    """
    connection.rollback()
    raw = driver(connection)
    with raw.transaction(force_rollback=True):
        raw.execute("SET TRANSACTION READ ONLY; SET LOCAL cursor_tuple_fraction = 1")
        if raw.info.parameter_status("is_superuser") == "on":
            raw.execute("SET LOCAL ROLE pg_read_all_data")
        with raw.cursor("answer") as cursor:
            cursor.itersize = 2000
            try:
                cursor.execute(query.encode(), parameters)
            except (psycopg.errors.SyntaxError, psycopg.errors.FeatureNotSupported) as error:
                raise StorageError(
                    f"{first_line(error)}. The query must be one SELECT that only reads."
                ) from error
            columns = cursor.description or ()
            yield Result([c.name for c in columns], iter(cursor), [c.type_display for c in columns])
