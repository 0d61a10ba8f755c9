"""The thesis's own tuples and merging rule, as the baseline for the default ones."""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import combinations, product
from math import hypot, sqrt

from discovery.entities.linking import EventEntity
from discovery.features.reading import OBJECT, THEME, Argument, Frame, Predicate
from discovery.mappings.clustering import Cluster
from discovery.mappings.overlap import Overlap
from discovery.mappings.tuples import Anchor, EntityTuple, Event, Family, Slot, SlotMap, Statement

Path = tuple[Predicate, str]
Occurrences = dict[Path, dict[int, tuple[Frame, Argument]]]

_ENTITIES_AN_EVENT = 5
_SIGNIFICANT_SHARE = 0.1
_MERGE_THRESHOLD = 0.7
# Tuples are indexed by pairs of paths, so their number grows with the square of this.
_PATHS_INDEXED = 6


def _local_features(event: Event) -> dict[EventEntity, Occurrences]:
    """Each entity's paths, with the first place in each article where it has them."""
    found: dict[EventEntity, Occurrences] = {}
    for article_id, reading in event.readings.items():
        for frame in reading.frames:
            for argument in frame.arguments:
                if "." not in argument.relation:
                    entity = event.entities[article_id][argument.participant]
                    path = frame.predicate, argument.relation.replace(THEME, OBJECT)
                    places = found.setdefault(entity, {}).setdefault(path, {})
                    places.setdefault(article_id, (frame, argument))
    return found


def _significant(paths: Occurrences) -> Counter[Path]:
    counts = Counter({path: len(places) for path, places in paths.items()})
    floor = _SIGNIFICANT_SHARE * max(counts.values())
    return Counter({path: count for path, count in counts.items() if count > floor})


def weighted_tuples(event: Event) -> Iterator[EntityTuple]:
    """Every pair of the five weightiest entities, whether or not a predicate links them."""
    local = _local_features(event)
    top = sorted(local, key=lambda entity: -entity.weight)[:_ENTITIES_AN_EVENT]
    bags = {entity: _significant(local[entity]) for entity in top}
    columns = {e: [(path, e) for path, _ in bags[e].most_common(_PATHS_INDEXED)] for e in top}
    for pair in (p for a, b in combinations(top, 2) for p in product(columns[a], columns[b])):
        (path, entity), (other_path, other) = sorted(pair, key=lambda column: column[0])
        if path == other_path:
            continue
        predicate, relation = other_path
        first = Slot(path[1], Family.ENTITY)
        second = Slot(
            relation if predicate == path[0] else f"{predicate} {relation}", Family.ENTITY
        )
        others = local[other][other_path]
        statements = [
            Statement(
                article_id,
                event.readings[article_id],
                event.entities[article_id],
                frame,
                {first: (entity, argument), second: (other, others[article_id][1])},
            )
            for article_id, (frame, argument) in local[entity][path].items()
            if article_id in others
        ]
        if statements:
            features = bags[entity], bags[other]
            slots = {first: entity, second: other}
            yield EntityTuple(
                event, Anchor(path[0], pair=(first, second)), slots, statements, features
            )


def _column_features(cluster: Cluster, slot: Slot) -> Counter[Hashable]:
    total: Counter[Hashable] = Counter()
    for found in cluster.tuples:
        for own, bag in zip(found.slots, found.features, strict=False):
            if own == slot:
                total.update(bag)
    return total


def _cosine(first: Counter[Hashable], second: Counter[Hashable]) -> float:
    lengths = sum(n * n for n in first.values()) * sum(n * n for n in second.values())
    return sum(n * second[feature] for feature, n in first.items()) / (sqrt(lengths) or 1)


def overlap_score(cluster: Cluster, head: Cluster, overlap: Overlap, slots: SlotMap) -> float:
    """The margin of √(RowScore² + FeatScore²) over the thesis's threshold."""
    rows = (overlap.rows + overlap.together) / min(len(cluster.tuples), len(head.tuples))
    if not rows:
        return -_MERGE_THRESHOLD
    columns = (
        _cosine(_column_features(cluster, own), _column_features(head, other))
        for own, other in slots.items()
    )
    return hypot(rows, min(columns, default=0)) - _MERGE_THRESHOLD
