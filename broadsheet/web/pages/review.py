"""Judging a random sample of a table's rows, as in section 4.3 of the thesis."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from broadsheet.web.context import table_or_404, transaction
from broadsheet.web.pages.row import row_with_evidence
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
def judge(name: str) -> Response:
    seen = verdicts.Sampled(_row_id(), request.form.get("fingerprint", ""))
    if (verdict := request.form.get("verdict", "")) not in VERDICTS:
        abort(400, f"The verdict must be one of: {', '.join(VERDICTS)}.")
    with transaction(write=True) as connection:
        recorded = verdicts.judge(connection, seen, verdict)
    return redirect(url_for(".show", name=name, changed=None if recorded else 1), 303)


@page.post("/tables/<name>/review/undo")
def undo(name: str) -> Response:
    with transaction(write=True) as connection:
        verdicts.take_back(connection, _row_id())
    return redirect(url_for(".show", name=name), 303)


def _row_id() -> int:
    return request.form.get("row_id", 0, int) or abort(400, "The form names no row.")
