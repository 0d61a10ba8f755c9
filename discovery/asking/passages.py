"""The sentences beyond an article's lead that have a question's words, and what they report."""

from collections.abc import Sequence

from msgspec.structs import replace

from discovery.asking.question import Question
from discovery.cleaning.lead import LeadSentence, lead
from discovery.parsing.parse import Parse, ParsedSentence
from discovery.reader.reading import Reader
from discovery.reader.reports import Report, Span
from discovery.reading.read import reading_of
from discovery.reading.records import Reading
from discovery.records import Article

# Changes whenever the same question would have other sentences read.
VERSION = 1

_WORDS_SEARCHED = 16_000
_MOST_PASSAGES = 3
_WIDEST_SPREAD = 8

Passage = list[LeadSentence]


def passages_of(article: Article, read: Sequence[str], question: Question) -> list[Passage]:
    """Each has a matching sentence that is not yet `read`, and its neighbours."""
    sentences = [each for each in lead(article, _WORDS_SEARCHED) if not each.is_headline]
    spreads = {
        at: spread
        for at, each in enumerate(sentences)
        if each.verbatim not in read
        and (spread := question.spread_in(each.readable)) is not None
        and spread <= _WIDEST_SPREAD
    }
    taken: set[int] = set()
    windows: list[list[int]] = []
    for at in sorted(spreads, key=spreads.__getitem__):
        if at not in taken and len(windows) < _MOST_PASSAGES:
            near = range(max(0, at - 1), min(len(sentences), at + 2))
            windows.append([each for each in near if each not in taken])
            taken.update(near)
    return [[sentences[at] for at in window] for window in sorted(windows)]


def read_passages(
    article: Article, opening: Parse, passages: Sequence[Sequence[ParsedSentence]], reader: Reader
) -> Reading:
    """Its sentences start with those of the `opening`, which tells who is meant by a short name."""
    sentences = {each.verbatim: each for each in opening.sentences if not each.is_headline}
    sentences |= {each.verbatim: each for passage in passages for each in passage}
    whole = [*(each for each in opening.sentences if each.is_headline), *sentences.values()]
    numbers = {each.verbatim: number for number, each in enumerate(whole)}
    reports = [
        _renumbered(report, [numbers[each.verbatim] for each in passage])
        for passage in passages
        for report in reader.read(passage)
    ]
    return reading_of(article, Parse(whole), reports)


def _renumbered(report: Report, numbers: Sequence[int]) -> Report:
    def moved(span: Span) -> Span:
        return replace(span, sentence=numbers[span.sentence])

    return replace(
        report,
        triggers=list(map(moved, report.triggers)),
        date=report.date and moved(report.date),
        arguments=[
            replace(each, span=moved(each.span), others=list(map(moved, each.others)))
            for each in report.arguments
        ],
    )


def joined(opening: Reading, deeper: Reading) -> Reading:
    """One reading with the reports of both."""
    participants = {each: None for own in (opening, deeper) for each in own.participants}
    numbers = {each: number for number, each in enumerate(participants)}
    further = (
        replace(
            statement,
            arguments=tuple(
                replace(each, participant=numbers[deeper.participants[each.participant]])
                for each in statement.arguments
            ),
        )
        for statement in deeper.statements
    )
    return replace(
        opening,
        sentences=deeper.sentences,
        participants=tuple(participants),
        statements=(*opening.statements, *further),
    )
