"""Progress on stderr: a bar on a terminal, and a plain line now and then elsewhere."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_LINES = 15


@contextmanager
def stage(title: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show one stage of a run. Yields the function that counts finished items."""
    started = reported = time.monotonic()
    done = 0
    on_terminal = sys.stderr.isatty()
    columns = (*Progress.get_default_columns(), *([MofNCompleteColumn()] if total else []))
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task(title, total=total)

    def advance(items: int) -> None:
        nonlocal done, reported
        done += items
        bar.advance(task, items)
        if not on_terminal and time.monotonic() - reported > _SECONDS_BETWEEN_LINES:
            reported = time.monotonic()
            log.info("%s: %s so far%s", title, f"{done:,}", f" of {total:,}" if total else "")

    if on_terminal:
        with bar:
            yield advance
    else:
        yield advance
    log.info("%s: %s%.1f s", title, f"{done:,} in " if done else "", time.monotonic() - started)
