"""Changed stories -> the catalogue, their rows, and those of the stories that they bear on."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property, partial
from itertools import chain

import msgspec
import numpy as np
from msgspec.structs import replace
from sqlalchemy import Connection

from broadsheet.steps.analyse import Method
from broadsheet.steps.ask_tables import AskedTables
from broadsheet.steps.events import Grouping
from broadsheet.steps.extract import table_of_extractor
from broadsheet.steps.folding import Folding, stories_in
from broadsheet.steps.stories import Archive, load_stories, members
from discovery.catalogue import Catalogue
from discovery.entities.casting import note_columns
from discovery.entities.census import count_names
from discovery.entities.linking import EventEntity
from discovery.entities.registry import former_keys, settle_entities
from discovery.identity import EventIds
from discovery.learn import strays
from discovery.learn.learn import Learner, is_due, is_young
from discovery.learn.naming import Namer
from discovery.learn.strays import NO_TABLE, Stray
from discovery.reader.weights import KnownNames
from discovery.records import Discovery, Entity
from discovery.rows.apply import Claim, apply
from discovery.rows.facts import Fact, facts_of
from discovery.rows.rows import tables_of
from discovery.settings import DiscoverySettings
from discovery.stories import Story
from discovery.tallies import Counts, Tallies
from discovery.tuples import EntityTuple
from storage import publishing
from storage.work import memory


class Outcome(msgspec.Struct, frozen=True):
    """All that one transaction then writes."""

    edition: publishing.Edition
    tallies: dict[str, Counts]
    catalogue: bytes
    traces: dict[int, memory.Trace]
    strays: list[Stray]


def load_catalogue(connection: Connection, settings: DiscoverySettings) -> Catalogue:
    stored = memory.load_catalogue(connection)
    if stored is None:
        return Catalogue(sort=settings.tuples)
    return msgspec.msgpack.decode(stored, type=Catalogue)


class Tabulation:
    """The stages of `Update` that need stored stories beside the new ones.

    It works within its caller's transactions, and changes nothing that users see.
    """

    def __init__(
        self,
        connection: Connection,
        method: Method,
        grouping: Grouping,
        revisited: Sequence[int] = (),
    ) -> None:
        self._revisited = revisited
        # The stories whose facts may differ from what they were.
        self._altered: set[int] = set()
        self._connection, self._method, self._grouping = connection, method, grouping
        self._settings = method.settings
        self._strays: list[Stray] = []

    def count(self) -> dict[str, Counts]:
        """The counts of names that change when the new stories replace their predecessors."""
        articles, _ = members(self._connection, self._replaced)
        outdated = load_stories(self._connection, articles, self._settings.min_articles)
        for stories, sign in ((outdated, -1), (self._changed, 1)):
            count_names((e for each in stories for e in each.named_entities()), self._tallies, sign)
        return self._tallies.changed

    def stories(self, counted: Mapping[str, Counts]) -> list[Story]:
        """Those whose rows are due. `counted` is what `count` gave, perhaps in another process."""
        self._tallies.resume(counted)
        stories = [*self._changed, *self._archive.take(self._revisited)]
        self._altered |= self._archive.taken
        return stories

    def learn(self, stories: list[Story]) -> tuple[Catalogue, list[EntityTuple]]:
        """Also gives the stories' tuples. It adds the stored stories that it loads to `stories`."""
        catalogue = load_catalogue(self._connection, self._settings).weighted_by(stories)
        tuples = catalogue.tuples(stories)
        # A removal or its undoing teaches nothing, and so touches only the rows that cite it.
        if self._has_news():
            catalogue = self._learn(catalogue, stories, tuples)
        return catalogue, tuples

    def apply(self, tuples: Sequence[EntityTuple], catalogue: Catalogue) -> list[Claim]:
        """What fits no table or column is kept for later nights to learn from."""
        applied = apply(tuples, catalogue)
        self._strays += applied.strays
        return applied.claims

    def folding(self, facts: list[Fact], stories: list[Story], catalogue: Catalogue) -> Folding:
        """With saved questions' facts. It adds the stored stories that it loads to `stories`."""

        def stored_facts(stored: Sequence[Story]) -> list[Fact]:
            stories.extend(stored)
            claims = self.apply(catalogue.tuples(stored), catalogue)
            return [*facts_of(claims), *self._asked.facts(stored)]

        own = [*facts, *self._asked.facts(stories)]
        return Folding(self._archive, stored_facts, own, self._altered, self._misfiled())

    def rows(
        self, facts: list[Fact], stories: Sequence[Story], remade: Set[int], found: Catalogue
    ) -> Discovery:
        """Those of the `remade` stories, with their entities."""
        asked = self._asked
        cast, everyone = note_columns(facts, found), bool(self._settings.extractors)
        # A row is weighed against the other rows of the stories that it cites.
        cited = set(remade).union(*(stories_in(fact) for fact in facts if fact.story.id in remade))
        facts = [fact for fact in facts if not cited.isdisjoint(stories_in(fact))]
        cited.update(*map(stories_in, facts))
        named = {
            story.id: [e for e in story.named_entities() if everyone or e in cast]
            for story in stories
            if story.id in cited
        }
        entities = self._settled_aside(asked.named) | settle_entities(named, self._tallies)
        discovered = (fact for fact in facts if fact.table in found.by_key)
        tables = tables_of(discovered, found, self._settings.min_confidence) + asked.tables(facts)
        tables = [replace(t, rows=tuple(r for r in t.rows if r.event_id in remade)) for t in tables]
        own = [story for story in stories if story.id in remade]
        tables += (
            table_of_extractor(self._connection, name, own, entities, self._method)
            for name in dict.fromkeys(self._settings.extractors)
        )
        used = {cell.entity_key for table in tables for row in table.rows for cell in row.cells}
        return Discovery(tuple(tables), tuple(entities[key] for key in sorted(filter(None, used))))

    def outcome(self, found: Discovery, catalogue: Catalogue, folding: Folding) -> Outcome:
        archive, changed, remade = self._archive, self._grouping.events, folding.remade
        stored = {id_: own for id_, own in archive.articles.items() if id_ in remade}
        events = EventIds(
            articles=stored | changed.articles,
            ancestors={id_: frozenset([id_]) for id_ in stored} | changed.ancestors,
            merged=changed.merged,
        )
        return Outcome(
            edition=publishing.Edition(found, events, archive.copies | self._grouping.copies),
            tallies=self._tallies.changed,
            catalogue=msgspec.msgpack.encode(catalogue),
            traces=folding.traces(events.articles),
            strays=[stray for stray in self._strays if stray.story in remade],
        )

    def _learn(
        self, known: Catalogue, stories: list[Story], tuples: list[EntityTuple]
    ) -> Catalogue:
        """Adds to `stories` and `tuples` those that it needs, and those that it affects."""
        connection, min_rows = self._connection, self._settings.min_rows
        names = (KnownNames(self._method.weights, sort) for sort in ("kinds", "roles"))
        learner = Learner(Namer(*names), min_rows)

        def take(ids: Iterable[int]) -> bool:
            stories.extend(found := self._archive.take(ids))
            tuples.extend(known.tuples(found))
            return bool(found)

        applied = apply(tuples if self._is_building_on else [], known)
        holding = defaultdict(set)
        for claim in applied.claims:
            holding[claim.table].add(claim.source.story.id)
        due, affected = set(), set[int]()
        for key in (key for key in holding if is_young(known.by_key[key])):
            stored = memory.events_with(connection, "tables", [key]) - self._replaced
            if is_due(known.by_key[key], len(stored | holding[key])):
                due.add(key)
                affected |= stored
        take(affected)
        firm = chain(*memory.load_strays(connection, {NO_TABLE, *holding}, only_firm=True))
        left = sorted((s for s in firm if s.story not in self._replaced), key=lambda s: s.vector)
        take(list(strays.recurring(applied.strays, left, known, min_rows)))
        catalogue = learner.learn(tuples, known, due)
        while True:
            revised = {key for key, was in known.by_key.items() if catalogue.by_key[key] != was}
            if not np.array_equal(catalogue.centres, known.centres):
                revised.add(NO_TABLE)
            for batch in memory.load_strays(connection, revised):
                affected.update(strays.affected(batch, known, catalogue))
            if not take(affected):
                self._altered |= affected
                return catalogue
            catalogue = learner.learn(tuples, known, due)

    def _settled_aside(self, named: Mapping[int, Sequence[EventEntity]]) -> dict[str, Entity]:
        """Names from passages that a question had read. The archive's counts stay without them."""
        tallies = Tallies(partial(memory.load_tallies, self._connection))
        tallies.resume({key: dict(own) for key, own in self._tallies.changed.items() if named})
        count_names((entity for own in named.values() for entity in own), tallies)
        return settle_entities(named, tallies)

    def _misfiled(self) -> set[int]:
        """The events whose rows have an entity that tonight's news shows to be another."""
        if not self._is_building_on:
            return set()
        names = [entity for story in self._changed for entity in story.named_entities()]
        return publishing.events_naming(self._connection, former_keys(names, self._tallies))

    def _has_news(self) -> bool:
        """Whether an article or a story is new since the catalogue was started."""
        events = self._grouping.events
        articles = [id_ for own in events.articles.values() for id_ in own]
        if any(map(self._replaced.isdisjoint, events.ancestors.values())):
            return True
        return len(publishing.events_of(self._connection, articles)) < len(articles)

    @cached_property
    def _is_building_on(self) -> bool:
        return memory.load_catalogue(self._connection) is not None

    @cached_property
    def _tallies(self) -> Tallies:
        return Tallies(
            partial(memory.load_tallies, self._connection) if self._is_building_on else None
        )

    @cached_property
    def _archive(self) -> Archive:
        own = {*self._replaced, *self._grouping.events.articles}
        return Archive(self._connection, own, self._settings.min_articles)

    @cached_property
    def _asked(self) -> AskedTables:
        return AskedTables(self._connection, self._method)

    @cached_property
    def _changed(self) -> list[Story]:
        articles = self._grouping.events.articles
        return load_stories(self._connection, articles, self._settings.min_articles)

    @cached_property
    def _replaced(self) -> set[int]:
        ancestors = self._grouping.events.ancestors
        return set(memory.load_ties(self._connection, set().union(*ancestors.values())))
