"""A question -> a table, from the stored reports and the passages that have its words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

import msgspec
from sqlalchemy import Connection

from broadsheet.steps.analyse import Method
from broadsheet.steps.ask_passages import Passages, deepened
from broadsheet.steps.ask_stories import by_meaning, stories_of
from broadsheet.steps.ask_tables import names_of
from discovery.asking.marks import Mark
from discovery.asking.question import Question
from discovery.asking.request import Request
from discovery.asking.senses import senses_of
from discovery.asking.understand import understand
from discovery.errors import DiscoveryError
from discovery.identity import Namespace
from discovery.records import NUMERIC_KINDS, Cell, Column, Kind, Row
from discovery.rows.fold import fold
from discovery.tuples import reported_tuples
from storage.browsing.queries import Result
from storage.publishing.fields import plain_number
from storage.views.news import FIXED_COLUMNS
from storage.work import asking

# One asking looks at so many of the newest stories, and reads passages in so many articles.
MOST_STORIES, MOST_READ = 3000, 400
# The first rows come from fewer, so that a common word is answered as soon as a rare one.
FIRST_STORIES = 150

# The columns around the user's, with their types.
_BEFORE = {
    "event_id": "int8",
    "event_date": "date",
    **dict.fromkeys(("date_basis", "date_precision", "status"), "text"),
    "confidence": "float8",
}
_AFTER = {"evidence_sentence": "text", "article_id": "int8", "url": "text"}


@dataclass(frozen=True)
class Answer:
    """`found` has every row with its mark, the newest first, and `urls` their articles'.

    Of the `matching` articles that have the words, the `unread` have yet to have their passages
    read. `passed_over` counts the older stories, which only a saved table takes in.
    """

    request: Request
    found: list[tuple[Row, Mark | None]]
    urls: dict[int, str | None]
    matching: int
    unread: list[int]
    passed_over: int

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.request.relation.table.columns

    @property
    def rows(self) -> list[Row]:
        return [row for row, _ in self.found if row.published]

    @property
    def doubtful(self) -> list[Row]:
        """With denials and rumours, and without what was marked wrong."""
        return [row for row, _ in self.found if row.confidence and not row.published]

    def notes(self) -> Iterator[str]:
        """What the rows alone do not show."""
        request, words = self.request, self.request.question.words
        if not self.found:
            yield f"No report fits “{words}”. Articles with these words: {self.matching:,}."
            return
        yield f"Rows: {len(self.rows):,}. Left out as doubtful or denied: {len(self.doubtful):,}."
        if not request.question.columns:
            yield f"Columns that the reports suggest: {', '.join(request.roles)}."
        filled = {cell.column for row, _ in self.found for cell in row.cells}
        if empty := [name for name in request.roles if name not in filled]:
            yield f"Nothing that was read fits: {', '.join(empty)}."
        if request.question.columns and request.unused:
            yield f"The reports also have: {', '.join(request.unused)}."

    def gaps(self) -> Iterator[str]:
        if self.unread:
            yield f"Articles whose passages are still unread: {len(self.unread):,}."
        if self.passed_over:
            yield f"Older stories that only a saved table takes in: {self.passed_over:,}."

    def result(self, doubtful: bool = False) -> Result:
        """A saved table has these columns too, and also ids, countries and dollars."""
        rows = self.doubtful if doubtful else self.rows
        fields = list(fields_of(self.columns, rows))

        def line(row: Row) -> Iterator[object]:
            cells, best, when = {c.column: c for c in row.cells}, row.best_evidence, row.date
            yield row.event_id
            yield from (when.day, when.basis.value, when.precision.value) if when else [None] * 3
            yield from (row.status.value, row.confidence)
            yield from (_part(cells.get(column), part) for column, _, part in fields)
            yield from (best.sentence, best.article_id, self.urls[best.article_id])

        names = [*_BEFORE, *(name for _, name, _ in fields), *_AFTER]
        own = ("numeric" if part == "number" else "text" for *_, part in fields)
        types = [*_BEFORE.values(), *own, *_AFTER.values()]
        return Result(names, (list(line(row)) for row in rows), types)


def _part(cell: Cell | None, part: str) -> object:
    if cell is None:
        return None
    return plain_number(cell.number) if part == "number" else getattr(cell, part)


def fields_of(columns: Sequence[Column], rows: Sequence[Row]) -> Iterator[tuple[str, str, str]]:
    """Each field's column and name, with the part of a cell that it holds."""
    free = Namespace([*_BEFORE, *_AFTER], frozenset(), "value")
    # The user's `victim_count` goes before the one that would accompany `victim`.
    names = [free.claim_column(column.name, column.kind) for column in columns]
    for column, name in zip(columns, names, strict=True):
        is_numeric = column.kind in NUMERIC_KINDS
        cells = [cell for row in rows for cell in row.cells if cell.column == column.name]
        yield column.name, name, "number" if is_numeric else "value"
        unit = "currency" if column.kind is Kind.MONEY else "unit"
        beside = {"unit": unit, "qualifier": "qualifier"} if is_numeric else {"number": "count"}
        for part, suffix in beside.items():
            if any(getattr(cell, part) is not None for cell in cells):
                yield column.name, free.claim_beside(name, suffix), part


