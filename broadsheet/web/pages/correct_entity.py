"""Merging an entity into another, or splitting rows off it."""

from functools import partial

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from broadsheet.web.context import Page, follow_or_404, transaction
from broadsheet.web.correcting import correct, ids, typed
from storage import corrections
from storage.browsing import catalog, entities, facts

page = Blueprint("correct_entity", __name__)

_PATH = "/entities/<id:entity_id>/correct"
_ROWS_A_PAGE = 40
_CANDIDATES = 10
_LONGEST_NAME = 200


@page.get(_PATH)
def show(entity_id: int) -> str:
    with transaction() as connection:
        entity = entities.load_entity(connection, entity_id)
        if entity is None:
            follow_or_404(connection, "entity", entity_id)
        sought = request.args.get("like", entity.name)[:_LONGEST_NAME]
        similar = entities.named(connection, sought, _CANDIDATES)
        history = [line.row_id for line in entities.history(connection, entity_id)]
        shown = Page.requested(_ROWS_A_PAGE, len(history))
        rows = facts.load_facts(connection, history[shown.part])
        return render_template(
            "correct_entity.html",
            entity=entity,
            sought=sought,
            others=[other for other in similar if other.entity_id != entity_id],
            page=shown,
            rows=rows,
            tables=catalog.load_tables(connection, (fact.table_name for fact in rows)),
        )


@page.post(_PATH)
def change(entity_id: int) -> Response:
    make, own = partial(correct, again=partial(show, entity_id)), str(entity_id)
    match typed("action"), ids("into"):
        case "merge", [into]:
            merged = url_for("entity.show", entity_id=into)
            return make(corrections.merge_entities, own, str(into), then=merged)
        case "split", _:
            listing = url_for("corrections.show")
            return make(corrections.split_entity, own, ids("row_id"), typed("name"), then=listing)
    raise BadRequest("The form names no correction.")
