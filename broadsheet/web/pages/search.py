"""Search, and without a query the catalogue."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from flask import Blueprint, render_template, request
from sqlalchemy import Connection

from broadsheet.web.context import Page, transaction
from discovery.english.lexicon import is_common_word
from discovery.records import Kind
from storage.browsing import catalog, entities, facts, full_text, latest
from storage.browsing.search import Ranking, search
from storage.browsing.selection import Selection

page = Blueprint("search", __name__)

_HITS_A_PAGE = 8
_TABLES_A_PAGE = 50
_ARTICLES_SHOWN = 5
_ARTICLES_A_PAGE = 20
_ENTITIES_SHOWN = 6
_MOST_NAMES = 3
_SAMPLES = 3


class Narrowed(NamedTuple):
    """The rows of a table that have the query's name and year, and the filter that gives them."""

    filters: dict[str, str]
    total: int
    planned: int
    samples: list[facts.Fact]


@page.get("/search")
def show() -> str:
    query, topic, kind = (request.args.get(name, "").strip() for name in ("q", "topic", "type"))
    with transaction() as connection:
        names = catalog.table_names(connection, topic, kind)
        if is_new := bool(request.args.get("new")):
            new = {table.table_name for table in latest.new_tables(connection)}
            names = [name for name in names if name in new]
        ranking = search(connection, query) if query else None
        named = []
        if ranking:
            allowed = set(names)
            names = [name for name in ranking.tables if name in allowed]
            # The whole query may be a name, or only those of its words that are no English.
            unknown = [
                word for word in ranking.words if not is_common_word(word) and word.isalpha()
            ]
            whole = " ".join(word for word in ranking.words if "_" not in word)
            named = [*entities.named(connection, whole, _ENTITIES_SHOWN)] or [
                entity
                for word in unknown[:_MOST_NAMES]
                for entity in entities.named(connection, word, _ENTITIES_SHOWN // 2)
            ]
        shown = Page.requested(_HITS_A_PAGE if ranking else _TABLES_A_PAGE, len(names))
        tables = catalog.load_tables(connection, names[shown.part])
        narrowed = {
            name: _narrowed(connection, table, ranking)
            for name, table in tables.items()
            if ranking and (ranking.years or name in ranking.names)
        }
        matches = full_text.search(connection, query)
        return render_template(
            "search.html" if ranking else "catalogue.html",
            query=query,
            topic=topic,
            kind=kind,
            is_new=is_new,
            kinds=list(Kind),
            ranking=ranking,
            entities=named,
            page=shown,
            tables=tables,
            narrowed=narrowed,
            samples=facts.sample_facts(connection, tables.keys() - narrowed) if ranking else {},
            matches=matches,
            articles=full_text.hits(connection, query, matches.ids[:_ARTICLES_SHOWN]),
        )


@page.get("/search/articles")
def articles() -> str:
    query = request.args.get("q", "").strip()
    with transaction() as connection:
        matches = full_text.search(connection, query)
        shown = Page.requested(_ARTICLES_A_PAGE, len(matches.ids))
        hits = full_text.hits(connection, query, matches.ids[shown.part])
        return render_template(
            "search_articles.html", query=query, matches=matches, articles=hits, page=shown
        )


def _narrowed(connection: Connection, table: catalog.Table, ranking: Ranking) -> Narrowed:
    selection, filters = Selection(table, sort="independent_reports"), {}
    if years := ranking.years:
        first, last = date(int(years[0]), 1, 1), date(int(years[-1]), 12, 31)
        selection = replace(selection, first=first, last=last)
        filters = {"from": years[0], "to": years[-1]}
    words = ranking.names.get(table.name, [])
    # The words may be one name, or each may be another's.
    for name in filter(None, [" ".join(words), *words]):
        if ids := entities.ids_named(connection, name, table.name):
            selection = replace(selection, words=name, entities=ids)
            filters["name"] = name
            break
    ids = selection.row_ids(connection)
    planned = len(replace(selection, status="planned").row_ids(connection))
    return Narrowed(filters, len(ids), planned, facts.load_facts(connection, ids[:_SAMPLES]))
