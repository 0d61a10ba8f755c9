"""A stored article: what was read in it, its rows, and why a report gave none."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from flask import Blueprint, abort, redirect, render_template, url_for
from sqlalchemy import Connection, Row
from werkzeug import Response

from broadsheet.web.context import services, transaction
from broadsheet.web.fates import Fate, StoredRow, fates
from storage.browsing import articles, catalog, corrected, facts, similar

if TYPE_CHECKING:
    from broadsheet.steps.analyse import Method

page = Blueprint("stored_article", __name__)


@page.get("/articles/<id:article_id>")
def show(article_id: int) -> str | Response:
    method = services().reader.method()
    with transaction() as connection:
        if not (article := articles.load_article(connection, article_id)):
            if later := articles.later_version(connection, article_id):
                return redirect(url_for(".show", article_id=later))
            abort(404, f"There is no article {article_id}. It may have been removed.")
        sentences, reports = _read(connection, article, method) or (None, [])
        cited = similar.rows_citing(connection, [article_id], published=False)
        ids = [id_ for report in reports for id_ in report.row_ids]
        rows = {fact.row_id: fact for fact in (*cited, *facts.load_facts(connection, ids))}
        return render_template(
            "stored_article.html",
            article=article,
            sentences=sentences,
            reports=reports,
            rows=rows,
            other_rows=[fact for fact in cited if fact.row_id not in ids],
            hidden_by={
                id_: corrected.hiding_row(connection, id_) for id_ in ids if id_ not in rows
            },
            tables=catalog.load_tables(connection, (fact.table_name for fact in rows.values())),
            settings=method.settings,
        )


def _read(
    connection: Connection, article: Row[Any], method: Method
) -> tuple[tuple[str, ...], list[Fate]] | None:
    """Its sentences and reports. None for a copy, and until a run has read it."""
    from broadsheet.steps.discover import is_learnt
    from broadsheet.steps.stories import load_stories, members
    from broadsheet.steps.tables import load_catalogue
    from storage.work import memory

    id_, event, settings = article.article_id, article.event_id, method.settings
    if not event or article.copy_of or article.is_waiting or not is_learnt(connection, method):
        return None
    originals, _ = members(connection, [event])
    try:
        (story,) = load_stories(connection, originals, 1)
    except KeyError:  # A run is about to read one of the story's articles again.
        return None
    ties = memory.load_ties(connection, [event]).get(event, [])
    found = articles.rows_as_found(connection, id_, [event, *ties])
    names = catalog.homes_of(connection, (row.table_id for _, row in found))
    stored = [
        StoredRow(shown, names.get(row.table_id), [own.cell for own in row.cells.values()])
        for shown, row in found
    ]
    catalogue = load_catalogue(connection, settings)
    own = fates(connection, story, id_, catalogue, settings.min_confidence, stored)
    return story.readings[id_].sentences, own
