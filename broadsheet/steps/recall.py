"""Which stored events a run loads beside those that it changes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import inf

import msgspec
from sqlalchemy import Connection

from discovery import pipeline
from discovery.analysis import Reading
from discovery.corpus import Corpus, make_events
from discovery.mappings.tuples import Event
from discovery.memory.records import Trace
from discovery.memory.senses import Senses
from discovery.settings import DiscoverySettings
from storage import publishing
from storage.work import analyses, memory

# How many stored events a run may load to learn senses again: for each changed one, and in all.
_REVIEWED_AN_EVENT, _FEWEST_REVIEWED, _MOST_REVIEWED = 2, 1000, 12_000
# Large events, and those tied to many others, count as one for this many articles.
_ARTICLES_AN_EVENT = 2.5


class Recall:
    """Adds stored events to a corpus, but never the `replaced` ones, whose successors it has.

    `articles` has the originals of each event that was added, and `copies` their copies.
    """

    def __init__(
        self, connection: Connection, corpus: Corpus, replaced: Mapping[int, Trace]
    ) -> None:
        self._connection = connection
        self._corpus = corpus
        self._replaced = replaced
        self.articles: dict[int, list[int]] = {}
        self.copies: dict[int, int] = {}

    def bearing_on_the_news(self, senses: Senses) -> None:
        """The events that may report the same facts, or belong to a sense that is due a review."""
        connection, corpus, taken = self._connection, self._corpus, set(self._replaced)

        def take(events: set[int], limit: float) -> float:
            added = self._with_ties(events, taken)
            worth = sum(map(len, members(connection, added)[0].values())) / _ARTICLES_AN_EVENT
            if worth <= limit:
                taken.update(added)
            return worth

        def take_anchors(anchors: set[int], limit: float) -> float:
            return take(memory.events_with(connection, "anchors", anchors), limit)

        reporting = memory.events_with(connection, "facts", pipeline.sought_facts(corpus, senses))
        needed = take(reporting | _ties(self._replaced), inf)
        budget = _review_budget(len(corpus.anchors), needed)
        senses.review(corpus.totals, corpus.loaded, corpus.settings.min_rows, budget, take_anchors)
        self._add(taken)

    def reporting(self, facts: set[int]) -> list[Event]:
        """Return those with one of these facts that the corpus lacked."""
        return self._add(memory.events_with(self._connection, "facts", facts))

    def _add(self, wanted: set[int]) -> list[Event]:
        traces = self._with_ties(wanted, self.articles.keys() | self._replaced.keys())
        articles, copies = members(self._connection, traces)
        self.articles |= articles
        self.copies |= copies
        events = load_events(self._connection, articles, self._corpus.settings)
        self._corpus.add(events, traces.values())
        return events

    def _with_ties(self, wanted: set[int], loaded: set[int]) -> dict[int, Trace]:
        """Events that share a row are always loaded together, or the row would come apart."""
        traces: dict[int, Trace] = {}
        while wanted := {id_ for id_ in wanted if id_ not in loaded and id_ not in traces}:
            traces |= (latest := load_traces(self._connection, wanted))
            wanted = _ties(latest)
        return traces


def load_traces(connection: Connection, events: Iterable[int]) -> dict[int, Trace]:
    return {id_: Trace(*row) for id_, row in memory.load_traces(connection, events).items()}


def members(
    connection: Connection, events: Iterable[int]
) -> tuple[dict[int, list[int]], dict[int, int]]:
    """The originals of published events, and the original of each of their copies."""
    articles, copies = defaultdict(list), {}
    for id_, (event, original) in sorted(publishing.members_of(connection, events).items()):
        if original:
            copies[id_] = original
        else:
            articles[event].append(id_)
    return dict(articles), copies


def load_events(
    connection: Connection, articles: Mapping[int, Sequence[int]], settings: DiscoverySettings
) -> list[Event]:
    decode = msgspec.msgpack.Decoder(Reading).decode
    ids = (id_ for own in articles.values() for id_ in own)
    read = {id_: decode(data) for id_, data in analyses.load_readings(connection, ids)}
    readings = {event: {id_: read[id_] for id_ in own} for event, own in articles.items()}
    return make_events(readings, settings)


def _review_budget(changed: int, needed: float) -> float:
    """Reviews give way once the news itself needs more stored events than it changes."""
    left = _REVIEWED_AN_EVENT * changed - max(0, needed - changed)
    return min(max(left, _FEWEST_REVIEWED), _MOST_REVIEWED)


def _ties(traces: Mapping[int, Trace]) -> set[int]:
    return {id_ for trace in traces.values() for id_ in trace.ties}
