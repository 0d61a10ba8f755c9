"""`broadsheet ask`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from broadsheet.cli.options import add_format, text
from broadsheet.errors import SettingsError

if TYPE_CHECKING:
    from broadsheet.home import Home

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
    if options.list:
        _list(home, options)
        return
    from broadsheet.cli.output import print_result
    from broadsheet.steps.ask_for import ask_for, forget

    if options.forget is not None:
        forget(home, options.forget)
        return
    result = ask_for(home, " ".join(options.words), options.columns, options.save, options.doubtful)
    if options.format == "table":
        result = result.only([name for name in result.columns if name not in _NOT_BRIEF])
    print_result(result, options.format)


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
