"""`broadsheet ask`."""

from __future__ import annotations

import logging
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from broadsheet.cli.options import add_format, text
from broadsheet.errors import SettingsError

if TYPE_CHECKING:
    from broadsheet.home import Home
    from broadsheet.steps.ask import Answer

log = logging.getLogger(__name__)

_FIRST_ROWS = 5
_NOT_BRIEF = ("event_id", "date_basis", "date_precision", "confidence", "article_id", "url")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", type=text, metavar="WORD", help="a kind of event")
    parser.add_argument(
        "--columns",
        action="append",
        default=[],
        type=text,
        metavar="A,B",
        help="the columns to fill (default: those that the reports suggest)",
    )
    parser.add_argument(
        "--doubtful", action="store_true", help="print the rows that were left out instead"
    )
    action = parser.add_mutually_exclusive_group()
    action.add_argument(
        "--save", type=text, metavar="NAME", help="publish it as discovered.NAME, and keep it up"
    )
    action.add_argument("--list", action="store_true", help="list the saved questions")
    action.add_argument("--forget", type=text, metavar="NAME", help="withdraw a saved table")
    add_format(parser)


def run(home: Home, options: Namespace) -> None:
    if bool(options.words) == (options.list or options.forget is not None):
        raise SettingsError(
            'Give either words to ask for, such as "data breach", --list or --forget.'
        )
    if options.words:
        _ask(home, options)
    elif options.list:
        _list(home, options)
    else:
        from storage.work import asking

        with home.connect() as connection, connection.begin():
            asking.forget_request(connection, options.forget)
        _publish(home, f"Withdrew {options.forget}. Its marks are kept.")


def _ask(home: Home, options: Namespace) -> None:
    from broadsheet.cli.output import print_result
    from broadsheet.steps.analyse import method_of
    from broadsheet.steps.ask import ask, question_of
    from broadsheet.steps.ask_saving import save
    from storage.work import asking

    question, method = question_of(" ".join(options.words), options.columns), method_of(home)
    with home.connect() as connection:
        if options.save is not None:
            with connection.begin():  # A name that is taken should not cost the reading first.
                asking.free_name(connection, options.save, question.words)
        answer = ask(connection, method, question, _preview)
        if options.save is not None:
            with connection.begin():
                name = save(connection, answer.request, options.save)
    for note in (*answer.notes(), *(answer.gaps() if options.save is None else ())):
        log.info("%s", note)
    if answer.doubtful and not options.doubtful:
        log.info("--doubtful prints the rows that were left out.")
    if options.save is not None:
        _publish(home, f"Saved as discovered.{name}. Every run keeps it up.")
    elif answer.unread:
        log.info("Ask again to read on. --save reads them all.")
    result = answer.result(options.doubtful)
    if options.format == "table":
        result = result.only([name for name in result.columns if name not in _NOT_BRIEF])
    print_result(result, options.format)


def _preview(answer: Answer) -> None:
    if rows := answer.rows:
        log.info("Rows from the stored reports: %d. The newest:", len(rows))
    for row in rows[:_FIRST_ROWS]:
        cells = "; ".join(f"{cell.column}: {cell.value}" for cell in row.cells)
        log.info("  %s  %s", row.date.day if row.date else "undated", cells)


def _publish(home: Home, done: str) -> None:
    from broadsheet.steps.correct import Deferred, catch_up

    is_deferred = isinstance(catch_up(home, wait=True), Deferred)
    log.info("%s", "This is stored, and takes effect with the next run." if is_deferred else done)


def _list(home: Home, options: Namespace) -> None:
    from broadsheet.cli.output import print_result
    from broadsheet.steps.ask_tables import unpack
    from storage.browsing.queries import Result
    from storage.work import asking

    with home.connect() as connection, connection.begin():
        saved, present = asking.saved(connection), asking.present_names(connection)
    requests = ((each.name, unpack(each.request)) for each in saved if each.request)
    rows = ((present.get(n, n), r.question.words, list(r.roles), len(r.marks)) for n, r in requests)
    print_result(Result(("table_name", "words", "columns", "marks"), rows), options.format)
