"""Removing an article or a source, once the user has seen what goes with it."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from broadsheet.web.context import services, transaction
from broadsheet.web.correcting import carry_out, ids, single
from broadsheet.web.submissions import once
from storage import corrections
from storage.browsing import losses

page = Blueprint("removal", __name__)


@page.get("/corrections/remove")
def show() -> str:
    source, article_id = _chosen()
    with transaction() as connection:
        loss = losses.of_articles(connection, source, article_id)
    if not loss.articles:
        abort(404, "There is no such article or source. It may have been removed already.")
    return render_template("removal.html", source=source, article_id=article_id, loss=loss)


@page.post("/corrections/remove")
@once
def remove() -> Response:
    source, article_id = _chosen()
    if source:
        removal = single(corrections.remove_source, source)
    else:
        removal = single(corrections.remove_article, article_id)
    return carry_out(removal, url_for("corrections.show"), show)


@page.post("/corrections/update")
def update() -> Response:
    services().updater.request()
    return redirect(url_for("status.show"), 303)


def _chosen() -> tuple[str, int]:
    """A source, or else an article."""
    source = request.values.get("source", "")
    return source, 0 if source else next(iter(ids("article_id")), 0)
