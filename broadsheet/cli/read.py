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
    from broadsheet.steps.analyse import method_of, reader_of, reports_of
    from discovery.reader.reports import above
    from storage.browsing.queries import Result

    articles = load_articles(options.paths, dict(options.fields))
    method = method_of(home)
    reader, results = reader_of(method.weights), reports_of(method, articles)
    threshold = options.min_probability or reader.manifest.threshold

    def rows() -> Iterator[tuple[object, ...]]:
        number = 0
        for article, (parse, reports) in zip(articles, results, strict=True):
            for report in above(threshold, reports):
                number += 1
                trigger = report.triggers[0].text
                kind = reader.kinds.name_of(report.kind) or trigger.lower()
                of_report = round(report.probability, 3), trigger, report.date and report.date.text
                for argument in report.arguments:
                    span, role = argument.span, reader.roles.name_of(argument.role)
                    what = role, span.text, round(argument.probability, 3)
                    where = (
                        parse.sentences[span.sentence].verbatim,
                        span.start,
                        span.end,
                        article.url,
                    )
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
