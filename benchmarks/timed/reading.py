"""Using what is published: commands, SQL, exports and pages."""

from collections.abc import Iterator

import psycopg
from harness import Home
from web import browser, requests

from broadsheet.export import FORMATS
from timed.bench import SEARCH, Bench, Cells, Lines, count, largest, query, url_of
from timed.clock import figure

TABLES_QUERIED = 5
REQUESTS = 4


def commands(bench: Bench) -> Lines:
    def timed(broadsheet: Home) -> Cells:
        def quick(*arguments: str) -> float:
            return bench.seconds(broadsheet, *arguments)

        (table,) = largest(broadsheet)
        yield "`--help`", figure(quick("--help"))
        yield "`tables`", figure(quick("tables"), count(broadsheet, "news.catalog"), "tables")
        yield f"`tables {SEARCH}`", figure(quick("tables", *SEARCH.split()))
        yield "`status`", figure(quick("status"), count(broadsheet, "news.articles"), "articles")
        show = "show", table["table_name"], "--format", "csv"
        yield "`show` of the largest table", figure(quick(*show), table["row_count"], "rows")
        yield "`sql`: a count of all facts", figure(quick("sql", "SELECT count(*) FROM news.facts"))

    return bench.on_both(timed)


def _filters(broadsheet: Home) -> Iterator[str]:
    """Queries of the largest tables: by the columns that all have, and by each of their own."""
    for table in largest(broadsheet, TABLES_QUERIED):
        name, last = table["table_name"], table["last_date"]
        conditions = [
            f"event_date > date '{last}' - 30",
            "status = 'happened' AND confidence > 0.8 AND independent_reports > 1",
            "evidence_sentence ILIKE '%new york%'",
        ]
        own = f"""SELECT column_name, data_type FROM information_schema.columns
            WHERE table_schema = 'discovered' AND table_name = '{name}' AND ordinal_position > 10"""
        for column in query(broadsheet, own):
            test = "ILIKE '%son%'" if column["data_type"] == "text" else "BETWEEN 30 AND 40"
            conditions.append(f"{column['column_name']} {test}")
        for condition in conditions:
            yield f"SELECT * FROM discovered.{name} WHERE {condition} ORDER BY event_date DESC"


def sql(bench: Bench) -> Lines:
    def timed(broadsheet: Home) -> Cells:
        (table,) = largest(broadsheet)
        url = url_of(broadsheet)
        with psycopg.connect(url, autocommit=True, prepare_threshold=None) as database:

            def ask(text: str) -> float:
                return bench.seconds(lambda: database.execute(text.encode()).fetchall(), times=3)

            taken = list(map(ask, _filters(broadsheet)))
            worst = figure(max(taken), len(taken), "filters")
            yield f"SQL: the slowest filter on the {TABLES_QUERIED} largest views", worst
            cited = f"""SELECT * FROM discovered.{table["table_name"]} JOIN news.cells
                USING (row_id) JOIN news.evidence USING (cell_id)"""
            yield "SQL: the largest view with all its evidence", figure(ask(cited))
            yield "SQL: all of `news.coverage`", figure(ask("TABLE news.coverage"))

    return bench.on_both(timed)


def export(bench: Bench) -> Lines:
    def timed(broadsheet: Home) -> Cells:
        rows = count(broadsheet, "news.facts WHERE published")
        for form in FORMATS:
            taken = bench.seconds(broadsheet, "export", bench.folder() / f"all.{form}")
            yield f"`export` of everything as .{form}", figure(taken, rows, "rows")

    return bench.on_both(timed)


def pages(bench: Bench) -> Lines:
    """The mean of a few requests, after one that loads what the page needs. web.py makes more."""

    def timed(broadsheet: Home) -> Cells:
        start = bench.clock.now()
        with broadsheet.serving() as link:
            fetch = browser(link)
            yield "`serve`, to its first page", figure(bench.clock.now() - start)
            for kind, wanted in requests(broadsheet, REQUESTS):
                if not wanted:
                    yield f"Page: {kind}", ""
                    continue
                first = bench.seconds(fetch, *wanted[-1])
                taken = bench.seconds(lambda all_: [fetch(*each) for each in all_], wanted)
                loading = f"; the first takes {figure(first)}" if first > 0.5 else ""
                yield f"Page: {kind}", figure(taken / len(wanted)) + loading

    return bench.on_both(timed)
