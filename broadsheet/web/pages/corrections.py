"""The corrections that were made, their undoing, and the removal of a source."""

from functools import partial

from flask import Blueprint, render_template, url_for
from werkzeug import Response

from broadsheet.web.context import Page, transaction
from broadsheet.web.correcting import carry_out, correct, typed
from storage import corrections

page = Blueprint("corrections", __name__)

_A_PAGE = 30


@page.get("/corrections")
def show() -> str:
    with transaction() as connection:
        found = corrections.listed(connection, undone=True)
        lines = list(found.rows)
    shown = Page.requested(_A_PAGE, len(lines))
    return render_template("corrections.html", page=shown, lines=lines[shown.part])


@page.post("/corrections/<id:correction_id>/undo")
def undo(correction_id: int) -> Response:
    return carry_out(partial(corrections.undo, correction_id=correction_id), url_for(".show"), show)


@page.post("/corrections")
def remove_source() -> Response:
    return correct(corrections.remove_source, typed("source"), then=url_for(".show"), again=show)
