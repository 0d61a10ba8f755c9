"""What a set of tuples is about and who takes part, as dense vectors that small sets can share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np
from sklearn.preprocessing import normalize

from discovery.english.lexicon import lexicon
from discovery.english.vectors import direction
from discovery.mappings.tuples import OBJECT_SLOT, SUBJECT_SLOT, USUALLY, EntityTuple, Event, Slot
from discovery.records import NAME_KINDS, Kind
from discovery.tallies import Tallies

_NAME_WEIGHT = 0.8
_EQUALS = 0.75
_SAME_KIND = 0.93
# How alike the topics of two tuples of one relation usually are.
_USUAL_STRENGTH = 0.25
# The length of the mean topic vector of general news.
_MEAN_OF_MIXED_NEWS = 0.8
# A word with this many uses in WordNet's sample ("year", "time") tells nothing of a topic.
_EVERYDAY_USES = 150
# The sum of all topics is tallied in whole numbers, so that the order of adding cannot matter.
_TOPIC_SUM, _EVENTS, _SCALE = "topics", "events", 10_000


def _sort(kind: Kind, is_named: bool) -> np.ndarray:
    """A name may be of any kind, so it counts in part for all names."""
    found = np.zeros(len(NAME_KINDS) + 1, np.float32)
    kind = Kind.PERSON if kind is Kind.COUNT else kind
    found[NAME_KINDS.index(kind if kind in NAME_KINDS else Kind.THING)] = 1
    found[-1] = _NAME_WEIGHT * is_named
    return found


def _is_telling(word: str) -> bool:
    entry = lexicon().nouns.get(word)
    verb = lexicon().verbs.get(word)
    return entry is not None and entry.uses + (verb.uses if verb else 0) < _EVERYDAY_USES


def cosine(first: np.ndarray, second: np.ndarray) -> float:
    return float(first @ second / (np.sqrt((first @ first) * (second @ second)) or 1))


@dataclass(slots=True)
class Profile:
    size: int
    topic: np.ndarray
    filled: dict[Slot, int]
    sorts: dict[Slot, np.ndarray]

    def __add__(self, other: "Profile") -> "Profile":
        sorts = self.sorts | {slot: self.sorts.get(slot, 0) + v for slot, v in other.sorts.items()}
        filled = Counter(self.filled) + Counter(other.filled)
        return Profile(self.size + other.size, self.topic + other.topic, filled, sorts)

    def _topic_strength(self) -> float:
        """The mean similarity of two of its tuples' topics."""
        if self.size < 2:
            return _USUAL_STRENGTH
        measured = float(self.topic @ self.topic - self.size) / (self.size * (self.size - 1))
        return max((measured * self.size + _USUAL_STRENGTH * 3) / (self.size + 3), 0.05)

    def topic_similarity(self, other: "Profile") -> float:
        """A cosine that is not lowered by the noise in a small set."""
        across = float(self.topic @ other.topic) / (self.size * other.size)
        return across / sqrt(self._topic_strength() * other._topic_strength())

    @property
    def is_between_equals(self) -> bool:
        """Whether subjects and objects are the same sorts of thing."""
        subjects, objects = self.sorts.get(SUBJECT_SLOT), self.sorts.get(OBJECT_SLOT)
        return subjects is not None and objects is not None and cosine(subjects, objects) > _EQUALS

    def has_names_like(self, other: "Profile") -> bool:
        """Whether the objects of both are nearly all names, and names of the same kind."""
        own, others = self.sorts.get(OBJECT_SLOT), other.sorts.get(OBJECT_SLOT)
        if own is None or others is None:
            return False
        named = min(own[-1] / self.size, others[-1] / other.size) / _NAME_WEIGHT
        return bool(named >= USUALLY) and cosine(own, others) > _SAME_KIND

    def holds_things(self, slot: Slot) -> bool:
        sorts = self.sorts.get(slot)
        return sorts is not None and sorts[NAME_KINDS.index(Kind.THING)] >= self.filled[slot] / 3

    def share(self, slot: Slot) -> float:
        return self.filled.get(slot, 0) / self.size

    @property
    def mean_slots(self) -> float:
        return sum(self.filled.values()) / self.size


def topic_of(words: Iterable[str]) -> np.ndarray:
    return direction(filter(_is_telling, words))


def count_topics(events: Sequence[Event], tallies: Tallies, sign: int = 1) -> None:
    if events:
        total = np.rint(np.array([event.topic for event in events]) * _SCALE).sum(0, np.int64)
        census = {(_TOPIC_SUM, str(axis)): amount for axis, amount in enumerate(total.tolist())}
        tallies.add(census | {(_TOPIC_SUM, _EVENTS): len(events)}, sign)


class Profiler:
    def __init__(self, events: Sequence[Event], tallies: Tallies) -> None:
        self._topics: dict[Event, np.ndarray] = {}
        if not events:
            return
        topics = np.array([event.topic for event in events])
        # What all news has in common says nothing. In a corpus on one subject the mean is longer,
        # and taking it all away would leave only noise.
        counts = tallies[_TOPIC_SUM]
        mean = np.array([counts.get(str(axis), 0) for axis in range(topics.shape[1])], np.float32)
        mean /= _SCALE * counts[_EVENTS]
        mean *= min(1, _MEAN_OF_MIXED_NEWS / (np.linalg.norm(mean) or 1))
        self._topics = dict(zip(events, normalize(topics - mean), strict=True))

    def nearness(self, event: Event, profile: Profile) -> float:
        return cosine(self._topics[event], profile.topic)

    def of(self, tuples: Sequence[EntityTuple]) -> Profile:
        sorts: dict[Slot, np.ndarray] = {}
        fillers = Counter((slot, e.kind, e.is_named) for t in tuples for slot, e in t.slots.items())
        for (slot, kind, is_named), count in fillers.items():
            sorts[slot] = sorts.get(slot, 0) + count * _sort(kind, is_named)
        return Profile(
            size=len(tuples),
            topic=np.sum([self._topics[t.event] for t in tuples], axis=0),
            filled=Counter(slot for t in tuples for slot in t.slots),
            sorts=sorts,
        )

    def note_fit(self, tuples: Sequence[EntityTuple], profile: Profile, horizon: int) -> None:
        """Record how near each tuple's topic is to that of the others.

        The profile holds no article whose id is above `horizon`.
        """
        for t in tuples:
            own = self._topics[t.event]
            is_held = min(t.event.readings) <= horizon
            t.fit = cosine(own, profile.topic - own if is_held else profile.topic)
