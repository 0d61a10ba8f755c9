"""How many threads the numerical libraries take."""

import os

ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def use_one_thread() -> None:
    """For Broadsheet's own processes, before they import NumPy or PyTorch, which read this once.

    Work is spread over processes, so threads within each would only compete.
    """
    os.environ.update(ONE_THREAD)
