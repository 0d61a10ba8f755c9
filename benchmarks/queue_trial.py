"""Crawl 40 slow local sources on the four worker slots of docker-compose.yml.

    python benchmarks/queue_trial.py [--airflow-default] [--keep FOLDER]

The services run as in celery_trial.py. To stand for a night in minutes, a task counts as stuck in
the queue after 15 seconds, which most of the crawls pass many times over.
"""

import argparse
from contextlib import ExitStack
from pathlib import Path

from celery_trial import finish_runs, rows, run, start_night
from compose_natively import Stack
from msgspec.structs import replace

from broadsheet.cli.jobs import DEMO_NEWS
from crawler.files import read_articles
from crawler.local_sites import serve_articles
from crawler.sources import add_source

SOURCES = 40
SECONDS_A_REQUEST = 3


def trial(folder: Path, airflow_default: bool) -> bool:
    articles = [
        replace(article, source=f"Outlet {number % SOURCES}")
        for number, article in enumerate(read_articles([DEMO_NEWS]))
    ]
    with ExitStack() as running:
        file = folder / "sources.toml"
        for source in running.enter_context(serve_articles(articles)):
            add_source(file, source.url, source.name, sites=source.sites, delay=SECONDS_A_REQUEST)
        stack = Stack(running, folder, file)
        stack.overrides["AIRFLOW__SCHEDULER__TASK_QUEUED_TIMEOUT"] = "15"
        stack.overrides["AIRFLOW__SCHEDULER__TASK_QUEUED_TIMEOUT_CHECK_INTERVAL"] = "3"
        if airflow_default:
            stack.overrides["AIRFLOW__SCHEDULER__NUM_STUCK_IN_QUEUED_RETRIES"] = "2"
        start_night(stack)
        [(_, state)] = finish_runs(stack, 1)
        query = "SELECT state, count(*) FROM task_instance WHERE task_id = 'crawl' GROUP BY 1"
        crawls = dict(rows(stack.airflow_url, query))
        query = "SELECT count(*) FROM log WHERE event = 'stuck in queued reschedule'"
        [(requeued,)] = rows(stack.airflow_url, query)
        query = "SELECT count(DISTINCT source), count(*) FROM news.articles"
        [(sources, stored)] = rows(stack.news_url, query)
    print(f"Run: {state}. Crawls: {crawls}. Put back in the queue: {requeued} times.")
    print(f"Stored {stored} of {len(articles)} articles, from {sources} of {SOURCES} sources.")
    return (state, crawls, sources) == ("success", {"success": SOURCES}, SOURCES)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--airflow-default", action="store_true", help="fail a task that is stuck a third time"
    )
    run(parser, trial)
