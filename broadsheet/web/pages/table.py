"""One table: its rows as filtered and sorted, its chart, and its downloads."""

from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, Response, abort, render_template, request, send_file
from werkzeug.exceptions import BadRequest

from broadsheet.export import FORMATS, write_one_file
from broadsheet.web.charts import timeline
from broadsheet.web.context import Page, table_or_404, transaction
from broadsheet.web.filters import requested_selection
from storage.browsing import catalog, entities, facts, latest
from storage.browsing.selection import STATUSES, Selection, sort_columns
from storage.browsing.snapshot import Snapshot

page = Blueprint("table", __name__)

_ROWS_A_PAGE = 25
_OTHER_ROWS_A_STORY = 4


@page.get("/tables/<name>")
def show(name: str) -> tuple[str, int]:
    with transaction() as connection:
        table = table_or_404(connection, name)
        try:
            selection, problem = requested_selection(connection, table), None
        except BadRequest as error:
            selection, problem = Selection(table), error.description
        dates = [] if problem else selection.dates(connection)
        shown = Page.requested(_ROWS_A_PAGE, sum(rows for _, _, rows in dates))
        rows = facts.load_facts(connection, selection.row_ids(connection, shown.places))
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
            rows=rows,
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
