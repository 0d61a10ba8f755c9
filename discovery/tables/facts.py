"""One fact from all the statements of it, in whatever words and articles."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from discovery.entities.linking import EventEntity
from discovery.features.reading import SETTING, Cue, Frame
from discovery.mappings.tuples import Event, Slot, Statement
from discovery.mappings.unification import unify
from discovery.records import EventDate, Status
from discovery.sameness import best_date


def _day(statement: Statement) -> date:
    publication = statement.reading.publication
    return publication.day if publication else date.min


def _is_aside(frame: Frame) -> bool:
    in_doubt = frame.status is Status.UNCERTAIN and not frame.has(Cue.PURPOSE)
    return in_doubt and frame.has(Cue.SUBORDINATE) and frame.sentence > 1


def _article_status(frames: list[Frame]) -> Status:
    """A purpose ("will pay $5m to buy") is in doubt only until another sentence states it."""
    first = frames[0]
    stated = any(frame.status in (Status.HAPPENED, Status.PLANNED) for frame in frames)
    settled = first.status is Status.UNCERTAIN and first.has(Cue.PURPOSE) and stated
    return Status.PLANNED if settled else first.status


@dataclass(slots=True, eq=False)
class Fact:
    """`statements` has the most trusted first; `fit` is that of its tuple."""

    event: Event
    slots: dict[Slot, EventEntity]
    statements: list[Statement]
    fit: float
    # How many of its table's usual participants it lacks.
    gaps: int = 0
    confidence: float = 0.0
    # The other events whose reports of it were folded in.
    follow_ups: tuple[Event, ...] = ()
    # The slots that it owes to the fill step, and the evidence of those that no pattern links.
    filled: frozenset[Slot] = frozenset()
    unlinked: dict[Slot, Statement] = field(default_factory=dict)

    def has_cue(self, cues: Cue) -> bool:
        return any(statement.frame.has(cues) for statement in self.statements)

    @property
    def stated_date(self) -> EventDate | None:
        """The most exact date, and of those the most trusted."""
        return best_date(statement.frame.date for statement in self.statements)

    @property
    def first_published(self) -> EventDate | None:
        return best_date(statement.reading.publication for statement in self.statements)

    @property
    def status(self) -> Status:
        """What most of the latest reports say, each in its own clearest sentence."""
        if self.has_cue(Cue.ALLEGED):
            return Status.UNCERTAIN
        clauses = [s for s in self.statements if not s.frame.has(Cue.NOMINAL)] or self.statements
        # A passing mention in a follow-up casts no doubt on what was plainly reported.
        clauses = [s for s in clauses if not _is_aside(s.frame)] or clauses
        newest = max(map(_day, clauses))
        reports: dict[int, list[Frame]] = defaultdict(list)
        for statement in clauses:
            if _day(statement) == newest:
                reports[statement.article_id].append(statement.frame)
        statuses = [_article_status(frames) for frames in reports.values()]
        return max(statuses, key=statuses.count)

    def add_setting(self, slot: Slot) -> None:
        """Where no sentence places the fact, take the place that its articles are about."""
        if slot in self.slots:
            return
        for statement in self.statements:
            if setting := statement.reading.setting:
                place = statement.entities[setting.participant]
                if all(place is not e for other, e in self.slots.items() if other != slot):
                    statement.fillers[slot] = place, setting
                    self.slots.setdefault(slot, place)

    def keep_to_best_sentence(self) -> bool:
        """Drop the further cells that its most trusted sentence does not give; tell if any went."""
        given = self.statements[0].fillers
        borrowed = [
            slot
            for slot in self.slots
            if not slot.is_core and (slot not in given or given[slot][1].relation == SETTING)
        ]
        for slot in borrowed:
            del self.slots[slot]
        return bool(borrowed)


def gather_facts(statements: Iterable[tuple[Event, Statement, float]]) -> list[Fact]:
    by_event: dict[Event, list[Statement]] = defaultdict(list)
    fits: dict[Statement, float] = {}
    for event, statement, fit in statements:
        if statement.fillers:
            by_event[event].append(statement)
            fits[statement] = fit
    return [
        Fact(event, found.slots, found.statements, fits[found.statements[0]])
        for event, own in by_event.items()
        for found in unify(own)
    ]
