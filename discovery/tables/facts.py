"""One fact from all the statements of it, in whatever words, articles and events."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from discovery.entities.linking import EventEntity
from discovery.features.reading import SETTING, Cue, Frame
from discovery.mappings.tuples import Event, Family, Slot, Statement
from discovery.mappings.unification import same, trust_order, unify
from discovery.records import DateBasis, DatePrecision, EventDate, Kind, Status

_FOLLOW_UP = timedelta(days=7)
_NOMINAL, _HEADLINE, _ALLEGED = Cue.NOMINAL.value, Cue.HEADLINE.value, Cue.ALLEGED.value


@dataclass(slots=True, eq=False)
class Fact:
    """`statements` has the most trusted first."""

    event: Event
    slots: dict[Slot, EventEntity]
    statements: list[Statement]
    fit: float
    # How many of its table's usual participants it lacks.
    gaps: int = 0
    confidence: float = 0.0

    def has_cue(self, cues: Cue) -> bool:
        """Whether any of its statements has any of these cues."""
        mask = cues.value
        return any(statement.frame.cues & mask for statement in self.statements)

    def add_setting(self, slot: Slot) -> None:
        """Where no sentence places the fact, take the place that its articles are about."""
        if slot in self.slots:
            return
        for statement in self.statements:
            if setting := statement.reading.setting:
                place = statement.entities[setting.participant]
                if all(place is not entity for other, entity in self.slots.items() if other != slot):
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

    @property
    def stated_date(self) -> EventDate | None:
        dates = (s.frame.date for s in self.statements if s.frame.date)
        return next(dates, None)

    @property
    def first_published(self) -> EventDate | None:
        days = (s.reading.publication for s in self.statements)
        return min(filter(None, days), key=lambda found: found.day, default=None)

    @property
    def event_date(self) -> EventDate | None:
        return self.stated_date or self.first_published

    @property
    def status(self) -> Status:
        """What the latest report says in its own clearest sentence."""
        if any(s.frame.cues & _ALLEGED for s in self.statements):
            return Status.UNCERTAIN
        clauses = [s for s in self.statements if not s.frame.cues & _NOMINAL] or self.statements
        # A passing mention in a follow-up casts no doubt on what was plainly reported.
        clauses = [s for s in clauses if not _is_aside(s.frame)] or clauses
        newest = max(map(_day, clauses))
        reports: dict[int, list[Frame]] = defaultdict(list)
        for statement in clauses:
            if _day(statement) == newest:
                reports[statement.article_id].append(statement.frame)
        statuses = [_article_status(frames) for frames in reports.values()]
        return max(statuses, key=statuses.count)


def _is_aside(frame: Frame) -> bool:
    in_doubt = frame.status is Status.UNCERTAIN and not frame.cues & Cue.PURPOSE.value
    return in_doubt and bool(frame.cues & Cue.SUBORDINATE.value) and frame.sentence > 1


def _day(statement: Statement) -> date:
    publication = statement.reading.publication
    return publication.day if publication else date.min


def _article_status(frames: list[Frame]) -> Status:
    """ "Will pay $5m to buy" is in doubt only until another sentence states the purchase."""
    first = frames[0]
    if first.status is Status.UNCERTAIN and first.cues & Cue.PURPOSE.value:
        if any(frame.status in (Status.HAPPENED, Status.PLANNED) for frame in frames):
            return Status.PLANNED
    return first.status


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


def _identity(fact: Fact) -> Hashable | None:
    """The names that tell a fact from others of its kind, if there are enough of them."""
    names = {slot: entity for slot, entity in fact.slots.items() if slot.is_core and entity.key}
    cores = sum(slot.is_core for slot in fact.slots)
    people = [(slot, e.key) for slot, e in names.items() if e.kind is Kind.PERSON]
    if len(names) == 2 and not people:
        return frozenset((slot, entity.key) for slot, entity in names.items())
    if people and (len(names) == cores or people[-1][0].relation == "object"):
        return frozenset((s, e.key) for s, e in names.items() if len(names) == 2 or e.kind is Kind.PERSON)
    amounts = [(s, e.first.number) for s, e in fact.slots.items() if e.first.number and s.family is not Family.AGE]
    return frozenset([*((slot, e.key) for slot, e in names.items()), *amounts]) if names and amounts else None


def _repeats(earlier: Fact, later: Fact) -> bool:
    first, second = earlier.first_published, later.first_published
    one, other = earlier.stated_date, later.stated_date
    if one and other and one.precision is other.precision is DatePrecision.DAY:
        if abs((one.day - other.day).days) > 1:
            return False
    elif not (first and second and second.day - first.day <= _FOLLOW_UP):
        return False
    for slot in earlier.slots.keys() & later.slots.keys():
        a, b = earlier.slots[slot], later.slots[slot]
        if slot.family in (Family.SCORE, Family.AGE, Family.PLACE) and not (same(a, b) or a.key == b.key is not None):
            return False
    return True


def fold_follow_ups(facts: list[Fact]) -> list[Fact]:
    """Join reports of one fact whose articles were too unlike to be grouped as one event."""
    kept: list[Fact] = []
    latest: dict[Hashable, Fact] = {}
    for fact in sorted(facts, key=lambda f: (f.first_published.day.toordinal() if f.first_published else 0, f.event.id)):
        identity = _identity(fact)
        earlier = latest.get(identity) if identity else None
        if earlier and earlier.event is not fact.event and _repeats(earlier, fact):
            earlier.slots = fact.slots | earlier.slots
            earlier.statements += fact.statements
        else:
            kept.append(fact)
            latest[identity] = fact
    for fact in kept:
        fact.statements.sort(key=trust_order)
    return kept
