"""Changed events -> their rows, and those of the stored events that bear on them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from math import inf

import msgspec
from sqlalchemy import Connection

from broadsheet.steps.analyse import Method
from broadsheet.steps.events import Grouping
from broadsheet.steps.extract import with_extracted_tables
from discovery import pipeline
from discovery.analysis import Reading
from discovery.corpus import Corpus, count_features, make_events
from discovery.fill.model import Rejected
from discovery.identity import EventIds
from discovery.mappings.tuples import Event
from discovery.memory.records import Trace, pack, unpack_layout, unpack_sense
from discovery.memory.senses import Senses
from discovery.tables.assembly import Layout
from discovery.tallies import Counts, Tallies
from storage import corrections, publishing
from storage.browsing import verdicts
from storage.work import analyses, memory

# How many stored events a run may load to learn senses again: for each changed one, and in all.
_REVIEWED_AN_EVENT, _FEWEST_REVIEWED, _MOST_REVIEWED = 2, 1000, 12_000
# Large events, and those tied to many others, count as one for this many articles.
_ARTICLES_AN_EVENT = 2.5


class Outcome(msgspec.Struct, frozen=True):
    """All that one transaction then writes."""

    edition: publishing.Edition
    tallies: dict[str, Counts]
    traces: dict[int, memory.TraceRow]
    learnt: dict[int, bytes]
    layouts: dict[int, bytes]
    given_up: set[int]


class Tabulation:
    """Works within its caller's transactions, and changes nothing that users see."""

    def __init__(self, connection: Connection, method: Method, grouping: Grouping) -> None:
        self._connection = connection
        self._settings = method.settings
        self._parse_recipe = method.parse_recipe
        self._grouping = grouping
        self._tallies = Tallies(partial(memory.load_tallies, connection))
        self._recalled: dict[int, list[int]] = {}
        self._recalled_copies: dict[int, int] = {}

    def count(self) -> dict[str, Counts]:
        """The tallies that change when the new events replace those that they come from."""
        articles, _ = self._members(self._replaced)
        count_features(self._events(articles), self._tallies, sign=-1)
        count_features(self._changed, self._tallies)
        return self._tallies.changed

    def tabulate(self, counted: Mapping[str, Counts]) -> Outcome:
        connection, changed = self._connection, self._grouping.events
        self._tallies.resume(counted)
        corpus = Corpus(self._settings, self._tallies)
        corpus.add(self._changed, self._replaced.values())
        known = {id_: unpack_sense(s) for id_, s in memory.load_senses(connection).items()}
        senses = Senses(known, self._layouts)
        self._recall(corpus, self._bearing_on(corpus, senses))
        found = pipeline.find(
            corpus,
            senses,
            memory.next_sense_id(connection),
            self._rejected(),
            recall=lambda facts: self._recall(corpus, self._reporting(facts)),
        )
        articles, copies = self._recalled, self._recalled_copies
        discovery = with_extracted_tables(connection, found.discovery, corpus, self._parse_recipe)
        events = EventIds(
            articles=articles | changed.articles,
            ancestors={id_: frozenset([id_]) for id_ in articles} | changed.ancestors,
            merged=changed.merged,
        )
        return Outcome(
            edition=publishing.Edition(discovery, events, copies | self._grouping.copies),
            tallies=self._tallies.changed,
            traces={id_: (t.anchors, t.facts, t.ties) for id_, t in found.traces.items()},
            learnt={id_: pack(sense) for id_, sense in found.learnt.items()},
            layouts={id_: pack(layout) for id_, layout in found.layouts.items()},
            given_up=found.given_up,
        )

    @cached_property
    def _changed(self) -> list[Event]:
        return self._events(self._grouping.events.articles)

    @cached_property
    def _replaced(self) -> dict[int, Trace]:
        return self._traces(set().union(*self._grouping.events.ancestors.values()))

    def _bearing_on(self, corpus: Corpus, senses: Senses) -> set[int]:
        """The events that may report the same facts, or belong to a sense that is due a review."""
        needed = self._reporting(pipeline.sought_facts(corpus, senses)) | _ties(self._replaced)
        taken = set(self._replaced)

        def take(events: set[int], limit: float) -> float:
            added = self._with_ties(events, taken)
            worth = sum(map(len, self._members(added)[0].values())) / _ARTICLES_AN_EVENT
            if worth <= limit:
                taken.update(added)
            return worth

        def take_anchors(anchors: set[int], limit: float) -> float:
            return take(memory.events_with(self._connection, "anchors", anchors), limit)

        budget = _review_budget(len(self._changed), take(needed, inf))
        senses.review(corpus.totals, corpus.loaded, self._settings.min_rows, budget, take_anchors)
        return taken

    def _reporting(self, facts: set[int]) -> set[int]:
        return memory.events_with(self._connection, "facts", facts)

    def _recall(self, corpus: Corpus, wanted: set[int]) -> list[Event]:
        """Add to the corpus those of these stored events that it lacks."""
        loaded = self._recalled.keys() | self._replaced.keys()
        traces = self._with_ties(wanted, loaded)
        articles, copies = self._members(traces)
        self._recalled |= articles
        self._recalled_copies |= copies
        events = self._events(articles)
        corpus.add(events, traces.values())
        return events

    def _with_ties(self, wanted: set[int], loaded: set[int]) -> dict[int, Trace]:
        """Events that share a row are always loaded together, or the row would come apart."""
        traces: dict[int, Trace] = {}
        while wanted := {id_ for id_ in wanted if id_ not in loaded and id_ not in traces}:
            traces |= (latest := self._traces(wanted))
            wanted = _ties(latest)
        return traces

    def _rejected(self) -> Rejected:
        faults = corrections.faults(self._connection)
        corrected = {
            (span.article_id, span.sentence) for span in (*faults.rejected, *faults.replaced)
        }
        return corrected | verdicts.judged_wrong(self._connection)

    def _layouts(self, senses: Iterable[int]) -> dict[int, Layout]:
        packed = memory.load_layouts(self._connection, senses)
        return {id_: unpack_layout(layout) for id_, layout in packed.items()}

    def _traces(self, events: Iterable[int]) -> dict[int, Trace]:
        found = memory.load_traces(self._connection, events)
        return {id_: Trace(*row) for id_, row in found.items()}

    def _members(self, events: Iterable[int]) -> tuple[dict[int, list[int]], dict[int, int]]:
        """The originals of published events, and the original of each of their copies."""
        articles, copies = defaultdict(list), {}
        for id_, (event, original) in sorted(
            publishing.members_of(self._connection, events).items()
        ):
            if original:
                copies[id_] = original
            else:
                articles[event].append(id_)
        return dict(articles), copies

    def _events(self, articles: Mapping[int, Sequence[int]]) -> list[Event]:
        decode = msgspec.msgpack.Decoder(Reading).decode
        ids = (id_ for own in articles.values() for id_ in own)
        read = {id_: decode(data) for id_, data in analyses.load_readings(self._connection, ids)}
        readings = {event: {id_: read[id_] for id_ in own} for event, own in articles.items()}
        return make_events(readings, self._settings)


def _review_budget(changed: int, needed: float) -> float:
    """Reviews give way once the news itself needs more stored events than it changes."""
    left = _REVIEWED_AN_EVENT * changed - max(0, needed - changed)
    return min(max(left, _FEWEST_REVIEWED), _MOST_REVIEWED)


def _ties(traces: Mapping[int, Trace]) -> set[int]:
    return {id_ for trace in traces.values() for id_ in trace.ties}
