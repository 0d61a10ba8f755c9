"""Fixing, rejecting or accepting a row."""

import re
from functools import partial

from flask import Blueprint, render_template, url_for
from sqlalchemy import Connection
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from broadsheet.web.context import follow_or_404, table_or_404, transaction
from broadsheet.web.correcting import (
    carry_out,
    check_seen,
    edits,
    row_stamp,
    single,
    together,
    typed,
)
from broadsheet.web.submissions import once
from discovery.records import Status
from storage import corrections
from storage.browsing import facts
from storage.browsing.selection import Selection

page = Blueprint("correct_row", __name__)

_PATH = "/rows/<id:row_id>/correct"
_OWN_PAGE = re.compile(r"/(articles|entities|rows|tables)/\w+(\?[\w%=&.+~-]*)?", re.ASCII)


@page.get(_PATH)
def show(row_id: int) -> str:
    with transaction() as connection:
        found = facts.load_facts(connection, [row_id])
        if not found:
            follow_or_404(connection, "row", row_id)
        cited = {line.article_id: line for line in facts.evidence_for(connection, row_id)}
        table = table_or_404(connection, found[0].table_name)
        return render_template(
            "correct_row.html",
            fact=found[0],
            seen=row_stamp(found[0]),
            table=table,
            units=Selection(table).units(connection),
            statuses=list(Status),
            articles=list(cited.values()),
        )


@page.post(_PATH)
@once
def change(row_id: int) -> Response:
    def check(connection: Connection) -> None:
        check_seen(next(map(row_stamp, facts.load_facts(connection, [row_id])), None), "row")

    make = partial(carry_out, again=partial(show, row_id), check=check)
    match typed("action"):
        case "fix":
            fixes = together(lambda connection: corrections.fix_row(connection, row_id, edits()))
            return make(fixes, url_for(".show", row_id=row_id))
        case "reject":
            table = url_for("table.show", name=typed("table"))
            return make(single(corrections.reject_row, row_id), table)
        case "accept":
            back = typed("back") if _OWN_PAGE.fullmatch(typed("back")) else None
            then = back or url_for("row.show", row_id=row_id)
            return make(single(corrections.accept_row, row_id), then)
    raise BadRequest("The form names no correction.")
