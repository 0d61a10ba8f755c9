"""What the reader gives."""

from enum import StrEnum

from msgspec import Struct, structs

from discovery.vectors import Vector

# In words. No mention is longer.
WIDEST_SPAN = 14


class Standing(StrEnum):
    """A row's four statuses, and that of an old event which the text only recalls."""

    HAPPENED = "happened"
    PLANNED = "planned"
    DENIED = "denied"
    UNCERTAIN = "uncertain"
    BACKGROUND = "background"


class Span(Struct, frozen=True, order=True):
    """Characters of a sentence's verbatim text, the end excluded. `text` has its case restored."""

    sentence: int
    start: int
    end: int
    text: str


class Argument(Struct, frozen=True):
    """One entity in a role. `span` is the fullest of its mentions, `others` are the rest."""

    span: Span
    others: list[Span]
    role: Vector
    probability: float


class Report(Struct, frozen=True):
    """One happening, as one article tells it. The surest of its triggers is the first."""

    triggers: list[Span]
    probability: float
    kind: Vector
    status: Standing
    date: Span | None
    arguments: list[Argument]
    # From 0 to 1: low where the kind lies between others.
    kind_clarity: float = 1
    status_probability: float = 1


def above(threshold: float, reports: list[Report]) -> list[Report]:
    """The reports and arguments that are at least so probable. No report is left empty."""
    trimmed = (
        structs.replace(
            report, arguments=[a for a in report.arguments if a.probability >= threshold]
        )
        for report in reports
        if report.probability >= threshold
    )
    return [report for report in trimmed if report.arguments]
