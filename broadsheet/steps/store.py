"""Articles -> stored articles, each either new or a version of an earlier one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto

from sqlalchemy import Connection

from crawler.files import text_as_read
from crawler.versions import (
    Candidate,
    Key,
    Version,
    completed,
    earlier_version,
    has_day_and_month_swapped,
    supersedes,
)
from discovery.records import Article
from storage.intake import versions
from storage.intake.articles import add_article, add_articles, erase_articles, load_articles

_BATCH = 500


class Arrival(Enum):
    NEW = auto()
    SUPERSEDING = auto()
    REPEATED = auto()
    REMOVED = auto()


def store_articles(connection: Connection, articles: Sequence[Article]) -> Counter[Arrival]:
    """Within the caller's transaction, so that a removed article is never seen again."""
    match_released(connection)
    arrivals: Counter[Arrival] = Counter()
    if len(articles) == 1:
        added = int(add_article(connection, articles[0], text_as_read))
    else:
        added = add_articles(connection, articles, text_as_read)
    ids = versions.unkeyed(connection, added)
    for start in range(0, len(ids), _BATCH):
        arrivals += _match(connection, ids[start : start + _BATCH], first=ids[0])
    arrivals[Arrival.REPEATED] += len(articles) - added
    return arrivals


def match_released(connection: Connection) -> None:
    """Find the versions among articles that an earlier release stored side by side."""
    while ids := versions.unkeyed(connection, _BATCH):
        _match(connection, ids, first=0)


def _match(connection: Connection, ids: Sequence[int], first: int) -> Counter[Arrival]:
    """`first` is the first of the articles that came with these, or 0 if that is unknown."""
    known = {id_: Version(id_, a, id_) for id_, a in load_articles(connection, ids).items()}
    keys = [(key, id_) for id_ in ids for key in known[id_].keys.values()]
    sharing: dict[int, dict[int, set[Key]]] = defaultdict(lambda: defaultdict(set))
    for new, key, old in versions.add_keys(connection, keys, ids[-1]):
        sharing[new][old].update(kind for kind, own in known[new].keys.items() if own == key)
    if not sharing:
        return Counter({Arrival.NEW: len(ids)})
    known |= _load(connection, {*sharing, *(old for own in sharing.values() for old in own)})
    known |= _load(connection, {version.current for version in known.values()} - known.keys())

    lineage = _Lineage(known)
    arrivals: Counter[Arrival] = Counter()
    for id_ in ids:
        candidates = [
            Candidate(lineage.up_to_date(old), shared)
            for old, shared in sharing[id_].items()
            # Whoever removed one of two versions that stood side by side chose to keep the other.
            if first or not (known[old].removed or known[id_].removed)
        ]
        arrivals[lineage.place(known[id_], earlier_version(known[id_], candidates, first))] += 1
    lineage.save(connection)
    return arrivals


def _load(connection: Connection, ids: Iterable[int]) -> dict[int, Version]:
    states = versions.states(connection, ids)
    loaded = load_articles(connection, list(states))
    return {id_: Version(id_, article, *states[id_]) for id_, article in loaded.items()}


class _Lineage:
    """The changes that one batch makes, which may hold several versions of an article."""

    def __init__(self, known: Mapping[int, Version]) -> None:
        self._known = known
        self._successors: dict[int, int] = {}
        self._amended: dict[int, Article] = {}
        self._misdated: list[int] = []

    def up_to_date(self, id_: int) -> Version:
        version = self._known[id_]
        while version.current in self._successors:
            version.current = self._successors[version.current]
        return version

    def place(self, new: Version, matched: Version | None) -> Arrival:
        if not matched:
            return Arrival.REMOVED if new.removed else Arrival.NEW
        current = self._known[matched.current]
        new.removed, new.purged = current.removed, current.purged
        if not supersedes(new, matched, current):
            self._successors[new.id] = current.id
            return Arrival.REMOVED if new.removed else Arrival.REPEATED
        self._successors[current.id] = new.id
        # So that --day-first and --month-first can each undo the other.
        if has_day_and_month_swapped(new.article, current.article):
            self._misdated.append(current.id)
        if (whole := completed(new, current)) != new.article:
            self._amended[new.id] = new.article = whole
        return Arrival.REMOVED if new.removed else Arrival.SUPERSEDING

    def save(self, connection: Connection) -> None:
        versions.supersede(connection, {i: self.up_to_date(i).current for i in self._successors})
        versions.amend(connection, self._amended)
        versions.let_return(connection, self._misdated)
        erase_articles(connection, [id_ for id_ in self._successors if self._known[id_].purged])
