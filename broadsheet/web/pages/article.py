"""A pasted article: its rows, and the tables of events like it."""

import re
from collections.abc import Mapping, Sequence
from urllib.parse import unquote

from flask import Blueprint, redirect, render_template, request, url_for
from sqlalchemy import Connection
from werkzeug import Response

from broadsheet.web.context import services, transaction
from broadsheet.web.pasting import Proposal, proposals, unpublished
from broadsheet.web.wording import web_address
from crawler.urls import plain_form, resolve
from storage.browsing import catalog, facts, similar

page = Blueprint("article", __name__)

_MOST_TABLES = 8
_ADDRESS = re.compile(r"(https?://)?[\w-]+(\.[\w-]+)+(:\d+)?([/?#]\S*)?", re.IGNORECASE)


@page.get("/article")
def start() -> Response:
    return redirect(url_for("front.show", _anchor="paste"))


@page.post("/article")
def show() -> str:
    """An address is looked up among the stored articles, and never fetched."""
    text = request.form.get("text", "").strip()
    is_address = bool(web_address(text) or _ADDRESS.fullmatch(text))
    pasted = services().reader.read(text) if text and not is_address else None
    with transaction() as connection:
        articles = _stored_at(connection, text) if is_address else []
        stored = similar.rows_citing(connection, articles)
        found = proposals(connection, pasted) if pasted else facts.by_table(stored)
        rows: Mapping[str, Sequence[Proposal | facts.Fact]] = found or {}
        tables = catalog.load_tables(connection, list(rows)[:_MOST_TABLES])
        own = [fact.row_id for fact in stored]
        return render_template(
            "article.html",
            text=text,
            is_address=is_address,
            articles=articles,
            reports=unpublished(connection, pasted) if pasted and found is not None else [],
            settings=pasted and pasted.method.settings,
            is_unlearnt=found is None,
            tables=tables,
            rows=rows,
            samples={t: similar.rows_like(connection, t, _words(rows[t]), own) for t in tables},
        )


def _stored_at(connection: Connection, address: str) -> list[int]:
    """The articles at any spelling of this address."""
    page = _page(address if web_address(address) else f"https://{address}")
    words = re.findall(r"[A-Za-z0-9]+", unquote(page or ""))
    candidates = similar.addresses_holding(connection, words)
    return [article.article_id for article in candidates if _page(article.url) == page]


def _page(url: str) -> str | None:
    resolved = resolve(url)
    return resolved and plain_form(resolved)


def _words(rows: Sequence[Proposal | facts.Fact]) -> str:
    values = (cell.value for row in rows for cell in row.cells.values())
    return " ".join([*(row.sentence for row in rows), *values])
