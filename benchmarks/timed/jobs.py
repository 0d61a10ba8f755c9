"""The jobs that parse: nights, rebuilds, backfills, the DAG and extractors."""

import sys
import time

import psycopg
from harness import Home

from timed.bench import SHOOTINGS, Bench, Lines, count, write_jsonl
from timed.clock import figure
from timed.intake import sites

NIGHT = "news/reuters1987/1987-10.jsonl.xz"
DAG_PATIENCE_SECONDS = 900


def night(bench: Bench) -> Lines:
    path, homes = bench.data / NIGHT, (bench.empty(), bench.large)
    stored = count(bench.large, "news.articles")
    taken = [bench.seconds(each, "run", path) for each in homes]
    new = count(homes[0], "news.articles")
    yield f"`run` of {new:,} articles, on none and on {stored:,}", [*map(figure, taken)]
    yield (
        "`run` again, with nothing new",
        [figure(bench.seconds(each, "run", path)) for each in homes],
    )


def backfill(bench: Bench) -> Lines:
    broadsheet, files = bench.empty(), sorted(bench.data.glob("news/webz/2025-0[4-8]*"))
    backfills, rebuilds, stored = [], [], 0
    for days in (("2025-08-01", "2025-08-31"), ("2025-05-01", "2025-07-31")):
        taken = bench.seconds(broadsheet, "backfill", *days, *files)
        before, stored = stored, count(broadsheet, "news.articles")
        backfills.append(figure(taken, stored - before, "articles"))
        rebuilds.append(
            figure(bench.seconds(broadsheet, "discover", "--rebuild"), stored, "articles")
        )
    yield "`backfill` from files: one month, three months", backfills
    yield "`discover --rebuild`", rebuilds


def dag(bench: Bench) -> Lines:
    """Airflow's own scheduler runs the DAG, which starts by itself for the latest night."""
    by_command, by_dag = bench.empty(), bench.empty()
    with sites(bench.articles(SHOOTINGS)[:1000], by_command, by_dag):
        command = bench.seconds(by_command, "run")
        start_up, run = _first_run_of_airflow(by_dag)
    for name, broadsheet, taken in (("`run`", by_command, command), ("DAG", by_dag, run)):
        stored = count(broadsheet, "news.articles")
        yield f"Crawl to tables, by {name}", ["", figure(taken, stored, "articles")]
    yield "`airflow`: from the first start to the first task", [figure(start_up), ""]


def _first_run_of_airflow(broadsheet: Home) -> tuple[float, float]:
    query = """SELECT extract(epoch FROM started_at)::float, extract(epoch FROM finished_at)::float,
        error FROM news.runs WHERE finished_at IS NOT NULL OR error IS NOT NULL"""
    launched, url = time.time(), broadsheet("db", "url").strip()
    with (
        psycopg.connect(url, autocommit=True) as database,
        broadsheet.start("airflow", "--port", 0) as airflow,
    ):
        try:
            while not (ended := database.execute(query).fetchone()):
                if airflow.poll() is not None:
                    sys.exit(airflow.stderr.read())
                if time.time() - launched > DAG_PATIENCE_SECONDS:
                    sys.exit("The DAG did not finish.")
                time.sleep(1)
        finally:
            airflow.terminate()
            airflow.wait()
    started, finished, error = ended
    if error:
        sys.exit(error)
    return started - launched, finished - started


def extractors(bench: Bench) -> Lines:
    broadsheet, articles = bench.empty(), bench.articles(SHOOTINGS)
    answers = "--answers", bench.data / "gold/shootings/answers.jsonl.xz"
    roles = "--role", "victim", "--role", "city", "--skip-unfound"
    trained, applied = [], []
    for size in (100, 500):
        taught, new = bench.folder() / "taught.jsonl", bench.folder() / "new.jsonl"
        write_jsonl(taught, articles[:size])
        write_jsonl(new, articles[-size:])
        train = "train", "shootings", "--articles", taught, *answers, *roles
        apply = "apply", "shootings", new, "--format", "csv"
        for cells, action in ((trained, train), (applied, apply)):
            cells.append(
                figure(bench.seconds(broadsheet, "extractor", *action), size, "whole articles")
            )
    yield "`extractor train`", trained
    yield "`extractor apply`", applied
