"""Changed events -> their rows, and those of the stored events that bear on them."""

from collections.abc import Iterable, Mapping
from functools import cached_property, partial

import msgspec
from sqlalchemy import Connection

from broadsheet.steps.analyse import Method
from broadsheet.steps.events import Grouping
from broadsheet.steps.extract import with_extracted_tables
from broadsheet.steps.recall import Recall, load_events, load_traces, members
from discovery import pipeline
from discovery.corpus import Corpus, count_features
from discovery.fill.model import Rejected
from discovery.identity import EventIds
from discovery.mappings.tuples import Event
from discovery.memory.records import Trace, pack, unpack_layout, unpack_sense
from discovery.memory.senses import Senses
from discovery.tables.assembly import Layout
from discovery.tallies import Counts, Tallies
from storage import corrections, publishing
from storage.browsing import verdicts
from storage.work import memory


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

    def count(self) -> dict[str, Counts]:
        """The tallies that change when the new events replace those that they come from."""
        articles, _ = members(self._connection, self._replaced)
        outdated = load_events(self._connection, articles, self._settings)
        count_features(outdated, self._tallies, sign=-1)
        count_features(self._changed, self._tallies)
        return self._tallies.changed

    def tabulate(self, counted: Mapping[str, Counts]) -> Outcome:
        connection, changed = self._connection, self._grouping.events
        self._tallies.resume(counted)
        corpus = Corpus(self._settings, self._tallies)
        corpus.add(self._changed, self._replaced.values())
        known = {id_: unpack_sense(s) for id_, s in memory.load_senses(connection).items()}
        senses = Senses(known, self._layouts)
        recall = Recall(connection, corpus, self._replaced)
        recall.bearing_on_the_news(senses)
        found = pipeline.find(
            corpus, senses, memory.next_sense_id(connection), self._rejected(), recall.reporting
        )
        articles, copies = recall.articles, recall.copies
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
        return load_events(self._connection, self._grouping.events.articles, self._settings)

    @cached_property
    def _replaced(self) -> dict[int, Trace]:
        ancestors = self._grouping.events.ancestors
        return load_traces(self._connection, set().union(*ancestors.values()))

    def _rejected(self) -> Rejected:
        faults = corrections.faults(self._connection)
        corrected = {
            (span.article_id, span.sentence) for span in (*faults.rejected, *faults.replaced)
        }
        return corrected | verdicts.judged_wrong(self._connection)

    def _layouts(self, senses: Iterable[int]) -> dict[int, Layout]:
        packed = memory.load_layouts(self._connection, senses)
        return {id_: unpack_layout(layout) for id_, layout in packed.items()}
