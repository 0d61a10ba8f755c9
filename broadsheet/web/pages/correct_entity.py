"""Merging entities, splitting rows off one, or giving it another type."""

from functools import partial
from typing import Any

from flask import Blueprint, render_template, request, url_for
from sqlalchemy import Connection, Row
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from broadsheet.web.context import Page, follow_or_404, transaction
from broadsheet.web.correcting import carry_out, check_seen, ids, single, stamp, together, typed
from broadsheet.web.submissions import once
from discovery.records import NAME_KINDS
from storage import corrections
from storage.browsing import catalog, entities, facts
from storage.errors import StorageError

page = Blueprint("correct_entity", __name__)

_PATH = "/entities/<id:entity_id>/correct"
_ROWS_A_PAGE = 40
_CANDIDATES = 30


@page.get(_PATH)
def show(entity_id: int) -> str:
    with transaction() as connection:
        entity = entities.load_entity(connection, entity_id)
        if entity is None:
            follow_or_404(connection, "entity", entity_id)
        sought = request.values.get("like", entity.name)
        similar = entities.named(connection, sought, _CANDIDATES)
        history = [line.row_id for line in entities.history(connection, entity_id)]
        shown = Page.requested(_ROWS_A_PAGE, len(history))
        rows = facts.load_facts(connection, history[shown.part])
        return render_template(
            "correct_entity.html",
            entity=entity,
            seen=_stamp(entity),
            kinds=NAME_KINDS,
            sought=sought,
            others=[other for other in similar if other.entity_id != entity_id],
            page=shown,
            rows=rows,
            tables=catalog.load_tables(connection, (fact.table_name for fact in rows)),
        )


@page.post(_PATH)
@once
def change(entity_id: int) -> Response:
    def check(connection: Connection) -> None:
        entity = entities.load_entity(connection, entity_id)
        check_seen(_stamp(entity) if entity else None, "entity")

    make, own = partial(carry_out, again=partial(show, entity_id), check=check), str(entity_id)
    match typed("action"), ids("into"):
        case "merge", [into]:
            merged = url_for("entity.show", entity_id=into)
            return make(together(partial(_mergers, {entity_id, *ids("other")}, into)), merged)
        case "split", _:
            split = single(corrections.split_entity, own, ids("row_id"), typed("name"))
            return make(split, url_for("corrections.show"))
        case "type", _:
            here = url_for("entity.show", entity_id=entity_id)
            return make(single(corrections.fix_type, own, typed("type")), here)
    raise BadRequest("The form names no correction.")


def _mergers(chosen: set[int], into: int, connection: Connection) -> list[corrections.Entry]:
    if not (going := sorted(chosen - {into})):
        raise StorageError("Tick those that are the same as this one.")
    return [corrections.merge_entities(connection, str(id_), str(into)) for id_ in going]


def _stamp(entity: Row[Any]) -> str:
    return stamp(entity.name, entity.type, entity.aliases)
