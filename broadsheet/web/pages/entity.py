"""All that one entity did or underwent, and whom it is linked to."""

from collections import Counter

from flask import Blueprint, abort, render_template, request

from broadsheet.web.charts import ring
from broadsheet.web.context import Page, follow_or_404, transaction
from storage.browsing import catalog, entities, facts
from storage.browsing.selection import UNPUBLISHED

page = Blueprint("entity", __name__)

_ROWS_A_PAGE = 40
_LINKS_DRAWN = 10
_NAMESAKES = 7


@page.get("/entities/<id:entity_id>")
def show(entity_id: int) -> str:
    with transaction() as connection:
        entity = entities.load_entity(connection, entity_id)
        if entity is None:
            follow_or_404(connection, "entity", entity_id)
        history = entities.history(connection, entity_id)
        left_out, sort = entities.left_out(connection, entity_id), request.args.get("status", "")
        if sort not in ("", *UNPUBLISHED):
            abort(400, f"The status cannot be {sort!r}. Choose from {', '.join(UNPUBLISHED)}.")
        listed = [line for line in left_out if line.sort == sort] if sort else history
        ids = [line.row_id for line in listed][:: -1 if request.args.get("oldest") else 1]
        shown = Page.requested(_ROWS_A_PAGE, len(ids))
        rows = facts.load_facts(connection, ids[shown.part])
        linked = entities.linked(connection, entity_id, _LINKS_DRAWN)
        namesakes = entities.named(connection, entity.name, _NAMESAKES)
        return render_template(
            "entity.html",
            entity=entity,
            page=shown,
            rows=rows,
            tables=catalog.load_tables(connection, (fact.table_name for fact in rows)),
            sort=sort,
            left_out=Counter(line.sort for line in left_out),
            planned=Counter(line.table_name for line in history if line.status == "planned"),
            by_table=Counter(line.table_name for line in history).most_common(),
            links=list(zip(linked, ring(len(linked)), strict=True)),
            namesakes=[other for other in namesakes if other.entity_id != entity_id],
        )
