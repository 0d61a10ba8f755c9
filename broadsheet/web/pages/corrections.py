"""The corrections that were made, and their undoing."""

from flask import Blueprint, abort, render_template, request, url_for
from sqlalchemy import Connection
from werkzeug import Response

from broadsheet.web.context import Page, transaction
from broadsheet.web.correcting import carry_out, ids
from broadsheet.web.submissions import forget, once
from storage import corrections
from storage.browsing import losses

page = Blueprint("corrections", __name__)

_A_PAGE = 30


@page.get("/corrections")
def show() -> str:
    with transaction() as connection:
        lines = list(corrections.listed(connection, undone=True).rows)
        sources = losses.sources(connection)
        lapsed = list(corrections.listed(connection, undone=False, only_lapsed=True).rows)
    only_lapsed = bool(lapsed) and "lapsed" in request.args
    lines = lapsed if only_lapsed else lines
    shown = Page.requested(_A_PAGE, len(lines))
    return render_template(
        "corrections.html",
        page=shown,
        lines=lines[shown.part],
        lapsed=len(lapsed),
        only_lapsed=only_lapsed,
        sources=sources,
    )


@page.post("/corrections/undo")
@once
def undo() -> Response:
    chosen = sorted(set(ids("correction_id"))) or abort(400, "The form names no correction.")

    def newest_first(connection: Connection) -> list[corrections.Made]:
        undone = [corrections.undo(connection, id_) for id_ in reversed(chosen)]
        forget()
        return undone[::-1]

    return carry_out(newest_first, url_for(".show"), show)