def question_of(words: str, columns: Iterable[str] = ()) -> Question:
    """From what was typed. Each of `columns` may hold several, parted by commas."""
    names = (name for typed in columns for name in typed.split(","))
    return Question.of(words, names, {*(column.name for column in FIXED_COLUMNS), *_AFTER})


def ask(
    connection: Connection,
    method: Method,
    question: Question,
    first: Callable[[Answer], None] | None = None,
) -> Answer:
    """Read the matching passages and answer. Before any is read, `first` gets what is known."""
    with connection.begin():
        asking.drop_old_passages(connection)
        known = answer(connection, method, question, FIRST_STORIES)
    if first and (known.unread or known.passed_over):
        first(known)
    if known.passed_over:
        with connection.begin():
            known = answer(connection, method, question)
    if not known.unread:
        return known
    Passages(connection, method, question).read_ahead(known.unread, MOST_READ)
    with connection.begin():
        return answer(connection, method, question)


def answer(
    connection: Connection, method: Method, question: Question, most: int = MOST_STORIES
) -> Answer:
    """From what has been read, within the caller's transaction. It writes nothing."""
    if method.settings.tuples != "linked":
        raise DiscoveryError('Asking needs the reader\'s reports. Set tuples = "linked".')
    names, matching = names_of(method.weights), asking.originals(connection, question.spellings)
    worded = list(dict.fromkeys(matching.values()))
    stories = stories_of(connection, method, worded[:most])
    ids = {id_ for story in stories for id_ in story.readings if id_ in matching}
    packed = Passages(connection, method, question).stored(ids)
    stories = [deepened(story, packed, question) for story in stories]
    reports = [each for story in stories for each in reported_tuples(story)]
    senses = senses_of(question, reports, names.kinds)

    meant = list(dict.fromkeys([*worded, *by_meaning(connection, question, senses)]))
    others = stories_of(connection, method, meant[len(worded) : most])
    reports += (each for story in others for each in reported_tuples(story))
    stored = asking.load_marks(connection, question.words)
    marks = [msgspec.msgpack.decode(each, type=Mark) for each in stored]
    request = understand(question, senses, reports, marks, names)
    found = request.rows(fold(request.facts(reports, names)), method.settings.min_confidence)
    found.sort(key=lambda pair: _order(pair[0]), reverse=True)
    return Answer(
        request=request,
        found=found,
        urls=asking.addresses(connection, {row.best_evidence.article_id for row, _ in found}),
        matching=len(matching),
        unread=[id_ for id_ in matching if id_ in ids and id_ not in packed],
        passed_over=max(0, len(meant) - most),
    )


def _order(row: Row) -> tuple[date, int, list[str]]:
    return row.date.day if row.date else date.min, row.event_id, [c.value for c in row.cells]


def mark(connection: Connection, question: Question, given: Mark) -> None:
    asking.save_mark(connection, question.words, given.key, msgspec.msgpack.encode(given))
