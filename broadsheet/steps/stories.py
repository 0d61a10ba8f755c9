"""The stories that a run has in hand: those that it changes, and stored ones that bear on them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property

import msgspec
from sqlalchemy import Connection

from discovery.reading.records import Reading
from discovery.rows.fold import MOST_COMPARED
from discovery.stories import Story
from storage import publishing
from storage.work import analyses, memory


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


def load_stories(
    connection: Connection, articles: Mapping[int, Sequence[int]], min_articles: int
) -> list[Story]:
    decode = msgspec.msgpack.Decoder(Reading).decode
    wanted = {event: own for event, own in articles.items() if len(own) >= min_articles}
    ids = (id_ for own in wanted.values() for id_ in own)
    read = {id_: decode(data) for id_, data in analyses.load_readings(connection, ids)}
    return [Story.of(event, {id_: read[id_] for id_ in own}) for event, own in wanted.items()]


class Archive:
    """Hands out each stored story once, but never a `replaced` one, whose successor the run has.

    `articles` has the originals of the stories that it gave, and `copies` their copies.
    """

    def __init__(self, connection: Connection, replaced: Set[int], min_articles: int) -> None:
        self._connection, self._min_articles = connection, min_articles
        self.taken = set(replaced)
        self.articles: dict[int, list[int]] = {}
        self.copies: dict[int, int] = {}
        self._ties: dict[int, list[int]] = {}

    def take(self, wanted: Iterable[int]) -> list[Story]:
        if not (new := set(wanted) - self.taken):
            return []
        self.taken |= new
        articles, copies = members(self._connection, new)
        self.articles |= articles
        self.copies |= copies
        return load_stories(self._connection, articles, self._min_articles)

    @cached_property
    def has_stories(self) -> bool:
        return memory.has_traces(self._connection)

    def filed_under(self, keys: Iterable[int]) -> set[int]:
        """Those with a fact under one of these keys, as far as folding would compare them."""
        return memory.events_with(self._connection, "facts", keys, latest=2 * MOST_COMPARED)

    def ties(self, ids: Set[int]) -> dict[int, list[int]]:
        """A row ties its first story to each of its others."""
        if missing := ids - self._ties.keys():
            self._ties |= memory.load_ties(self._connection, missing)
        return {id_: self._ties.setdefault(id_, []) for id_ in ids}

    def sharing_rows(self, ids: Set[int]) -> set[int]:
        """All that share a row with one of these, which is two ties away at most."""
        near = set[int]().union(*self.ties(ids).values())
        return near.union(*self.ties(near).values())
