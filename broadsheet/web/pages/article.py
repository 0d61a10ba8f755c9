"""A pasted article: its rows, and the tables of events like it."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from broadsheet.web.context import services, transaction
from broadsheet.web.matching import Pasted
from broadsheet.web.wording import web_address
from storage.browsing import catalog, facts

page = Blueprint("article", __name__)

_MOST_TABLES = 8


@page.get("/article")
def start() -> Response:
    return redirect(url_for("front.show", _anchor="paste"))


@page.post("/article")
def show() -> str:
    """An address is looked up among the stored articles, and never fetched."""
    text = request.form.get("text", "").strip()
    is_address = bool(web_address(text))
    pasted = Pasted(services().reader.read(text)) if text and not is_address else None
    with transaction() as connection:
        if pasted:
            names = catalog.tables_with_patterns(connection, pasted.patterns())
            proposed = pasted.rows(catalog.load_tables(connection, names).values())
        else:
            proposed = {}
        stored = facts.by_table(facts.facts_at(connection, text)) if is_address else {}
        tables = catalog.load_tables(connection, list(proposed or stored)[:_MOST_TABLES])
        return render_template(
            "article.html",
            text=text,
            is_address=is_address,
            tables=tables,
            proposed=proposed,
            stored=stored,
            samples=facts.sample_facts(connection, tables),
        )
