"""A filtered, sorted view of one table. The SQL that users copy is the SQL that is run."""

import re
from calendar import monthrange
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from typing import Any

from psycopg.sql import quote
from sqlalchemy import Connection

from discovery.english.inflection import with_s
from discovery.english.lexicon import lexicon, singular
from storage.browsing.catalog import Role, Table
from storage.bulk import driver
from storage.views.news import FIXED_COLUMNS

_PUBLISHED = ("happened", "planned")
# The views of the schema discovered leave these out. A doubtful row is unsure, or no news.
UNPUBLISHED = ("denied", "uncertain", "doubtful")
STATUSES = (*_PUBLISHED, *UNPUBLISHED)
LEFT_OUT_AS = f"CASE WHEN status IN {_PUBLISHED} THEN 'doubtful' ELSE status END"
PLANNED = "count(*) FILTER (WHERE status = 'planned')"
# The column that keeps such rows from passing for published ones.
_MARK = "left_out_as"
_FIXED_SORTS = ("event_date", "status", "confidence", "independent_reports")
_SHORTEST_NOUN = 3
_CELL_COLUMNS = {"count": "number", "id": "entity_id"}


@dataclass(frozen=True)
class Selection:
    table: Table
    first: date | None = None
    last: date | None = None
    # Words that a cell or the row's sentence holds, and the entities that go by them or by an id.
    words: str = ""
    entities: Sequence[int] = ()
    status: str = ""
    # By column of the view.
    at_least: Mapping[str, Decimal] = field(default_factory=dict)
    at_most: Mapping[str, Decimal] = field(default_factory=dict)
    equal: Mapping[str, str] = field(default_factory=dict)
    sort: str = "event_date"
    descending: bool = True
    # Columns of numbers that are empty although the row has a value, such as "life in prison".
    without: Sequence[str] = ()

    @property
    def sql(self) -> str:
        return f"SELECT *\n{self.source}\n{self._order()}"

    @property
    def sql_of_present_columns(self) -> str:
        fixed = [column.name for column in FIXED_COLUMNS]
        names = ", ".join(
            [*fixed, *([] if self.is_published else [_MARK]), *self.table.own_columns]
        )
        return f"SELECT {names} {self.source} {self._order()}"

    @property
    def is_filtered(self) -> bool:
        return any(self._conditions())

    @property
    def is_published(self) -> bool:
        return self.status not in UNPUBLISHED

    def row_ids(self, connection: Connection, page: range | None = None) -> list[int]:
        query = f"SELECT row_id {self.source} {self._order()}"
        query += "" if page is None else f" LIMIT {len(page)} OFFSET {page.start}"
        return [row_id for (row_id,) in run(connection, query)]

    def dates(self, connection: Connection) -> list[tuple[date | None, str | None, int, int]]:
        """For each date and its precision, the number of rows and of planned ones among them."""
        query = f"SELECT event_date, date_precision, count(*), {PLANNED} {self.source}"
        return run(connection, f"{query} GROUP BY 1, 2")

    def left_out(self, connection: Connection) -> dict[str, int]:
        """How many doubtful, denied and uncertain rows pass the filters other than status."""
        conditions = " AND ".join(replace(self, status="")._conditions()) or "true"
        query = f"SELECT {LEFT_OUT_AS}, count(*) FROM {_left_out(self.table, '')}"
        found = dict(run(connection, f"{query} WHERE {conditions} GROUP BY 1"))
        return {sort: found.get(sort, 0) for sort in UNPUBLISHED}

    def units(self, connection: Connection, part: str = "unit") -> dict[str, list[str]]:
        """For each column of units or of countries, those in the whole table, commonest first."""
        query = "SELECT {0} FROM discovered.{1} WHERE {0} IS NOT NULL GROUP BY 1"
        query += " ORDER BY count(*) DESC, 1"
        return {
            column: [unit for (unit,) in run(connection, query.format(column, self.table.name))]
            for column in self.table.parts(part)
        }

    def _column(self, name: str) -> str:
        """Only the table's own names ever stand unquoted in the SQL."""
        own = (column for role in self.table.roles for column in role.parts.values())
        if name not in (*_FIXED_SORTS, *own):
            raise ValueError(f"{self.table.name} has no column {name!r}")
        return name

    def _order(self) -> str:
        direction = "DESC NULLS LAST" if self.descending else "ASC"
        return f"ORDER BY {self._column(self.sort)} {direction}, row_id"

    @property
    def alias(self) -> str:
        return self.table.name if self.is_published else "left_out"

    @property
    def source(self) -> str:
        source = f"discovered.{self.table.name}"
        if not self.is_published:
            source = _left_out(self.table, self.status)
        conditions = "\n  AND ".join(self._conditions())
        return f"FROM {source}" + (f"\nWHERE {conditions}" if conditions else "")

    def _conditions(self) -> Iterator[str]:
        if self.first:
            yield f"event_date >= '{self.first.isoformat()}'"
        if self.last:
            yield f"event_date <= '{self.last.isoformat()}'"
            yield from _whole_periods(self.first or date.min, self.last)
        if self.status == "doubtful":
            yield f"status IN {_PUBLISHED}"
        elif self.status:
            yield f"status = {_literal(self.status)}"
        for operator, bounds in ((">=", self.at_least), ("<=", self.at_most)):
            for column, number in bounds.items():
                yield f"{self._column(column)} {operator} {number:f}"
        for column, value in self.equal.items():
            yield f"{self._column(column)} = {_literal(value)}"
        for column in self.without:
            yield self.table.number_columns[column].lacks(column)
        if self.words or self.entities:
            yield f"({' OR '.join(self._mentions()) or 'false'})"

    def _mentions(self) -> Iterator[str]:
        # A column of numbers has words such as "life in prison" in its qualifier.
        texts = [r.parts["qualifier"] if r.is_numeric else r.name for r in self.table.roles]
        if self.words:
            searched = ", ".join([*texts, "evidence_sentence"])
            yield f"concat_ws(' | ', {searched}) ~* {_literal(_pattern(self.words))}"
        ids = ", ".join(f"{id_:d}" for id_ in self.entities)
        yield from (f"{column} IN ({ids})" for column in self.table.parts("id") if ids)


