"""Runs batches on all cores."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from typing import Self, TypeVar

from joblib import cpu_count

from broadsheet.collector import collect_rarely

Job = TypeVar("Job")
Done = TypeVar("Done")


class Pool:
    """Up to `workers` processes (0: one a core), and no more than `batches` can keep busy."""

    def __init__(self, workers: int, batches: int) -> None:
        self._size = max(1, min(workers or cpu_count(), batches))
        self._executor: Executor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.rest()

    def rest(self) -> None:
        """End the workers and free their memory. They start again when there is work."""
        if self._executor:
            self._executor.shutdown(cancel_futures=True)
            self._executor = None

    def submit(self, work: Callable[[Job], Done], job: Job) -> Future[Done]:
        self._executor = self._executor or (
            ThreadPoolExecutor(1)
            if self._size == 1
            else ProcessPoolExecutor(self._size, multiprocessing.get_context("spawn"), _set_up)
        )
        return self._executor.submit(work, job)

    def map(self, work: Callable[[Job], Done], jobs: Iterable[Job]) -> Iterator[Done]:
        """Yield results in order, taking only as many jobs as keep the workers fed."""
        pending: deque[Future[Done]] = deque()
        for job in jobs:
            pending.append(self.submit(work, job))
            if len(pending) > 2 * self._size:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def batches(ids: Sequence[int], size: int) -> list[Sequence[int]]:
    return [ids[start : start + size] for start in range(0, len(ids), size)]


def _set_up() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    collect_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
