"""`broadsheet read`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from broadsheet.cli.options import add_files, add_format, number_up_to

if TYPE_CHECKING:
    from broadsheet.home import Home

_BRIEF = ("external_id", "report", "kind", "status", "role", "value", "probability")


def add_arguments(parser: ArgumentParser) -> None:
    add_files(parser, "+")
    parser.add_argument(
        "--min-probability",
        type=number_up_to(1),
        metavar="P",
        help="print reports and arguments at least this likely (default: the reader's own)",
    )
    add_format(parser)


def run(home: Home, options: Namespace) -> None:
    from broadsheet.cli.output import print_result
    from broadsheet.extractors.texts import load_articles
    from broadsheet.steps.analyse import method_of
    from broadsheet.steps.read import read

    articles = load_articles(options.paths, dict(options.fields))
    found = read(method_of(home), articles, options.min_probability)
    print_result(found.only(_BRIEF) if options.format == "table" else found, options.format)
