"""Run the DAGs on CeleryExecutor, kill a worker mid-task, and compare with one process.

    python benchmarks/celery_trial.py [--kill TASK] [--keep FOLDER]
    python benchmarks/celery_trial.py --speed FILE [--articles N]

With --speed nothing is killed: the file's first articles are read by one worker, and again by two.

Commands, settings, health checks and the databases' roles come from docker-compose.yml. They run
without containers, on loopback: each service gets a folder of its own, and PostgreSQL is the
embedded server. docker-compose and Valkey are fetched from conda-forge.
"""

import argparse
import compileall
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

import psycopg
from compose_natively import PROJECT, Stack
from harness import home as fresh_home
from msgspec.structs import replace

from broadsheet.cli.jobs import DEMO_NEWS
from broadsheet.home import Home
from broadsheet.steps.ingest import ingest
from crawler.files import read_articles
from crawler.local_sites import serve_articles
from crawler.sources import add_source

OUTLETS = 4
READING = "entities_and_weights"
# A task reads only articles that wait.
FORGET_READING = """SET search_path = broadsheet_private; TRUNCATE parses, readings;
    INSERT INTO waiting (article_id, day) SELECT article_id, day FROM sketches"""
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


def wait_for(what: str, condition: Callable[[], object], pause: float = 0.1) -> None:
    deadline = time.monotonic() + 900
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"Gave up waiting for {what}. --keep FOLDER keeps the logs.")
        time.sleep(pause)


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
    wait_for("the runs", lambda: len(rows(stack.airflow_url, query)) == expected, 1)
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


def reading_seconds(stack: Stack, attempt: int) -> float:
    """Wait for every batch. The time runs from the first one's start to the last one's end."""
    query = """SELECT extract(epoch FROM max(end_date) - min(start_date))::float, count(*),
            max(try_number) FROM task_instance WHERE task_id = %s
        HAVING every(state IS NOT DISTINCT FROM 'success' AND try_number >= %s)"""
    wait_for("the reading", lambda: rows(stack.airflow_url, query, READING, attempt), 1)
    ((seconds, batches, tries),) = rows(stack.airflow_url, query, READING, attempt)
    if tries > attempt or batches < 2:
        sys.exit(
            f"No figure: {batches} batches, {tries} tries. Two batches need over 500 originals."
        )
    return seconds


def speed(folder: Path, file: Path, articles: int) -> bool:
    """Each worker has one slot, and so one core. Each task loads the models anew."""
    for package in ("broadsheet", "crawler", "discovery", "storage"):
        compileall.compile_dir(PROJECT / package, quiet=1)  # As pip does.
    stored = "SELECT article_id, md5(reading) FROM broadsheet_private.readings ORDER BY 1"
    with ExitStack() as running:
        # A night needs a source that can be read.
        (source,) = running.enter_context(serve_articles([next(read_articles([DEMO_NEWS]))]))
        add_source(sources := folder / "sources.toml", source.url, sites=source.sites, delay=0)
        stack = Stack(running, folder, sources)
        stack.overrides["AIRFLOW__CELERY__WORKER_CONCURRENCY"] = "1"
        with Home(folder, stack.news_url).connect() as connection:
            ingest(connection, islice(read_articles([file]), articles))
        stack.run("migrate")
        for service in ("broker", "api-server", "dag-processor", "worker"):
            stack.start(service, 1)
        wait_for("the API server", lambda: stack.is_healthy("api-server-1"), 1)
        stack.start("scheduler")
        one, by_one = reading_seconds(stack, 1), rows(stack.news_url, stored)

        stack.start("worker", 2)
        [(_, state)] = finish_runs(stack, 1)
        wait_for("the second worker", lambda: stack.is_healthy("worker-2"), 1)
        with psycopg.connect(stack.news_url) as connection:
            connection.execute(FORGET_READING)
        stack.run("scheduler", "airflow", "tasks", "clear", "broadsheet_nightly", "-yt", READING)
        two, by_two = reading_seconds(stack, 2), rows(stack.news_url, stored)
    print(f"Read {len(by_one):,} articles in {one:.1f} s on one worker and {two:.1f} s on two.")
    print(f"That is {one / two:.2f} times as fast.")
    print(f"The readings are {'the same' if by_one == by_two else 'DIFFERENT'}.")
    return state == "success" and by_one == by_two


def kill_or_time(folder: Path, task: str, file: Path | None, articles: int) -> bool:
    return speed(folder, file, articles) if file else trial(folder, task)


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
    parser.add_argument("--speed", dest="file", type=Path, help="time the reading of this file")
    parser.add_argument("--articles", type=int, default=800, metavar="N", help="default: 800")
    run(parser, kill_or_time)
