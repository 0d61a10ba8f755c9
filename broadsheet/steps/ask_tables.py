"""The saved requests' share of a run: their facts, names and tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from sqlalchemy import Connection

from broadsheet.steps.analyse import Method
from broadsheet.steps.ask_passages import Passages, deepened
from discovery.asking.request import Names, Request
from discovery.entities.linking import EventEntity
from discovery.reader.weights import KnownNames
from discovery.records import Table
from discovery.rows.facts import Fact
from discovery.stories import Story
from discovery.tuples import reported_tuples
from storage.work import asking


def names_of(weights: Path) -> Names:
    return Names(KnownNames(weights, "kinds"), KnownNames(weights, "roles"))


def unpack(request: bytes) -> Request:
    return msgspec.msgpack.decode(request, type=Request)


class AskedTables:
    """Works within its caller's transaction. `named` has the entities that no run has counted."""

    def __init__(self, connection: Connection, method: Method) -> None:
        self._connection, self._method = connection, method
        self._requests = [unpack(each.request) for each in asking.saved(connection) if each.request]
        self.named: dict[int, list[EventEntity]] = defaultdict(list)

    def facts(self, stories: Sequence[Story]) -> Iterator[Fact]:
        if not (self._requests and stories) or self._method.settings.tuples != "linked":
            return
        ids, names = (
            [id_ for each in stories for id_ in each.readings],
            names_of(self._method.weights),
        )
        stored = {story: list(reported_tuples(story)) for story in stories}
        for request in self._requests:
            question, reports = request.question, []
            matching = asking.holding(self._connection, question.spellings, ids)
            packed = Passages(self._connection, self._method, question).read(matching)
            for story in stories:
                if (deeper := deepened(story, packed, question)) is story:
                    reports += stored[story]
                else:
                    self.named[story.id] += deeper.named_entities()
                    reports += reported_tuples(deeper)
            yield from request.facts(reports, names)

    def tables(self, folded: Sequence[Fact]) -> list[Table]:
        least = self._method.settings.min_confidence
        return [request.table(folded, least) for request in self._requests]
