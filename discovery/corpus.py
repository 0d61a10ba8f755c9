"""The events that a run has loaded, seen in the light of the whole archive's counts."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from discovery.entities.linking import link_entities
from discovery.entities.registry import count_names, settle_entities
from discovery.features.reading import Reading
from discovery.features.usage import Usage, count_usage
from discovery.mappings.features import topic_words
from discovery.mappings.linked import linked_tuples
from discovery.mappings.profiles import count_topics, topic_of
from discovery.mappings.thesis import weighted_tuples
from discovery.mappings.tuples import EntityTuple, Event
from discovery.memory.records import Trace
from discovery.memory.senses import Totals, anchor_key
from discovery.records import Entity
from discovery.settings import DiscoverySettings
from discovery.tables.catalogue import count_words
from discovery.tallies import Tallies

# For each event's id, the reading of each of its articles by id.
Readings = Mapping[int, Mapping[int, Reading]]

_ANCHORS = "anchors"


def make_events(readings: Readings, settings: DiscoverySettings) -> list[Event]:
    def event(id_: int, found: Mapping[int, Reading]) -> Event:
        own = dict(sorted(found.items(), key=lambda pair: pair[1].rank))
        words = topic_words(own.values())
        return Event(id_, own, link_entities(own), words, topic_of(words))

    return [event(id_, own) for id_, own in readings.items() if len(own) >= settings.min_articles]


def count_features(events: Sequence[Event], tallies: Tallies, sign: int = 1) -> None:
    """Count new events in or, with a negative sign, count outdated ones out."""
    count_usage((reading for e in events for reading in e.readings.values()), tallies, sign)
    count_names((entity for e in events for entity in e.named_entities()), tallies, sign)
    count_topics(events, tallies, sign)
    count_words(events, tallies, sign)


class Corpus:
    def __init__(self, settings: DiscoverySettings, tallies: Tallies) -> None:
        self.settings = settings
        self.tallies = tallies
        self.entities: dict[str, Entity] = {}
        self.anchors: dict[int, list[int]] = {}
        self._tuples: dict[Event, list[EntityTuple]] = {}

    def add(self, events: Sequence[Event], outdated: Iterable[Trace] = ()) -> None:
        """Take in events whose features are counted. `outdated` is what they last contributed."""
        named = {event.id: event.named_entities() for event in events}
        self.entities |= settle_entities(named, self.tallies)
        usage = Usage((r for event in events for r in event.readings.values()), self.tallies)
        is_linked = self.settings.tuples == "linked"
        for event in events:
            tuples = list(linked_tuples(event, usage) if is_linked else weighted_tuples(event))
            self._tuples[event] = tuples
            self.anchors[event.id] = sorted({anchor_key(found.anchor) for found in tuples})
        change = Counter(key for event in events for key in self.anchors[event.id])
        change.subtract(key for trace in outdated for key in trace.anchors)
        self.tallies.add({(_ANCHORS, str(key)): n for key, n in change.items() if n})

    @property
    def events(self) -> list[Event]:
        return sorted(self._tuples, key=lambda event: event.rank)

    @property
    def tuples(self) -> list[EntityTuple]:
        return self.tuples_of(self.events)

    def tuples_of(self, events: Iterable[Event]) -> list[EntityTuple]:
        return [found for event in events for found in self._tuples[event]]

    @property
    def loaded(self) -> Totals:
        return Counter(key for keys in self.anchors.values() for key in keys)

    @property
    def totals(self) -> Totals:
        return {int(key): events for key, events in self.tallies[_ANCHORS].items()}
