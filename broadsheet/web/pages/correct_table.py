"""Renaming, hiding or merging a table, and renaming or hiding its columns."""

from functools import partial

from flask import Blueprint, g, render_template, request, url_for
from sqlalchemy import Connection
from werkzeug import Response
from werkzeug.exceptions import BadRequest

from broadsheet.web.context import table_or_404, transaction
from broadsheet.web.correcting import carry_out, check_seen, edits, single, stamp, typed
from broadsheet.web.submissions import once
from discovery.errors import DiscoveryError
from storage import corrections
from storage.browsing import catalog, facts, losses, queries
from storage.errors import StorageError

page = Blueprint("correct_table", __name__)

_PAIR = "pair."
# The field for the table's name. No column can be called so.
_TABLE = "-table"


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
        names = [name, target.name] if target else [name]
        hiding = next((r.name for r in table.roles if r.name == request.values.get("hide")), None)
        return render_template(
            "correct_table.html",
            table=table,
            table_field=_TABLE,
            seen=_stamp(connection, [name]),
            others=sorted(set(catalog.table_names(connection)) - {name}),
            target=target,
            seen_both=_stamp(connection, names),
            pairs=pairs,
            samples=facts.sample_facts(connection, names if target else []),
            hiding=hiding,
            loss=losses.of_column(connection, name, hiding) if hiding else None,
        )


@page.post("/tables/<name>/correct")
@once
def change(name: str) -> Response:
    def check(connection: Connection) -> None:
        check_seen(_stamp(connection, [name, typed("into")] if typed("into") else [name]), "table")

    make = partial(carry_out, again=partial(show, name), check=check)
    match typed("action"):
        case "rename":
            renamed = url_for(".show", name=edits().get(_TABLE, name).strip().lower() or name)
            return make(partial(_rename, name), renamed)
        case "hide":
            return make(single(corrections.hide_table, name), url_for("corrections.show"))
        case "hide column":
            here = url_for(".show", name=name)
            return make(single(corrections.hide_column, name, typed("hide")), here)
        case "merge":
            own = (field for field in request.form if field.startswith(_PAIR))
            chosen = {field.removeprefix(_PAIR): typed(field) for field in own}
            merged = url_for("table.show", name=typed("into"))
            return make(single(corrections.merge_tables, name, typed("into"), chosen), merged)
    raise BadRequest("The form names no correction.")


def _rename(table: str, connection: Connection) -> list[corrections.Made]:
    """One after another, so that each name is checked against those before it."""
    if not edits():
        raise StorageError("There is nothing to change.")
    changes = (
        single(corrections.rename_table, table, new)
        if old == _TABLE
        else single(corrections.rename_column, table, old, new)
        for old, new in edits().items()
    )
    return [made for change in changes for made in change(connection)]


def _stamp(connection: Connection, names: list[str]) -> str:
    """A merger or a new name alters it, and more rows do not."""
    return stamp(
        *(
            (name, [role.name for role in table.roles], catalog.former_names(connection, name))
            for name, table in catalog.load_tables(connection, names).items()
        )
    )
