"""Articles -> what the reader finds in them. Nothing is stored."""

from collections.abc import Iterator, Sequence

from broadsheet.steps.analyse import Method, reader_of, reports_of
from discovery.reader.reports import above
from discovery.records import Article
from storage.browsing.queries import Result

_COLUMNS = {
    "external_id": "text",
    "report": "int8",
    "kind": "text",
    "status": "text",
    "role": "text",
    "value": "text",
    "probability": "float8",
    "report_probability": "float8",
    "trigger": "text",
    "date_words": "text",
    "sentence": "text",
    "start_char": "int8",
    "end_char": "int8",
    "url": "text",
}


def read(method: Method, articles: Sequence[Article], min_probability: float | None) -> Result:
    """A row for each argument of each report."""
    reader, results = reader_of(method.weights), reports_of(method, articles)
    threshold = min_probability or reader.manifest.threshold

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

    return Result(list(_COLUMNS), rows(), list(_COLUMNS.values()))
