"""Search, and without a query the catalogue."""

from flask import Blueprint, render_template, request

from broadsheet.web.context import Page, transaction
from discovery.english.lexicon import is_common_word
from discovery.records import Kind
from storage.browsing import catalog, entities, facts
from storage.browsing.search import search

page = Blueprint("search", __name__)

_HITS_A_PAGE = 8
_TABLES_A_PAGE = 50
_ENTITIES_SHOWN = 6
_MOST_NAMES = 3


@page.get("/search")
def show() -> str:
    query, topic, kind = (request.args.get(name, "").strip() for name in ("q", "topic", "type"))
    with transaction() as connection:
        names = catalog.table_names(connection, topic, kind)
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
        about = [entity.entity_id for entity in named]
        return render_template(
            "search.html" if ranking else "catalogue.html",
            query=query,
            topic=topic,
            kind=kind,
            kinds=list(Kind),
            ranking=ranking,
            entities=named,
            page=shown,
            tables=tables,
            samples=facts.sample_facts(connection, tables, about) if ranking else {},
        )
