"""The runs, and what was read of each source on each day."""

from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from typing import Any

from flask import Blueprint, render_template
from werkzeug.exceptions import BadRequest

from broadsheet.web.charts import unread_spans
from broadsheet.web.context import Page, transaction
from broadsheet.web.filters import requested_day
from storage.browsing import latest
from storage.browsing.queries import Result
from storage.intake import coverage

page = Blueprint("status", __name__)

_DAYS = 14
_RUNS = 10
_SOURCES_A_PAGE = 40
_EARLIEST, _LATEST = date(1, 2, 1), date(9999, 12, 1)


@page.get("/status")
def show() -> tuple[str, int]:
    try:
        asked, problem = requested_day("to", end=True), None
    except BadRequest as error:
        asked, problem = None, error.description
    with transaction() as connection:
        # Where sources are crawled, the days since the last article matter most.
        today = datetime.now(UTC).date()
        last_read = latest.last_day_read(connection)
        usual = last_read if last_read and not coverage.has_crawls(connection) else today
        last = min(max(asked or usual, _EARLIEST), _LATEST)
        days = [last - timedelta(back) for back in range(_DAYS)]
        crawled = _records(coverage.by_source(connection, last, last))
        lines = _records(coverage.by_day(connection, days[-1], last))
        runs, newest = latest.runs(connection, _RUNS), latest.newest_article(connection)
        gaps = unread_spans(latest.articles_by_day(connection), today - timedelta(1))
    grid: dict[str | None, dict[date, dict[str, Any]]] = defaultdict(dict)
    totals = dict.fromkeys(days, 0)
    for line in lines:
        grid[line["source"]][line["day"]] = line
        totals[line["day"]] += line["stored"]
    flags = {source["source"]: source["flag"] for source in crawled}
    stored = {source: sum(line["stored"] for line in own.values()) for source, own in grid.items()}
    sources = sorted(grid, key=lambda name: (not flags.get(name), -stored[name], name or ""))
    shown = Page.requested(_SOURCES_A_PAGE, len(sources))
    html = render_template(
        "status.html",
        problem=problem,
        newest=newest,
        gaps=gaps,
        runs=runs,
        flagged=[source for source in crawled if source["flag"]],
        totals=totals,
        grid={source: grid[source] for source in sources[shown.part]},
        page=shown,
        last_read=last_read,
        earlier=last - timedelta(_DAYS),
        later=last + timedelta(_DAYS) if last < usual else None,
    )
    return html, 400 if problem else 200


def _records(result: Result) -> list[dict[str, Any]]:
    return [dict(zip(result.columns, row, strict=True)) for row in result.rows]