def sort_columns(table: Table) -> list[str]:
    own = (role.parts.get(part) for role in table.roles for part in ("value", "usd", "country"))
    return [_FIXED_SORTS[0], *filter(None, own), *_FIXED_SORTS[1:]]


def _whole_periods(first: date, last: date) -> Iterator[str]:
    """An event "in 2024" is stored as 1 January, but must not count as one of January."""
    periods = {
        "month": (last.replace(day=1), last.replace(day=monthrange(last.year, last.month)[1])),
        "year": (date(last.year, 1, 1), date(last.year, 12, 31)),
    }
    for precision, (start, end) in periods.items():
        if first <= start and last < end:
            yield f"NOT (event_date = '{start.isoformat()}' AND date_precision = '{precision}')"


def _pattern(words: str) -> str:
    """These whole words in their order, singular or plural, with any kind of apostrophe."""

    def either(match: re.Match[str]) -> str:
        if match["word"]:
            forms = _numbers(match["word"].lower())
            return f"({'|'.join(forms)})" if forms[1:] else match["word"]
        return "['’‘ʼ]" if match["apostrophe"] else f"\\{match[0]}"

    pattern = re.sub(r"(?P<apostrophe>['’‘ʼ])|(?P<word>[^\Wʼ]+)|[^ ]", either, words)
    start, end = (r"\y" if re.match(r"\w", edge) else "" for edge in (words[0], words[-1]))
    return start + pattern + end


def _numbers(word: str) -> list[str]:
    """The word, with its singular or plural."""
    nouns = lexicon().nouns
    if len(word) < _SHORTEST_NOUN or not word.isalpha():
        return [word]
    base = one if (one := singular(word)) in nouns else word
    irregular = (form for form, of in lexicon().noun_forms.items() if of == base and form.isalpha())
    return sorted({word, base, with_s(base), *irregular})


def _left_out(table: Table, status: str) -> str:
    """A subquery with the columns of the table's view, over the facts that the view leaves out."""
    cells = (line for role in table.roles for line in _cell_columns(role))
    fixed = ", ".join(column.name for column in FIXED_COLUMNS)
    selected = ",\n    ".join([fixed, f"{_literal(status)}::text AS {_MARK}", *cells])
    condition = f"table_name = {_literal(table.name)} AND NOT published"
    return f"(\n  SELECT {selected}\n  FROM news.facts f WHERE {condition}\n) left_out"


def _cell_columns(role: Role) -> Iterator[str]:
    for part, name in role.parts.items():
        held = "number" if part == "value" and role.is_numeric else _CELL_COLUMNS.get(part, part)
        own = f"row_id = f.row_id AND column_name = {_literal(role.name)}"
        yield f"(SELECT {held} FROM news.cells WHERE {own}) AS {name}"


def _literal(text: str) -> str:
    return quote(text).strip()


def run(connection: Connection, query: str) -> list[Any]:
    return driver(connection).execute(query.encode()).fetchall()
