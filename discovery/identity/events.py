"""An event is the one with which it shares most articles."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from types import MappingProxyType

from msgspec import Struct

from discovery.identity.pairing import pair_off


class EventIds(Struct, frozen=True):
    """`ancestors` are the earlier events of an event's articles. `merged` leads to successors."""

    articles: dict[int, list[int]]
    ancestors: dict[int, frozenset[int]]
    merged: dict[int, int]


def identify_events(
    groups: Iterable[Sequence[int]],
    earlier: Mapping[int, int],
    next_id: int,
    first: Mapping[int, int] = MappingProxyType({}),
) -> EventIds:
    """Number groups of article ids, given the event that each article was in before.

    `first` has an article's first event, if that is no more. A part that splits off revives it.
    """
    ordered = sorted(sorted(group) for group in groups)
    shared = [Counter(earlier[a] for a in group if a in earlier) for group in ordered]
    candidates = [
        ((articles,), position, old)
        for position, counts in enumerate(shared)
        for old, articles in counts.items()
    ]
    kept = pair_off(candidates)
    taken = set(kept.values())
    kept |= pair_off(
        ((articles,), position, old)
        for position, group in enumerate(ordered)
        if position not in kept
        for old, articles in Counter(first[a] for a in group if a in first).items()
        if old not in taken
    )
    fresh = count(next_id)
    ids = [kept[i] if i in kept else next(fresh) for i in range(len(ordered))]
    alive = set(ids)
    return EventIds(
        articles=dict(zip(ids, ordered, strict=True)),
        ancestors={id_: frozenset({id_, *counts}) for id_, counts in zip(ids, shared, strict=True)},
        merged={old: ids[position] for _, position, old in sorted(candidates) if old not in alive},
    )
