"""Crawls every source, and brings the tables up to date.

The latest interval takes whatever is new, as does a run without a logical date. A backfill, or
a run that is over a day late, takes its own days from the sources' archives.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from airflow.sdk import DAG, Context, CronDataIntervalTimetable

from dags.chain import DEFAULT_ARGS, crawl_to_publish

if TYPE_CHECKING:
    from broadsheet.crawl_tasks import Order


def order_of(context: Context) -> Order:
    from broadsheet.crawl_tasks import Order

    run = context["dag_run"]
    backfill = run.run_type == "backfill"
    return Order.for_interval(run.data_interval_start, run.data_interval_end, backfill)


with DAG(
    "broadsheet_nightly",
    description="Crawl the news, discover and publish.",
    doc_md=__doc__,
    # A bare cron string would give intervals of no length.
    schedule=CronDataIntervalTimetable(os.environ.get("BROADSHEET_SCHEDULE") or "0 0 * * *", "UTC"),
    catchup=False,
    # More than one, so that a night held up by one site does not cost the others the next.
    max_active_runs=3,
    default_args=DEFAULT_ARGS,
    tags={"broadsheet"},
) as dag:
    crawl_to_publish(order_of)
