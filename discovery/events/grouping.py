"""Comparable articles (3.3): link each article to an open set, then merge the sets."""

from collections import defaultdict, deque
from collections.abc import Mapping, Set
from math import isinf
from statistics import fmean

import numpy as np

from discovery.events.arrays import Array
from discovery.events.merging import merge_sets
from discovery.events.pairs import Pairs, compare
from discovery.events.pooling import pool_sets
from discovery.events.settings import EventSettings
from discovery.events.sketches import Sketch, day_of
from discovery.events.vectors import vectorize

_NEWEST = 10


def group_events(
    sketches: Mapping[int, Sketch], settings: EventSettings, stored: Set[int] = frozenset()
) -> list[list[int]]:
    """The events that have an article beyond `stored`, all in order of publication."""
    if not sketches:
        return []
    # Ids come last, so that the order in which articles arrived hardly matters.
    ids = sorted(sketches, key=lambda i: (day_of(s := sketches[i]), s.headline, s.text, i))
    days = np.array([day_of(sketches[i]) for i in ids])
    vectors = vectorize([sketches[i] for i in ids], settings.plain_cosine)
    pairs = compare(vectors, days, settings, np.array([i not in stored for i in ids]))
    sets = _link(pairs, days.tolist(), settings)
    if settings.merge_similarity is not None:
        sets = merge_sets(sets, pairs, settings.merge_similarity)
        sets = pool_sets(sets, pairs, vectors, days, settings.merge_similarity)
    events = defaultdict(list)
    for article_id, label in zip(ids, sets.tolist(), strict=True):
        events[label].append(article_id)
    return [event for event in events.values() if not all(i in stored for i in event)]


def _link(pairs: Pairs, days: list[float], settings: EventSettings) -> Array:
    """Label each article with the first of its set. A set closes once its newest are too old."""
    close = np.flatnonzero(pairs.similarity >= settings.link_similarity)
    close = close[np.lexsort((-pairs.similarity[close], pairs.later[close]))]
    sets = list(range(len(days)))
    newest: dict[int, deque[float]] = {}
    for earlier, later in np.column_stack((pairs.earlier, pairs.later))[close].tolist():
        if sets[later] != later:
            continue
        label = sets[earlier]
        times = newest.setdefault(label, deque([days[label]], _NEWEST))
        if isinf(days[later]) or days[later] - fmean(times) <= settings.open_days:
            sets[later] = label
            times.append(days[later])
    return np.array(sets)
