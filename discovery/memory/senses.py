"""The senses that earlier runs learnt: which to learn again, and which to go by as they are."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from discovery.english.lexicon import WORDS_CACHED
from discovery.mappings.clustering import Cluster
from discovery.mappings.merging import UNTRIED, Relation
from discovery.mappings.profiles import Profiler
from discovery.mappings.tuples import Anchor, EntityTuple
from discovery.memory.records import Sense, key_of
from discovery.tables.assembly import Layout

Fetch = Callable[[set[int]], Mapping[int, Layout]]
# Tells how many usual events those of these anchors are worth, and takes them if within a limit.
Take = Callable[[set[int], float], float]
# The number of events that have each anchor, by its key.
Totals = Mapping[int, int]

# Few leftovers ever make a table, so their promise must count for much.
_STEEPNESS = 3
# A table that exists gains less from a review than a leftover that is about to become one.
_OF_A_TABLE = 0.6
_WORTH_A_REVIEW = 0.005
# Finding out that events are too large takes about this share of the time of reviewing them.
_COST_OF_ASKING = 0.05


@lru_cache(WORDS_CACHED)
def anchor_key(anchor: Anchor) -> int:
    return key_of(anchor)


class Senses:
    """Layouts are large, so `fetch` is asked only for those that the news bears on."""

    def __init__(self, by_id: Mapping[int, Sense], fetch: Fetch = lambda _: {}) -> None:
        self.by_id = by_id
        self._fetch = fetch
        self._layouts: dict[int, Layout] = {}
        self._joined: dict[int, list[int]] = defaultdict(list)
        for id_, sense in by_id.items():
            if sense.placement.joins is not None:
                self._joined[sense.placement.joins].append(id_)

    def layouts(self, relations: Iterable[Relation]) -> dict[Relation, Layout]:
        """Of those that are known tables and have tuples."""
        wanted = {
            relation.head.id: relation
            for relation in relations
            if (sense := self.by_id.get(relation.head.id)) and sense.table
            if any(wording.tuples for wording in relation.wordings)
        }
        self._layouts.update(self._fetch(wanted.keys() - self._layouts.keys()))
        return {relation: self._layouts[id_] for id_, relation in wanted.items()}

    def anchors(self, id_: int) -> set[int]:
        """A sense's own, and those of all that rest on it."""
        below = map(self.anchors, self._joined.get(id_, ()))
        return {anchor_key(self.by_id[id_].anchor)}.union(*below)

    def review(
        self, totals: Totals, loaded: Totals, fewest: int, budget: float, take: Take
    ) -> None:
        """Take the events of some anchors, about `budget` in all, to learn their senses again.

        First come the leftovers that have grown most and came nearest to making a table.
        """
        known = {anchor_key(sense.anchor) for sense in self.by_id.values()}
        learnt = [({key}, 0, UNTRIED) for key in totals.keys() - known if totals[key] >= fewest]
        learnt += [
            (self.anchors(id_), sense.events, _OF_A_TABLE if sense.table else sense.promise)
            for id_, sense in self.by_id.items()
        ]
        urgencies = [
            (promise**_STEEPNESS * (1 - events / total), sorted(anchors))
            for anchors, events, promise in learnt
            if (total := sum(totals.get(key, 0) for key in anchors)) >= fewest
        ]
        chosen: set[int] = set()
        for urgency, keys in sorted(urgencies, reverse=True):
            cost = sum(totals.get(key, 0) - loaded.get(key, 0) for key in keys if key not in chosen)
            if urgency < _WORTH_A_REVIEW or not 0 < cost <= budget:
                continue
            if (worth := take(set(keys) - chosen, budget)) <= budget:
                chosen.update(keys)
                budget -= max(cost, worth)
            else:
                budget -= _COST_OF_ASKING * cost

    def complete(self, totals: Totals, loaded: Totals) -> set[int]:
        """The ids of the senses whose events are all loaded, so that they can be learnt again."""
        return {
            id_
            for id_ in self.by_id
            if all(loaded.get(key, 0) >= totals.get(key, 0) for key in self.anchors(id_))
        }

    def sort(
        self, tuples: Iterable[EntityTuple], profiler: Profiler, given_up: set[int]
    ) -> tuple[list[Cluster], list[EntityTuple]]:
        """Put each tuple in the nearest sense of its anchor. Also return those that fit none."""
        clusters: dict[Anchor, list[Cluster]] = defaultdict(list)
        for id_, sense in self.by_id.items():
            clusters[sense.anchor].append(
                Cluster(sense.anchor, [], sense.profile, id_, sense.placement)
            )
        rest: list[EntityTuple] = []
        for found in tuples:
            options = clusters.get(found.anchor, [])
            if len(options) > 1:
                options = [max(options, key=lambda c: profiler.nearness(found.event, c.profile))]
            (options[0].tuples if options and options[0].id not in given_up else rest).append(found)
        kept = [c for own in clusters.values() for c in own if c.id not in given_up]
        for cluster in kept:
            profiler.note_fit(cluster.tuples, cluster.profile, self.by_id[cluster.id].horizon)
        return kept, rest
