"""Corrections, and watches with the small run that gives them news."""

import msgspec
from harness import Home
from web import browser, hidden

from broadsheet import connect
from timed.bench import SHOOTINGS, Bench, Cells, Lines, largest, query
from timed.clock import figure

NEW_ARTICLES = 10


def _most_named(broadsheet: Home) -> list[int]:
    named = """SELECT entity_id FROM news.cells JOIN news.entities USING (entity_id)
        GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 2"""
    return [line["entity_id"] for line in query(broadsheet, named)]


def _pair(broadsheet: Home, table: str, into: str) -> str:
    """Unrelated tables are merged only if they are given two columns that belong together."""
    pairs = f"""SELECT a.column_name || '=' || b.column_name AS pair
        FROM news.catalog_columns a, news.catalog_columns b
        WHERE (a.table_name, b.table_name) = ('{table}', '{into}')
        ORDER BY a.type <> b.type, a.position + b.position, 1"""
    return query(broadsheet, pairs)[0]["pair"]


def corrections(bench: Bench) -> Lines:
    def timed(broadsheet: Home) -> Cells:
        table, second, third = (each["table_name"] for each in largest(broadsheet, 3))
        cited = f"""SELECT row_id, min(article_id) FROM discovered.{table} JOIN news.cells
            USING (row_id) JOIN news.evidence USING (cell_id) GROUP BY 1 ORDER BY 1 LIMIT 3"""
        rejected, fixed, removed = query(broadsheet, cited)
        with broadsheet.serving() as link:
            fetch, path = browser(link), f"/rows/{rejected['row_id']}/correct"
            form = {"action": "reject", "table": table, "seen": hidden(fetch(path), "seen")}
            yield "Page: rejecting a row", figure(bench.seconds(fetch, path, form))
        for action, *what in (
            ("fix-cell", fixed["row_id"], "event_date", "2020-02-02"),
            ("rename-table", table, "timed_table"),
            ("merge-entities", *_most_named(broadsheet)),
            ("remove-article", removed["min"]),
            ("merge-tables", third, second, "--column", _pair(broadsheet, third, second)),
        ):
            yield f"`correct {action}`", figure(bench.seconds(broadsheet, "correct", action, *what))
        (made,) = query(broadsheet, "SELECT max(correction_id) FROM news.corrections")
        taken = bench.seconds(broadsheet, "correct", "undo", made["max"])
        yield "`correct undo` of that merger", figure(taken)

    return bench.on_both(timed)


def watches(bench: Bench) -> Lines:
    articles = msgspec.to_builtins(bench.articles(SHOOTINGS, NEW_ARTICLES))

    def timed(broadsheet: Home) -> Cells:
        table, entity = largest(broadsheet)[0]["table_name"], _most_named(broadsheet)[0]
        taken = bench.seconds(broadsheet, "watch", "add", "rows", table)
        yield "`watch add` on the largest table", figure(taken)
        taken = bench.seconds(broadsheet, "watch", "add", "name", "--entity", entity)
        yield "`watch add` on the most named entity", figure(taken)
        (row,) = query(broadsheet, f"SELECT max(row_id) FROM discovered.{table}")
        broadsheet("correct", "fix-cell", row["max"], "event_date", "2020-02-02")
        taken = bench.seconds(broadsheet, "discover")
        yield "`discover` with no news, and a revision for a watch", figure(taken)
        yield "`watch feed`", figure(bench.seconds(broadsheet, "watch", "feed", "rows"))
        with broadsheet.serving() as link:
            yield "Page: a watch", figure(bench.seconds(browser(link), "/watches/rows", times=3))
        news = connect(broadsheet.folder)
        taken = bench.seconds(lambda: news.run(articles, progress=False))
        yield f"Python: `run()` of {NEW_ARTICLES} articles, with the watches", figure(taken)

    return bench.on_both(timed)
