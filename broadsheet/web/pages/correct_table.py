"""Renaming, hiding or merging a table, and renaming or hiding its columns."""

from functools import partial

from flask import Blueprint, g, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from broadsheet.web.context import table_or_404, transaction
from broadsheet.web.correcting import correct, typed
from discovery.errors import DiscoveryError
from storage import corrections
from storage.browsing import catalog, facts, queries
from storage.errors import StorageError

page = Blueprint("correct_table", __name__)

_PAIR = "pair."


@page.get("/tables/<name>/correct")
def show(name: str) -> str:
    with transaction() as connection:
        table, target, pairs = table_or_404(connection, name), None, []
        if into := request.values.get("into"):
            try:
                pairs = corrections.pair_columns(connection, name, into, {})
                target = table_or_404(connection, queries.present_name(connection, into))
            except (DiscoveryError, StorageError) as error:
                g.refusal = str(error)
        return render_template(
            "correct_table.html",
            table=table,
            others=sorted(set(catalog.table_names(connection)) - {name}),
            target=target,
            pairs=pairs,
            samples=facts.sample_facts(connection, [name, target.name] if target else []),
        )


@page.post("/tables/<name>/correct")
def change(name: str) -> Response:
    make, column = partial(correct, again=partial(show, name)), typed("column")
    here = url_for(".show", name=name)
    match typed("action"):
        case "rename":
            renamed = url_for(".show", name=typed("name").strip().lower())
            return make(corrections.rename_table, name, typed("name"), then=renamed)
        case "hide":
            return make(corrections.hide_table, name, then=url_for("corrections.show"))
        case "rename column":
            return make(corrections.rename_column, name, column, typed("name"), then=here)
        case "hide column":
            return make(corrections.hide_column, name, column, then=here)
        case "merge":
            own = (field for field in request.form if field.startswith(_PAIR))
            chosen = {field.removeprefix(_PAIR): typed(field) for field in own}
            merged = url_for("table.show", name=typed("into"))
            return make(corrections.merge_tables, name, typed("into"), chosen, then=merged)
    raise BadRequest("The form names no correction.")
