"""Asking from start to end, for the command and the Python API. What is no row goes to the log."""

import logging
from collections.abc import Iterable

from broadsheet.home import Home
from broadsheet.steps.analyse import method_of
from broadsheet.steps.ask import Answer, ask, question_of
from storage.browsing.queries import Result
from storage.work import asking

log = logging.getLogger(__name__)

_FIRST_ROWS = 5


def ask_for(
    home: Home,
    words: str,
    columns: Iterable[str] = (),
    save_as: str | None = None,
    doubtful: bool = False,
) -> Result:
    """The table's rows or, if `doubtful`, those that it leaves out."""
    question, method = question_of(words, columns), method_of(home)
    with home.connect() as connection:
        if save_as is not None:
            with connection.begin():  # A name that is taken should not cost the reading first.
                asking.free_name(connection, save_as, question.words)
        answer = ask(connection, method, question, _preview)
    for note in answer.notes():
        log.info("%s", note)
    if answer.doubtful and not doubtful:
        log.info("--doubtful gives the rows that were left out.")
    if save_as is not None:
        _save(home, answer, save_as)
    elif gaps := " ".join(answer.gaps()):
        log.info("%s%s", gaps, " Ask again to read on." * bool(answer.unread))
    return answer.result(doubtful)


def forget(home: Home, table: str) -> None:
    with home.connect() as connection, connection.begin():
        asking.forget_request(connection, table)
    _publish(home, f"Withdrew {table}. Its marks are kept.")


def _preview(answer: Answer) -> None:
    rows = answer.rows
    source = "newest stored" if answer.passed_over else "stored"
    log.info("Rows from the %s reports: %d.%s", source, len(rows), " The newest:" * bool(rows))
    for row in rows[:_FIRST_ROWS]:
        cells = "; ".join(f"{cell.column}: {cell.value}" for cell in row.cells)
        log.info("  %s  %s", row.date.day if row.date else "undated", cells)


def _save(home: Home, answer: Answer, typed: str) -> None:
    # Imported here, so that the first rows do not wait for all that a run needs.
    from broadsheet.steps.ask_saving import save

    with home.connect() as connection, connection.begin():
        name = save(connection, answer.request, typed)
    _publish(home, f"Saved as discovered.{name}. Every run keeps it up.")


def _publish(home: Home, done: str) -> None:
    from broadsheet.steps.correct import Deferred, catch_up

    is_deferred = isinstance(catch_up(home, wait=True), Deferred)
    log.info("%s", "This is stored, and takes effect with the next run." if is_deferred else done)
