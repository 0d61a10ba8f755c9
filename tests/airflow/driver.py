"""Runs DAGs with Airflow's `dag.test()`, one for each line of JSON on stdin.

It is a process of its own because importing Airflow takes over logging, and a lasting one because
the imports take longer than a run. Its argument is the folder for `reading_once`.
"""

import json
import os
import sys
from contextlib import ExitStack
from datetime import datetime, timedelta
from unittest.mock import patch

from tests.reading_once import reading_once

TASKS = (
    "start",
    "find_comparable_articles",
    "analyse_batch",
    "find_features",
    "cluster",
    "publish",
)


def failing_once_done(work):
    """As when a worker dies between its commit and its report to Airflow."""
    calls = []

    def attempt(*arguments):
        result = work(*arguments)
        if arguments not in calls:
            calls.append(arguments)
            raise RuntimeError("Lost after the work was done")
        return result

    return attempt


def run(dag, logical_date=None, conf=None, lose_first_tries=False):
    from broadsheet import crawl_tasks, tasks
    from dags.chain import DEFAULT_ARGS

    # `dag.test()` drops the configured delay, and would wait five minutes.
    DEFAULT_ARGS["retry_delay"] = timedelta()
    from dags import backfill, nightly

    with reading_once(sys.argv[1]), ExitStack() as patches:
        if lose_first_tries:
            for module, name in [(crawl_tasks, "crawl_sources"), *((tasks, n) for n in TASKS)]:
                lossy = failing_once_done(getattr(module, name))
                patches.enter_context(patch.object(module, name, lossy))
        done = {"nightly": nightly, "backfill": backfill}[dag].dag.test(
            logical_date=logical_date and datetime.fromisoformat(logical_date), run_conf=conf
        )
    instances = done.get_task_instances()
    labels = [" ".join(filter(None, [i.task_id, i._rendered_map_index])) for i in instances]
    return {
        "state": done.state,
        "tasks": {label: i.state for label, i in zip(labels, instances, strict=True)},
        "tries": {label: i.try_number for label, i in zip(labels, instances, strict=True)},
    }


if __name__ == "__main__":
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    for line in sys.stdin:
        print(json.dumps(run(**json.loads(line))), file=answers, flush=True)
