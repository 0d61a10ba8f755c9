"""One table: its rows as filtered and sorted, its chart, and its downloads."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from flask import Blueprint, Response, abort, render_template, request, send_file
from sqlalchemy import Connection
from werkzeug.exceptions import BadRequest

from broadsheet.export import FORMATS, write_one_file
from broadsheet.web import maps
from broadsheet.web.charts import timeline
from broadsheet.web.context import Page, table_or_404, transaction
from broadsheet.web.filters import requested_grouping, requested_selection
from storage.browsing import catalog, entities, facts, groups, latest
from storage.browsing.selection import STATUSES, Selection, sort_columns
from storage.browsing.snapshot import Snapshot

page = Blueprint("table", __name__)

_ROWS_A_PAGE = 25
_GROUPS_A_PAGE = 60
_OTHER_ROWS_A_STORY = 4


@page.get("/tables/<name>")
def show(name: str) -> tuple[str, int]:
    with transaction() as connection:
        table = table_or_404(connection, name)
        try:
            selection, problem = requested_selection(connection, table), None
            grouping = requested_grouping(selection)
        except BadRequest as error:
            selection, grouping, problem = Selection(table), None, error.description
        dates = [] if problem else selection.dates(connection)
        shown = Page.requested(_ROWS_A_PAGE, sum(rows for *_, rows, _ in dates))
        grouped = grouping.groups(connection) if grouping else []
        rows = facts.load_facts(
            connection, [] if grouping else selection.row_ids(connection, shown.places)
        )
        wanted = rows if request.args.get("story") else []
        stories = facts.same_story(connection, wanted, _OTHER_ROWS_A_STORY)
        others = (fact.table_name for story in stories.values() for fact in story)
        by_id = selection.entities if not selection.words else ()
        read = latest.articles_by_day(connection)
        html = render_template(
            "table.html",
            table=table,
            selection=selection,
            problem=problem,
            page=shown,
            planned=sum(planned for *_, planned in dates),
            left_out=selection.left_out(connection),
            unnumbered=list(groups.unnumbered(connection, selection)),
            rows=rows,
            grouping=grouping,
            groups=grouped,
            group_page=Page.requested(_GROUPS_A_PAGE, len(grouped)),
            groupings=groups.groupings(table),
            summed=list(groups.summed(table)),
            named={
                column: entities.load_entity(connection, int(selection.equal[column]))
                for column in table.parts("id")
                if column in selection.equal
            },
            countries=selection.units(connection, "country"),
            **({"map": None} if problem else _map(connection, selection)),
            stories=stories,
            tables=catalog.load_tables(connection, others),
            entity=entities.load_entity(connection, by_id[0]) if by_id else None,
            chart=None if problem else timeline(dates, read, selection.first, selection.last),
            units=selection.units(connection),
            sorts=sort_columns(table),
            statuses=STATUSES,
            formats=FORMATS,
        )
    return html, 400 if problem else 200


def _map(connection: Connection, selection: Selection) -> dict[str, Any]:
    """Of the place column that the address names, or else of the one with most countries known."""
    roles = {
        role.parts["country"]: role for role in selection.table.roles if "country" in role.parts
    }
    counts = {column: groups.Grouping(selection, column).groups(connection) for column in roles}

    def preference(column: str) -> tuple[bool, bool, int]:
        known = sum(group.rows for group in counts[column] if group.key)
        is_named = roles[column].name == request.args.get("map")
        return is_named and known > 0, column == request.args.get("group") and known > 0, known

    if not (best := max(roles, key=preference, default=None)):
        return {"map": None}
    drawn = maps.draw(counts[best], groups.spots(connection, selection, roles[best]))
    others = [roles[c] for c in roles if c != best and preference(c)[-1]]
    return {"map": drawn, "mapped": roles[best], "mappable": others}


@page.get("/tables/<name>/download.<form>")
def download(name: str, form: str) -> Response:
    if form not in FORMATS:
        abort(404, f"Tables can be downloaded as {', '.join(FORMATS)}.")
    with transaction() as connection, TemporaryDirectory() as folder:
        selection = requested_selection(connection, table_or_404(connection, name))
        mark = "" if selection.is_published else f"-{selection.status}-not-for-counting"
        path = Path(folder) / f"{name}{mark}.{form}"
        write_one_file(Snapshot(connection, [selection]), path)
        # The file is open by now, and so outlasts its folder.
        return send_file(path, as_attachment=True, conditional=False, etag=False)
