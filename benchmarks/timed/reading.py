"""Using what is published: commands, SQL, exports, pages and corrections."""

from collections.abc import Iterator
from urllib.request import ProxyHandler, build_opener

import psycopg
from harness import Home

from broadsheet.export import FORMATS
from timed.bench import Bench, Lines, count, figure, seconds

SEARCH = "company buys rival"
TABLES_QUERIED = 5


def _largest(broadsheet: Home, number: int = 1) -> list[dict]:
    return broadsheet.query(f"TABLE news.catalog ORDER BY row_count DESC, 1 LIMIT {number}")


def commands(bench: Bench) -> Lines:
    def timed(broadsheet: Home) -> Iterator[tuple[str, str]]:
        def quick(*arguments: str) -> float:
            return seconds(broadsheet, *arguments, times=3)

        (table,) = _largest(broadsheet)
        yield "`--help`", figure(quick("--help"))
        yield "`tables`", figure(quick("tables"), count(broadsheet, "news.catalog"), "tables")
        yield f"`tables {SEARCH}`", figure(quick("tables", *SEARCH.split()))
        yield "`status`", figure(quick("status"), count(broadsheet, "news.articles"), "articles")
        show = "show", table["table_name"], "--format", "csv"
        yield "`show` of the largest table", figure(quick(*show), table["row_count"], "rows")
        yield "`sql`: a count of all facts", figure(quick("sql", "SELECT count(*) FROM news.facts"))

    return _side_by_side(*map(timed, bench.homes))


def _filters(broadsheet: Home) -> Iterator[str]:
    """Queries of the largest tables: by the columns that all have, and by each of their own."""
    for table in _largest(broadsheet, TABLES_QUERIED):
        name, last = table["table_name"], table["last_date"]
        conditions = [
            f"event_date > date '{last}' - 30",
            "status = 'happened' AND confidence > 0.8 AND independent_reports > 1",
            "evidence_sentence ILIKE '%new york%'",
        ]
        own = f"""SELECT column_name, data_type FROM information_schema.columns
            WHERE table_schema = 'discovered' AND table_name = '{name}' AND ordinal_position > 10"""
        for column in broadsheet.query(own):
            test = "ILIKE '%son%'" if column["data_type"] == "text" else "BETWEEN 30 AND 40"
            conditions.append(f"{column['column_name']} {test}")
        for condition in conditions:
            yield f"SELECT * FROM discovered.{name} WHERE {condition} ORDER BY event_date DESC"


def sql(bench: Bench) -> Lines:
    def timed(broadsheet: Home) -> Iterator[tuple[str, str]]:
        (table,) = _largest(broadsheet)
        url = broadsheet("db", "url").strip()
        with psycopg.connect(url, autocommit=True, prepare_threshold=None) as database:

            def ask(query: str) -> float:
                return seconds(lambda: database.execute(query.encode()).fetchall(), times=3)

            taken = list(map(ask, _filters(broadsheet)))
            worst = figure(max(taken), len(taken), "filters")
            yield f"SQL: the slowest filter on the {TABLES_QUERIED} largest views", worst
            cited = f"""SELECT * FROM discovered.{table["table_name"]} JOIN news.cells
                USING (row_id) JOIN news.evidence USING (cell_id)"""
            yield "SQL: the largest view with all its evidence", figure(ask(cited))
            yield "SQL: all of `news.coverage`", figure(ask("TABLE news.coverage"))

    return _side_by_side(*map(timed, bench.homes))


def export(bench: Bench) -> Lines:
    def timed(broadsheet: Home) -> Iterator[tuple[str, str]]:
        rows = count(broadsheet, "news.facts WHERE published")
        for form in FORMATS:
            taken = seconds(broadsheet, "export", bench.folder() / f"all.{form}")
            yield f"`export` of everything as .{form}", figure(taken, rows, "rows")

    return _side_by_side(*map(timed, bench.homes))


def pages(bench: Bench) -> Lines:
    """web.py times every page, on many more requests."""
    client = build_opener(ProxyHandler({}))

    def timed(broadsheet: Home) -> Iterator[tuple[str, str]]:
        table = f"/tables/{_largest(broadsheet)[0]['table_name']}"
        paths = {
            "front page": "/",
            "search": f"/search?q={SEARCH.replace(' ', '+')}",
            "the largest table": table,
            "the same, filtered": f"{table}?name=new&min.confidence=0.8",
            "its download as CSV": f"{table}/download.csv",
        }
        with broadsheet.serving() as address:
            for name, path in paths.items():
                taken = seconds(lambda url: client.open(url).read(), address + path, times=5)
                yield f"`serve`: {name}", figure(taken)

    return _side_by_side(*map(timed, bench.homes))


def corrections(bench: Bench) -> Lines:
    def timed(broadsheet: Home) -> Iterator[tuple[str, str]]:
        table = _largest(broadsheet)[0]["table_name"]
        (row,) = broadsheet.query(f"SELECT min(row_id) FROM discovered.{table}")
        for action, *what in (("reject-row", row["min"]), ("rename-table", table, "timed_table")):
            taken = seconds(broadsheet, "correct", action, *what)
            (made,) = broadsheet.query("SELECT max(correction_id) FROM news.corrections")
            broadsheet("correct", "undo", made["max"])
            yield f"`correct {action}`", figure(taken)

    return _side_by_side(*map(timed, bench.homes))


def _side_by_side(small: Iterator[tuple[str, str]], large: Iterator[tuple[str, str]]) -> Lines:
    for (feature, first), (_, second) in zip(list(small), list(large), strict=True):
        yield feature, [first, second]
