"""The latest news as tables, with no query needed."""

from flask import Blueprint, render_template

from broadsheet.web.context import transaction
from storage.browsing import catalog, facts, latest

page = Blueprint("front", __name__)

_TABLES_SHOWN = 6
_LISTED = 6


@page.get("/")
def show() -> str:
    with transaction() as connection:
        newest = latest.newest_moment(connection)
        days, news = 1, latest.news(connection, newest, 1) if newest else []
        if newest and len(news) < _TABLES_SHOWN:
            days, news = latest.RECENT_DAYS, latest.news(connection, newest, latest.RECENT_DAYS)
        best = [row_id for line in news[:_TABLES_SHOWN] for row_id in line.best]
        rows = facts.by_table(facts.load_facts(connection, best))
        rows = (
            rows
            or facts.sample_facts(  # Where no article has a date, none is the latest.
                connection, catalog.table_names(connection)[:_TABLES_SHOWN]
            )
        )
        return render_template(
            "front.html",
            newest=newest,
            days=days,
            news={line.name: line for line in news},
            rows=rows,
            tables=catalog.load_tables(connection, rows),
            growing=latest.growing(connection, newest)[:_LISTED] if newest else [],
            new_tables=latest.new_tables(connection),
            revised=latest.revised_rows(connection, _LISTED),
            topics=catalog.topics(connection),
        )
