"""Fixing or rejecting a row, and removing the articles that it rests on."""

from functools import partial

from flask import Blueprint, render_template, url_for
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from broadsheet.web.context import follow_or_404, table_or_404, transaction
from broadsheet.web.correcting import correct, ids, typed
from discovery.records import Status
from storage import corrections
from storage.browsing import facts

page = Blueprint("correct_row", __name__)

_PATH = "/rows/<id:row_id>/correct"


@page.get(_PATH)
def show(row_id: int) -> str:
    with transaction() as connection:
        found = facts.load_facts(connection, [row_id])
        if not found:
            follow_or_404(connection, "row", row_id)
        cited = {line.article_id: line for line in facts.evidence_for(connection, row_id)}
        return render_template(
            "correct_row.html",
            fact=found[0],
            table=table_or_404(connection, found[0].table_name),
            statuses=list(Status),
            articles=list(cited.values()),
        )


@page.post(_PATH)
def change(row_id: int) -> Response:
    make, listing = partial(correct, again=partial(show, row_id)), url_for("corrections.show")
    match typed("action"), ids("article_id"):
        case "fix", _:
            cell = typed("column"), typed("value")
            return make(corrections.fix_cell, row_id, *cell, then=url_for(".show", row_id=row_id))
        case "reject", _:
            table = url_for("table.show", name=typed("table"))
            return make(corrections.reject_row, row_id, then=table)
        case "remove", [article_id]:
            return make(corrections.remove_article, article_id, then=listing)
    raise BadRequest("The form names no correction.")
