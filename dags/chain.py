"""The tasks that both DAGs run.

Airflow reads this file often, so each task imports what it needs when it runs.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from airflow.sdk import Context, TriggerRule, chain, get_current_context, task
from airflow.sdk.exceptions import AirflowFailException

from broadsheet.threads import use_one_thread

if TYPE_CHECKING:
    from broadsheet.crawl_tasks import Order
    from broadsheet.home import Home

use_one_thread()

DEFAULT_ARGS = {"owner": "broadsheet", "retries": 2}


def crawl_to_publish(order_of: Callable[[Context], Order]) -> None:
    """Add the tasks to the current DAG. `order_of` says what a run of it fetches."""

    @task
    def start() -> int:
        from broadsheet import tasks
        from crawler.errors import InputError

        context = get_current_context()
        try:
            order = order_of(context)
        except InputError as error:
            raise AirflowFailException(str(error)) from None  # No retry can mend a parameter.
        first, last = (order.days.first, order.days.last) if order.days else (None, None)
        key = f"{context['dag'].dag_id} {context['run_id']}"
        return tasks.start(_home(), key, order.kind, first, last)

    @task(task_display_name="list sources")
    def list_sources() -> list[list[str]]:
        from broadsheet import crawl_tasks

        return crawl_tasks.list_sources(_home(), order_of(get_current_context()))

    @task(map_index_template="{{ task.op_kwargs.names | join(', ') | truncate(100) }}")
    def crawl(names: list[str]) -> None:
        from broadsheet import crawl_tasks

        crawl_tasks.crawl_sources(_home(), names, order_of(get_current_context()))

    sources, batches = list_sources(), comparable_articles()
    chain(
        start(),
        sources,
        crawl.expand(names=sources),
        batches,
        entities_and_weights.expand(batch=batches),
        features(),
        mappings_and_clustering(),
        publish(),
        record_failure(),
    )


# One source that could be read is enough to go on, and none is a failure.
@task(task_display_name="comparable articles", trigger_rule=TriggerRule.ALL_DONE_MIN_ONE_SUCCESS)
def comparable_articles() -> list[list[int]]:
    from broadsheet import tasks

    return [list(batch) for batch in tasks.find_comparable_articles(_home())]


@task(task_display_name="entities and weights")
def entities_and_weights(batch: list[int]) -> None:
    from broadsheet import tasks

    tasks.analyse_batch(_home(), *batch)


# A night with no news has no batches, and Airflow then skips the task before this one.
@task(trigger_rule=TriggerRule.NONE_FAILED)
def features() -> None:
    from broadsheet import tasks

    tasks.find_features(_home())


@task(task_display_name="mappings and clustering")
def mappings_and_clustering() -> None:
    from broadsheet import tasks

    tasks.cluster(_home())


@task
def publish() -> None:
    from broadsheet import tasks

    # `backfill create` makes a run of each day.
    more_to_come = get_current_context()["dag_run"].run_type == "backfill"
    tasks.publish(_home(), _run_id(), more_to_come)


@task(task_display_name="record failure", trigger_rule=TriggerRule.ONE_FAILED)
def record_failure() -> None:
    """Runs only if nothing was published. It must fail too: a run takes its last task's state."""
    from broadsheet import tasks

    ti = get_current_context()["ti"]
    states = ti.get_task_states(ti.dag_id, run_ids=[ti.run_id])[ti.run_id]
    failed = {name.rstrip("_0123456789") for name, state in states.items() if state == "failed"}
    error = f"Failed in Airflow: {', '.join(sorted(failed))}. See the logs of {ti.run_id}."
    if run_id := _run_id():
        tasks.fail(_home(), run_id, error)
    raise AirflowFailException(error)


def _run_id() -> int:
    """Broadsheet's id for this run, or 0 if it failed to start."""
    return int(get_current_context()["ti"].xcom_pull(task_ids="start") or 0)


def _home() -> Home:
    from broadsheet.home import Home

    return Home.from_environment()
