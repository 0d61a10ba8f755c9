"""A table on request. What answers is imported when first needed, so the server starts fast."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from flask import Blueprint, abort, redirect, render_template, request, url_for
from sqlalchemy import Connection
from werkzeug import Response

from broadsheet.web.context import Page, services, transaction
from broadsheet.web.correcting import attempt, typed
from broadsheet.web.pasting import shown_cell
from broadsheet.web.submissions import once
from discovery import records
from discovery.errors import DiscoveryError
from storage.browsing.catalog import Role
from storage.browsing.facts import Cell
from storage.work import asking

if TYPE_CHECKING:
    from broadsheet.steps.ask import Answer
    from discovery.asking.marks import Mark
    from discovery.asking.question import Question

page = Blueprint("ask", __name__)

_ROWS_A_PAGE = 30
_KEPT = ("q", "columns", "show", "page")


class Line(NamedTuple):
    """A row as the page has it. `mentions` goes into its form, to say which row was marked.

    `quotes` has its sentence, and then those of the cells that this lacks.
    """

    row: records.Row
    cells: dict[str, Cell]
    quotes: dict[str, list[Cell]]
    mark: Mark | None
    mentions: str

    @property
    def event_date(self) -> date | None:
        return self.row.date.day if self.row.date else None

    @property
    def date_precision(self) -> str | None:
        return self.row.date.precision if self.row.date else None


def _question() -> Question:
    from broadsheet.steps.ask import question_of

    return question_of(request.args.get("q", ""), request.args.getlist("columns"))


def _answer(connection: Connection, question: Question) -> Answer:
    from broadsheet.steps.analyse import method_of
    from broadsheet.steps.ask import answer

    return answer(connection, method_of(services().updater.configured), question)


def _here(endpoint: str = ".show", anchor: str | None = None, **changes: str | None) -> str:
    kept = {name: request.args.get(name) or None for name in _KEPT} | changes
    return url_for(endpoint, _anchor=anchor, **kept)  # type: ignore[arg-type]


@page.get("/ask")
def show() -> str:
    fields = {"query": request.args.get("q", ""), "columns": request.args.get("columns", "")}
    try:
        question = _question()
    except DiscoveryError as error:
        return render_template("ask.html", answer=None, problem=fields["query"] and error, **fields)
    asker = services().asker
    # Looked at first: if it ends while the answer is made, the page must come once more.
    was_reading = asker.is_reading(question.words)
    with transaction() as connection:
        answer = _answer(connection, question)
        saved = [each for each in asking.saved(connection) if each.words == question.words]
        names = asking.present_names(connection)
    if answer.unread:
        asker.read(question.words)
    parts = _parts(answer)
    part = request.args.get("show", "") if request.args.get("show") in parts else "rows"
    shown = Page.requested(_ROWS_A_PAGE, len(parts[part]))
    return render_template(
        "ask.html",
        answer=answer,
        problem=None,
        table={"roles": [Role(each.name, each.kind, [], {}, {}) for each in answer.columns]},
        sizes={name: len(own) for name, own in parts.items()},
        part=part,
        page=shown,
        lines=[_line(answer, *pair) for pair in parts[part][shown.part]],
        is_reading=bool(answer.unread) and (was_reading or asker.is_reading(question.words)),
        failure=asker.outcomes.get(question.words),
        saved={names.get(each.name, each.name): each.is_due for each in saved if each.request},
        here=_here,
        **fields,
    )


def _parts(answer: Answer) -> dict[str, list[tuple[records.Row, Mark | None]]]:
    return {
        "rows": [pair for pair in answer.found if pair[0].published],
        "doubtful": [(r, mark) for r, mark in answer.found if r.confidence and not r.published],
        "marked": [pair for pair in answer.found if pair[1]],
    }


def _line(answer: Answer, row: records.Row, mark: Mark | None) -> Line:
    from discovery.asking.marks import mentions_in

    best = row.best_evidence.sentence
    cells = {cell.column: shown_cell(cell, cell.column, best) for cell in row.cells}
    others = (cell.evidence[0].sentence for cell in row.cells if cells[cell.column].start is None)
    quotes = {s: [shown_cell(cell, cell.column, s) for cell in row.cells] for s in (best, *others)}
    mentions = mentions_in(row, answer.request.roles)
    return Line(row, cells, quotes, mark, msgspec.json.encode(mentions).decode())


def _change(change: Callable[[Connection, Question], object], then: str) -> Response:
    def write(connection: Connection) -> str:
        change(connection, _question())
        return then

    return attempt(write, show)


@page.post("/ask/mark")
def mark() -> Response:
    from broadsheet.steps import ask
    from discovery.asking.marks import Mark, Mentions, Verdict

    try:
        mentions = msgspec.json.decode(typed("mentions"), type=Mentions)
        given = Mark(Verdict(typed("verdict")), mentions)
        is_valid = bool(given.spots and given.key)
    except (ValueError, OverflowError, msgspec.DecodeError):
        is_valid = False
    if not is_valid:
        abort(400, "The form names no row, or no verdict.")
    then = _here(anchor=typed("place") or None)
    return _change(lambda connection, asked: ask.mark(connection, asked, given), then)


@page.post("/ask/unmark")
def unmark() -> Response:
    """One mark, or without a key all."""
    key = request.form.get("key", type=int)
    if "key" in request.form and (key is None or not -(2**63) <= key < 2**63):
        abort(400, "The form names no mark.")
    return _change(lambda c, asked: asking.drop_marks(c, asked.words, key), _here())


@page.post("/ask/read")
def read() -> Response:
    services().asker.read(_question().words, again=True)
    return redirect(_here(), 303)


@page.post("/ask/save")
@once
def save() -> Response:
    from broadsheet.steps import ask_saving

    def store(connection: Connection, question: Question) -> None:
        ask_saving.save(connection, _answer(connection, question).request, typed("name"))

    response = _change(store, _here())
    if response.location:
        services().updater.request()
    return response
