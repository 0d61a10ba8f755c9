"""Waiting articles -> published tables, stage by stage."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import ceil
from typing import TypeVar

import msgspec
from sqlalchemy import Connection

from broadsheet.pool import Pool
from broadsheet.progress import stage
from broadsheet.steps.analyse import Method, analyse
from broadsheet.steps.events import Grouping, find_events
from broadsheet.steps.tables import Outcome, Tabulation
from discovery.rows.facts import facts_of
from discovery.settings import ARTICLES_AT_ONCE
from discovery.situating import situate
from discovery.tallies import Counts
from storage import bulk, publishing, runs
from storage.intake.articles import load_articles
from storage.work import memory

Result = TypeVar("Result")


class Update:
    """Brings the earliest waiting articles into the tables. The connection must have its turn.

    Each stage runs the earlier ones that it needs. With `in_tasks` it stores its result as a
    draft, which another process takes up unless articles or another run have come in between.
    Users see nothing before `publish`, which is one transaction. The `revisited` stories get
    their rows anew, though no article has changed them.
    """

    def __init__(
        self,
        connection: Connection,
        pool: Pool,
        method: Method,
        in_tasks: bool = False,
        revisited: Sequence[int] = (),
    ) -> None:
        self._connection = connection
        self._pool = pool
        self._method = method
        self._in_tasks = in_tasks
        self._revisited = revisited
        self._analyse = partial(analyse, connection, pool, method)
        with connection.begin():
            # A part that builds on others needs as much room again for stored stories.
            most = ceil(ARTICLES_AT_ONCE / (2 if memory.has_traces(connection) else 1))
            self.articles = memory.earliest_waiting(connection, most)
            self._basis = bulk.digest([memory.state(connection), list(self.articles)])

    def _articles_to_cells(self) -> Outcome:
        grouping = self.group()  # articles -> copies and stories
        self._read(grouping)  # an article -> its lead, parse, reports and stored reading
        run = Tabulation(self._connection, self._method, grouping, self._revisited)
        counted = self._counted(run)  # how the archive writes and describes each name
        with stage("Discovering tables"), self._working():
            stories = run.stories(counted)  # readings, with their entities joined
            catalogue, tuples = run.learn(stories)  # the tables; and a tuple for each report
            claims = run.apply(tuples, catalogue)  # a tuple in a table, its fillers in columns
            facts = facts_of(claims)  # one story's claims of one happening
            folding = run.folding(facts, stories, catalogue)
            facts = folding.fold()  # all stories' claims of one happening
            found = run.rows(facts, stories, folding.remade, catalogue)  # cells and confidence
            found = situate(found, partial(load_articles, self._connection))  # places, currencies
            outcome = run.outcome(found, catalogue, folding)
            del run, stories, tuples, claims, facts, folding  # before collections resume
        return outcome

    def group(self) -> Grouping:
        def make() -> Grouping:
            meanwhile = None if self._in_tasks else self._analyse
            settings = self._method.settings.events
            return find_events(self._connection, self._pool, settings, self.articles, meanwhile)

        return self._drafted("events", Grouping, make)

    def count(self) -> None:
        """For a scheduler, in which counting is a task of its own."""
        self._read(grouping := self.group())
        self._counted(Tabulation(self._connection, self._method, grouping))

    def tabulate(self) -> Outcome:
        return self._drafted("tables", Outcome, self._articles_to_cells)

    def publish(self, run_id: int) -> list[str]:
        """Return the names of the new tables."""
        connection, outcome = self._connection, self.tabulate()
        with stage("Publishing"), self._working():
            arrivals = len(self.articles) - len(publishing.events_of(connection, self.articles))
            runs.count_articles(connection, run_id, arrivals)
            memory.save_tallies(connection, outcome.tallies)
            memory.save_catalogue(connection, outcome.catalogue)
            events = outcome.edition.events
            memory.replace_traces(connection, events.merged, outcome.traces, outcome.strays)
            memory.stop_waiting(connection, self.articles)
            return publishing.publish(connection, outcome.edition, run_id)

    def _read(self, grouping: Grouping) -> None:
        self._analyse(id_ for own in grouping.events.articles.values() for id_ in own)
        self._pool.rest()

    def _counted(self, run: Tabulation) -> dict[str, Counts]:
        def make() -> dict[str, Counts]:
            with stage("Counting features"), self._working():
                return run.count()

        return self._drafted("features", dict[str, Counts], make)

    def _drafted(self, name: str, kind: type[Result], make: Callable[[], Result]) -> Result:
        with self._connection.begin():
            draft = memory.load_draft(self._connection, name, self._basis)
        if draft is not None:
            return msgspec.msgpack.decode(draft, type=kind)
        result = make()
        if self._in_tasks:
            packed = msgspec.msgpack.encode(result)
            with self._connection.begin():
                memory.save_draft(self._connection, name, self._basis, packed)
        return result

    @contextmanager
    def _working(self) -> Iterator[None]:
        """Millions of records stay alive here, and each collection would walk them all in vain."""
        gc.disable()
        try:
            with self._connection.begin():
                yield
        finally:
            gc.enable()
