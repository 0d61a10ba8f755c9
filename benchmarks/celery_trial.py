"""Run the DAGs on CeleryExecutor, kill a worker mid-task, and compare with one process.

    python benchmarks/celery_trial.py [--kill TASK] [--keep FOLDER]

Commands, settings, health checks and the databases' roles come from docker-compose.yml. They run
without containers, on loopback: each service gets a folder of its own, and PostgreSQL is the
embedded server. docker-compose and Valkey are fetched from conda-forge.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import psycopg
from compose_natively import Stack
from harness import home as fresh_home
from msgspec.structs import replace

from broadsheet.cli.jobs import DEMO_NEWS
from crawler.files import read_articles
from crawler.local_sites import serve_articles
from crawler.sources import add_source

OUTLETS = 4
# Ids depend on the order in which pages arrive, so everything is compared by its content.
CONTENT = {
    "articles": "SELECT source, title, md5(text), published_at FROM news.articles",
    "tables": "SELECT table_name, row_count FROM news.catalog",
    "columns": "SELECT table_name, column_name, position, type FROM news.catalog_columns",
    "facts": """
        SELECT f.table_name, f.status, f.event_date, f.published,
            array_agg((c.column_name, c.value, a.title, e.sentence, e.mention)::text
                ORDER BY c.column_name, c.value, a.title, e.sentence, e.mention)
        FROM news.facts f JOIN news.cells c USING (row_id) JOIN news.evidence e USING (cell_id)
            JOIN news.articles a USING (article_id)
        GROUP BY f.row_id, 1, 2, 3, 4""",
}


def rows(url: str, query: str, *values: object) -> list[tuple]:
    with psycopg.connect(url) as connection:
        return connection.execute(query, values).fetchall()


def content(url: str) -> dict[str, list[str]]:
    return {name: sorted(map(str, rows(url, query))) for name, query in CONTENT.items()}


def wait_for(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 900
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"Gave up waiting for {what}. --keep FOLDER keeps the logs.")
        time.sleep(0.1)


def write_sources(running: ExitStack, file: Path) -> None:
    """Serve the demo's news. The delay keeps a crawl going for long enough to be killed."""
    articles = [
        replace(article, source=f"Outlet {number % OUTLETS}")
        for number, article in enumerate(read_articles([DEMO_NEWS]))
    ]
    for source in running.enter_context(serve_articles(articles)):
        add_source(file, source.url, source.name, sites=source.sites, delay=0.2)


def start_night(stack: Stack) -> None:
    stack.run("migrate")
    for service in ("broker", "api-server", "dag-processor", "worker", "scheduler"):
        for name in stack.start(service):
            if service != "scheduler":  # It starts the night at once.
                wait_for(name, lambda name=name: stack.is_healthy(name))


def kill_mid_task(stack: Stack, task: str) -> None:
    """A crawl dies once it has stored some pages, and any other task as soon as it runs."""
    query = "SELECT pid FROM task_instance WHERE task_id = %s AND state = 'running'"

    def killed() -> bool:
        tasks = rows(stack.airflow_url, query, task)
        if not tasks or (task == "crawl" and not rows(stack.news_url, "TABLE news.articles")):
            return False
        print(f"Killed {stack.kill_owner_of(tasks[0][0])} and all its processes during {task}")
        return True

    wait_for(task, killed)


def finish_runs(stack: Stack, expected: int) -> list[tuple]:
    query = "SELECT run_type, state FROM dag_run WHERE state IN ('success', 'failed') ORDER BY id"
    wait_for("the runs", lambda: len(rows(stack.airflow_url, query)) == expected)
    return rows(stack.airflow_url, query)


def trial(folder: Path, task: str) -> bool:
    with ExitStack() as running:
        write_sources(running, sources := folder / "sources.toml")
        with fresh_home() as single:
            single("run", "--sources", sources)
            wanted = content(single("db", "url").strip())

        stack = Stack(running, folder, sources)
        start_night(stack)
        kill_mid_task(stack, task)
        finish_runs(stack, 1)
        wait_for("the scheduler", lambda: stack.is_healthy("scheduler-1"))
        night = content(stack.news_url)

        days = ("--from-date", "2024-03-05", "--to-date", "2024-03-05")
        stack.run(
            "scheduler", "airflow", "backfill", "create", "--dag-id", "broadsheet_nightly", *days
        )
        runs = finish_runs(stack, 2)
        again = content(stack.news_url)
        retried = rows(stack.airflow_url, "SELECT task_id FROM task_instance WHERE try_number > 1")
        listening = stack.listening()

    print(f"Runs: {runs}\nTasks tried again: {[name for (name,) in retried]}")
    print(f"Listening on: {', '.join(sorted(listening))}")
    for name, expected in wanted.items():
        verdict = "the same" if night[name] == expected else "DIFFERENT"
        print(f"{name}: {len(night[name])} on Celery, {len(expected)} in one process, {verdict}")
    print(f"A backfill of a day already done changed {'nothing' if again == night else 'ROWS'}")
    return (
        night == wanted == again
        and bool(wanted["facts"])
        and (task,) in retried
        and all(state == "success" for _, state in runs)
        and listening == {"127.0.0.1"}
    )


def run(parser: argparse.ArgumentParser, attempt: Callable[..., bool]) -> None:
    """Call `attempt` with a folder and the parser's options."""
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new folder for the logs")
    options = vars(parser.parse_args())
    with tempfile.TemporaryDirectory() as scratch:
        if keep := options.pop("keep"):
            keep.mkdir(parents=True)
        if not attempt((keep or Path(scratch)).absolute(), **options):
            sys.exit("The trial failed.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kill", dest="task", default="crawl", help="default: crawl")
    run(parser, trial)
