"""`broadsheet read`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from broadsheet.cli.options import add_files, add_format, number_up_to

if TYPE_CHECKING:
    from broadsheet.home import Home

_BRIEF = ("external_id", "report", "kind", "status", "role", "value", "probability")
_COLUMNS = (
    *_BRIEF,
    *("report_probability", "trigger", "date_words", "sentence", "start_char", "end_char", "url"),
)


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
    from broadsheet.reading import read, reader_folder
    from broadsheet.settings import load_settings
    from discovery.reader.reading import Reader
    from discovery.reader.reports import above
    from storage.browsing.queries import Result

    settings = load_settings(home.settings_file)
    reader = Reader(reader_folder(home, settings))
    threshold = options.min_probability or reader.manifest.threshold
    articles = load_articles(options.paths, dict(options.fields))
    results = read(home, settings, articles)

    def rows() -> Iterator[tuple[object, ...]]:
        number = 0
        for article, result in zip(articles, results, strict=True):
            for report in above(threshold, result.reports):
                number += 1
                trigger = report.triggers[0].text
                kind = reader.kinds.name_of(report.kind) or trigger.lower()
                of_report = round(report.probability, 3), trigger, report.date and report.date.text
                for argument in report.arguments:
                    span, role = argument.span, reader.roles.name_of(argument.role)
                    what = role, span.text, round(argument.probability, 3)
                    where = result.sentence(span), span.start, span.end, article.url
                    yield (
                        article.external_id,
                        number,
                        kind,
                        report.status,
                        *what,
                        *of_report,
                        *where,
                    )

    found = Result(_COLUMNS, rows())
    print_result(found.only(_BRIEF) if options.format == "table" else found, options.format)
