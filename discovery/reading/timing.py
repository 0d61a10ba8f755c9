"""When a report's event is, and whether it has happened, by its date words and their grammar."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from discovery.entities.document import Document
from discovery.parsing.tree import Token, top_of
from discovery.reader.reports import Report, Span, Standing
from discovery.reading.dates import date_of_event, find_dates, is_long_ago, is_over
from discovery.records import EventDate, Status


class Timing(NamedTuple):
    status: Status
    date: EventDate | None
    is_recalled: bool


def _dates_the_telling(head: Token, triggers: Sequence[Token], status: Status) -> bool:
    """As in "said on Monday that it had closed" and "agreed in March to buy"."""
    governor = next((t for t in head.ancestors() if t.is_verb or t in triggers), None)
    if not governor or governor in triggers or governor.tag != "VBD":
        return False
    clauses = ("ccomp", "xcomp") if status is Status.PLANNED else ("ccomp",)
    told = governor.children_by(*clauses)
    return any(each in told for trigger in triggers for each in (trigger, *trigger.ancestors()))


def _was_agreed(trigger: Token) -> bool:
    """In "agreed to buy it on Tuesday", the day may as well be the last as the next."""
    return trigger.dep == "xcomp" and trigger.head.tag == "VBD"


def _own_words(
    document: Document, span: Span | None, triggers: Sequence[Token], status: Status
) -> Span | None:
    """Date words in a sentence that does not tell of the event are too often another's."""
    if not span or all(trigger.sentence.index != span.sentence for trigger in triggers):
        return None
    head = top_of(document.sentences[span.sentence].between(span.start, span.end))
    return None if _dates_the_telling(head, triggers, status) else span


def timing(
    document: Document, report: Report, triggers: Sequence[Token], today: date | None
) -> Timing:
    is_recalled = report.status is Standing.BACKGROUND
    status = Status.HAPPENED if is_recalled else Status(report.status.value)
    if not (span := _own_words(document, report.date, triggers, status)):
        return Timing(status, None, is_recalled)
    in_sentence = find_dates(document.sentences[span.sentence].text)
    match = next((m for m in in_sentence if m.start() < span.end and span.start < m.end()), None)
    if match and match["weekday"] and status is Status.PLANNED and any(map(_was_agreed, triggers)):
        return Timing(status, None, is_recalled)
    if not (found := match and date_of_event(match, today, status)):
        is_old = status is Status.HAPPENED and is_long_ago(span.text)
        return Timing(status, None, is_recalled or is_old)
    if status is Status.PLANNED and today and is_over(found, today):
        # Its day has passed, so it is no plan: either it is told as done, or nobody has said.
        is_done = any(trigger.tag == "VBD" for trigger in triggers)
        status = Status.HAPPENED if is_done else Status.UNCERTAIN
    return Timing(status, found, is_recalled)
