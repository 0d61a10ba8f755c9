"""What an export holds: chosen rows, their evidence, and a note of where they come from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from psycopg.sql import quote
from sqlalchemy import Connection

from storage.browsing.selection import Selection
from storage.bulk import driver
from storage.views.news import FIXED_COLUMNS

_CAUTION = (
    "Rows were read from the news by a program. Some are wrong and many are missing: "
    "read the evidence before you publish one."
)
_LEFT_OUT = "The table leaves these rows out. Take them as leads, and do not count them."
_CITED = """news.cells c JOIN news.evidence v USING (cell_id)
    JOIN news.articles a USING (article_id) WHERE c.row_id = ANY({rows})"""
_EVIDENCE = f"""SELECT c.row_id, c.table_name, c.column_name, c.value, c.origin, v.sentence,
        v.mention, v.start_char, v.end_char, v.number, v.unit, v.named_in, a.article_id, a.source,
        a.published_at, a.title, a.url, a.copy_of
    FROM {_CITED} ORDER BY c.table_name, c.row_id, c.cell_id, a.published_at, a.article_id"""
_ARTICLES = f"""SELECT * FROM news.articles WHERE article_id IN (SELECT a.article_id FROM {_CITED})
    ORDER BY article_id"""
_SOURCES = f"""SELECT 'source', a.source, count(DISTINCT a.article_id) FROM {_CITED}
    GROUP BY 2 ORDER BY 3 DESC, 2"""
_ISO = """'YYYY-MM-DD"T"HH24:MI:SS"Z"'"""
_STATE = f"""SELECT to_char(now(), {_ISO}) AS exported_at, run_id::text,
        to_char(finished_at, {_ISO}) AS run_finished_at, articles_read::text,
        first_published::text, last_published::text
    FROM (SELECT count(*) AS articles_read, min(published_at)::date AS first_published,
        max(published_at)::date AS last_published FROM news.articles) a
    LEFT JOIN (SELECT run_id, finished_at FROM news.runs WHERE finished_at IS NOT NULL
        ORDER BY finished_at DESC LIMIT 1) r ON true"""


class Sheet(NamedTuple):
    name: str
    # Each column's PostgreSQL type, such as int8 or text[].
    columns: dict[str, str]
    rows: Iterable[Sequence[Any]]


def freeze(connection: Connection) -> None:
    """Let the transaction, which must have just begun, see one moment whatever runs publish."""
    connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")


class Snapshot:
    """Sheets are streamed, so each must be read before the transaction ends."""

    def __init__(self, connection: Connection, selections: Sequence[Selection]) -> None:
        self._connection, self._driver = connection, driver(connection)
        self.selections = selections

    @cached_property
    def _row_ids(self) -> list[list[int]]:
        return [selection.row_ids(self._connection) for selection in self.selections]

    @cached_property
    def _rows(self) -> str:
        return f"{quote([id_ for ids in self._row_ids for id_ in ids])}::bigint[]"

    @property
    def row_count(self) -> int:
        return sum(map(len, self._row_ids))

    @cached_property
    def _planned(self) -> Counter[str]:
        query = f"SELECT table_name, count(*) FROM news.facts WHERE row_id = ANY({self._rows})"
        lines = self._stream(f"{query} AND status = 'planned' GROUP BY 1")
        return Counter({table: int(count) for table, count in lines})

    def count_planned(self) -> int:
        return self._planned.total()

    def tables(self) -> Iterator[Sheet]:
        return (
            self._sheet(each.table.name, each.sql_of_present_columns) for each in self.selections
        )

    def all_rows(self) -> Sheet:
        """The tables in one sheet, with each row's own columns as an object in `cells`."""
        fixed = [column.name for column in FIXED_COLUMNS]
        shape = self._sheet("rows", f"SELECT table_name, {', '.join(fixed)} FROM news.facts")
        if not all(selection.is_published for selection in self.selections):
            fixed.append("left_out_as")
            shape.columns["left_out_as"] = "text"

        def rows() -> Iterator[Sequence[Any]]:
            for sheet in self.tables():
                own = list(sheet.columns)[len(fixed) :]
                for row in sheet.rows:
                    cells = dict(zip(own, row[len(fixed) :], strict=True))
                    yield sheet.name, *row[: len(fixed)], cells

        return Sheet("rows", shape.columns | {"cells": "json"}, rows())

    def evidence(self) -> Sheet:
        return self._sheet("evidence", _EVIDENCE.format(rows=self._rows))

    def articles(self) -> Sheet:
        return self._sheet("articles", _ARTICLES.format(rows=self._rows))

    def catalog(self) -> list[Sheet]:
        query = "SELECT * FROM news.{} WHERE table_name = ANY({}) ORDER BY {}"
        orders = {"catalog": "table_name", "catalog_columns": "table_name, position"}
        names = f"{quote([selection.table.name for selection in self.selections])}::text[]"
        return [self._sheet(v, query.format(v, names, by)) for v, by in orders.items()]

    def about(self) -> Sheet:
        state = self._sheet("", _STATE)
        (values,) = state.rows
        lines: list[Sequence[Any]] = [("caution", _CAUTION, None)]
        lines += ((item, value, None) for item, value in zip(state.columns, values, strict=True))
        for selection, ids in zip(self.selections, self._row_ids, strict=True):
            name, planned = selection.table.name, self._planned[selection.table.name]
            statuses = [("happened", name, len(ids) - planned), ("planned", name, planned)]
            lines.append(("table", name, len(ids)))
            lines += statuses if selection.is_published else [("caution", _LEFT_OUT, None)]
            lines += [("query", selection.sql, None)] if selection.is_filtered else []
        lines += self._stream(_SOURCES.format(rows=self._rows))
        return Sheet("about", {"item": "text", "value": "text", "count": "int8"}, lines)

    def _sheet(self, name: str, query: str) -> Sheet:
        empty = self._driver.execute(f"SELECT * FROM ({query}) q LIMIT 0".encode())
        columns = {column.name: column.type_display for column in empty.description or ()}
        return Sheet(name, columns, self._stream(query))

    def _stream(self, query: str) -> Iterator[Sequence[Any]]:
        with self._driver.cursor("snapshot") as cursor:
            cursor.itersize = 2000
            yield from cursor.execute(query.encode())
