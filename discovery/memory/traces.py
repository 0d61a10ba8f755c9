"""The keys by which a later run finds the events that bear on its news."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from discovery.mappings.merging import Relation
from discovery.memory.records import Trace, key_of
from discovery.tables.drafts import Draft


def fact_keys(relation: Relation, signatures: Iterable[object]) -> Iterator[int]:
    return (key_of((relation.head.predicate, found)) for found in signatures)


def traces_of(anchors: Mapping[int, list[int]], drafts: Iterable[Draft]) -> dict[int, Trace]:
    """`anchors` has the keys of each event's anchors."""
    keys: dict[int, set[int]] = defaultdict(set)
    ties: dict[int, set[int]] = defaultdict(set)
    for draft in drafts:
        for fact, signatures in draft.signatures.items():
            keys[fact.event.id].update(fact_keys(draft.relation, signatures))
            for other in fact.follow_ups:
                ties[fact.event.id].add(other.id)
                ties[other.id].add(fact.event.id)
    return {
        id_: Trace(own, sorted(keys.get(id_, ())), sorted(ties.get(id_, ())))
        for id_, own in anchors.items()
    }
