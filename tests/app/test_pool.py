import os
from concurrent.futures import BrokenExecutor

import pytest

from broadsheet.pool import Pool


@pytest.mark.parametrize("workers", [1, 2])
def test_results_come_in_order_and_jobs_are_taken_as_needed(workers):
    jobs = iter(range(0, -50, -1))
    with Pool(workers, batches=50) as pool:
        results = pool.map(abs, jobs)
        assert next(results) == 0
        assert jobs.__length_hint__() > 40
        assert list(results) == list(range(1, 50))


def test_a_dead_worker_is_an_error_and_no_hang():
    with pytest.raises(BrokenExecutor), Pool(2, batches=2) as pool:
        list(pool.map(os._exit, [1]))
