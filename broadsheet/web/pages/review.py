"""Judging a random sample of a table's rows, as in section 4.3 of the thesis."""

from functools import partial

from flask import Blueprint, abort, render_template, url_for
from sqlalchemy import Connection
from werkzeug import Response

from broadsheet.web.context import table_or_404, transaction
from broadsheet.web.correcting import attempt, ids, typed
from broadsheet.web.pages.row import row_with_evidence
from broadsheet.web.submissions import forget, once
from storage.browsing import verdicts
from storage.schema.review import VERDICTS

page = Blueprint("review", __name__)


@page.get("/tables/<name>/review")
def show(name: str) -> str:
    with transaction() as connection:
        table = table_or_404(connection, name)
        sampled = verdicts.next_row(connection, name)
        return render_template(
            "review.html",
            table=table,
            sampled=sampled,
            tally=verdicts.tally(connection, name),
            **(row_with_evidence(connection, sampled.row_id) if sampled else {}),
        )


@page.post("/tables/<name>/review")
@once
def judge(name: str) -> Response:
    row_id = next(iter(ids("row_id")), 0) or abort(400, "The form names no row.")
    if (verdict := typed("verdict")) not in VERDICTS:
        abort(400, f"The verdict must be one of: {', '.join(VERDICTS)}.")

    def record(connection: Connection) -> str:
        verdicts.judge(connection, verdicts.Sampled(row_id, typed("fingerprint")), verdict)
        return url_for(".show", name=name)

    return attempt(record, partial(show, name))


@page.post("/tables/<name>/review/undo")
@once
def undo(name: str) -> Response:
    def take_back(connection: Connection) -> str:
        verdicts.take_back(connection, name, typed("latest"))
        forget()
        return url_for(".show", name=name)

    return attempt(take_back, partial(show, name))
