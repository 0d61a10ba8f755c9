"""The sentences beyond an article's lead that have a question's words, and what they report."""

import re
from collections.abc import Sequence

from msgspec.structs import astuple, replace

from discovery.asking.question import Question
from discovery.cleaning.lead import LeadSentence, lead
from discovery.parsing.parse import Parse, ParsedSentence
from discovery.reader.reading import Reader
from discovery.reader.reports import Report, Span
from discovery.reading.read import reading_of
from discovery.reading.records import Reading, Statement
from discovery.records import Article

# Changes whenever the same question would have other sentences read.
VERSION = 3

_WORDS_SEARCHED = 16_000
_MOST_PASSAGES = 3
_WIDEST_SPREAD = 8
_LONGEST_SENTENCE = 65
_TEASER = re.compile(r"\b[A-Z]{4,} [A-Z]{4,}\b.*[a-z]")

Passage = list[LeadSentence]


class Aside(Statement, frozen=True):
    """A report in an article about something else, whose day need not be that of the event."""


def passages_of(article: Article, opening: Reading, question: Question) -> list[Passage]:
    """Each has a matching sentence and its neighbours. None has been reported in these words."""
    reported = (each for each in opening.statements if any(question.held_by(each.trigger)))
    is_reported = next(reported, None) is not None
    sentences = [each for each in lead(article, _WORDS_SEARCHED) if not each.is_headline]
    unread = {
        at
        for at, each in enumerate(sentences)
        if _is_told(each) and not (is_reported and each.verbatim in opening.sentences)
    }
    spreads = {at: question.spread_in(sentences[at].readable) for at in sorted(unread)}
    close = [(n, at) for at, n in spreads.items() if n is not None and n <= _WIDEST_SPREAD]
    windows: list[list[int]] = []
    for _, at in sorted(close):
        if at in unread and len(windows) < _MOST_PASSAGES:
            windows.append([each for each in (at - 1, at, at + 1) if each in unread])
            unread.difference_update(windows[-1])
    return [[sentences[at] for at in window] for window in sorted(windows)]


def _is_told(sentence: LeadSentence) -> bool:
    """Far down a page are the headlines of other articles, which run on and lack a full stop."""
    readable = sentence.readable
    is_finished = readable.rstrip("\"') ").endswith((".", "!"))
    return (
        is_finished and not _TEASER.search(readable) and len(readable.split()) <= _LONGEST_SENTENCE
    )


def read_passages(
    article: Article, opening: Parse, passages: Sequence[Sequence[ParsedSentence]], reader: Reader
) -> Reading:
    """Its sentences start with those of the `opening`, which tells who is meant by a short name.

    The reader sees each passage alone. Given the headline, it lends them the headline's people.
    """
    whole, reports = list(opening.sentences), []
    for passage in passages:
        whole += [each for each in passage if each not in whole]
        numbers = list(map(whole.index, passage))
        reports += [_renumbered(report, numbers) for report in reader.read(passage)]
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


def joined(opening: Reading, deeper: Reading, question: Question) -> Reading:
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
    if not all(question.held_by(" ".join(opening.sentences[: opening.headline_clauses + 1]))):
        further = (Aside(*astuple(each)) for each in further)
    return replace(
        opening,
        sentences=deeper.sentences,
        participants=tuple(participants),
        statements=(*opening.statements, *further),
    )
