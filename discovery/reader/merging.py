"""Joins the reports of an article that tell of one happening."""

from msgspec.structs import replace

from discovery.reader.events import SAME_ROLE
from discovery.reader.reports import Argument, Report, Standing

_SAME_KIND = 0.75
# A doubtful argument neither shows that two reports are one, nor that they are two.
_FIRM = 0.5


def _is_same(one: Argument, other: Argument) -> bool:
    ones, others = (
        [set(span.text.lower().split()) for span in (each.span, *each.others)]
        for each in (one, other)
    )
    return any(a <= b or b <= a for a in ones for b in others)


def _peers(argument: Argument, report: Report) -> list[Argument]:
    return [each for each in report.arguments if each.role @ argument.role > SAME_ROLE]


def _retells(report: Report, known: Report) -> bool:
    """Of one kind and time, with a participant in common and none in dispute."""
    is_old = {each.status == Standing.BACKGROUND for each in (report, known)}
    if report.kind @ known.kind < _SAME_KIND or len(is_old) > 1:
        return False
    verdicts = [
        any(_is_same(argument, peer) for peer in peers)
        for argument in report.arguments
        if argument.probability >= _FIRM
        and (peers := [each for each in _peers(argument, known) if each.probability >= _FIRM])
    ]
    return bool(verdicts) and all(verdicts)


def _joined(known: Report, report: Report) -> Report:
    arguments = list(known.arguments)
    for argument in report.arguments:
        if all(
            peer.probability < min(_FIRM, argument.probability) for peer in _peers(argument, known)
        ):
            arguments = [each for each in arguments if not _is_same(each, argument)] + [argument]
    return replace(
        known,
        triggers=list(dict.fromkeys(known.triggers + report.triggers)),
        date=known.date or report.date,
        arguments=arguments,
    )


def merged(reports: list[Report]) -> list[Report]:
    """The surer of two reports has the last word. They come back in the text's order."""
    kept: list[Report] = []
    for report in sorted(reports, key=lambda each: -each.probability):
        # Reports of one trigger were parted on purpose.
        twins = [
            at
            for at, known in enumerate(kept)
            if report.triggers[0] != known.triggers[0] and _retells(report, known)
        ]
        if not twins:
            kept.append(report)
        elif len(twins) == 1:
            kept[twins[0]] = _joined(kept[twins[0]], report)
    return sorted(kept, key=lambda each: (min(each.triggers), [a.span for a in each.arguments]))
