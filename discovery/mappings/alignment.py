"""Which slot of one cluster stands for which slot of another."""

from discovery.features.reading import OBJECT, SUBJECT
from discovery.mappings.clustering import Cluster
from discovery.mappings.overlap import Overlap
from discovery.mappings.tuples import (
    COMPLEMENT,
    OBJECT_SLOT,
    PARTNER_RELATIONS,
    USUALLY,
    Family,
    Slot,
    SlotMap,
)

_OBJECT_PREPOSITIONS = ("of", "on", *PARTNER_RELATIONS)
_SELDOM = 0.2
_TELLING_SINGLE_ROWS = 3


def voted(overlap: Overlap) -> SlotMap:
    """The pairing of slots that the shared rows support best."""
    aligned: SlotMap = {}
    for (own, other), _ in overlap.alignment.most_common():
        counted = Family.COUNT in (own.family, other.family) and (own.is_core or other.is_core)
        free = own not in aligned and other not in aligned.values()
        if free and (own.family is other.family or counted):
            aligned[own] = other
    return aligned


def _stand_in_object(cluster: Cluster, head: Cluster, aligned: SlotMap) -> Slot | None:
    own = cluster.profile
    if cluster.predicate.verb and cluster.predicate.verb == head.predicate.verb:
        # "Launch a service" is one more case of "launch [thing]"; "lose to" is not "lose".
        takes_things = cluster.predicate.complement and head.profile.holds_things(OBJECT_SLOT)
        return COMPLEMENT if takes_things and not head.predicate.complement else None
    if OBJECT_SLOT in aligned.values() or own.share(OBJECT_SLOT) >= _SELDOM:
        return None
    options = (Slot(relation, Family.ENTITY) for relation in _OBJECT_PREPOSITIONS)
    present = [slot for slot in options if own.share(slot) >= _SELDOM / 2 and slot not in aligned]
    needs_object = head.profile.share(OBJECT_SLOT) >= USUALLY
    return max(present, key=own.share) if present and needs_object else None


def align(cluster: Cluster, head: Cluster, overlap: Overlap) -> SlotMap:
    """Line slots up by shared rows, so that "lost to" swaps those of "beat", else by name."""
    telling = overlap.rows or overlap.single_rows >= _TELLING_SINGLE_ROWS
    votes = voted(overlap) if telling else {}
    aligned = {own: other for own, other in votes.items() if own == other or other.is_core}
    if cluster.predicate == head.predicate:
        aligned = {
            own: other for own, other in aligned.items() if not own.is_core and other == OBJECT_SLOT
        }
    if stand_in := _stand_in_object(cluster, head, aligned):
        aligned = {own: other for own, other in aligned.items() if other != OBJECT_SLOT}
        aligned[stand_in] = OBJECT_SLOT
    taken = {*aligned.values(), COMPLEMENT}
    for slot in sorted(cluster.profile.filled, key=lambda slot: bool(slot.attribute)):
        if slot.attribute and slot.owner in (SUBJECT, OBJECT):
            # An age or an affiliation goes wherever its owner goes.
            if target := aligned.get(Slot(slot.owner, Family.ENTITY)):
                aligned[slot] = Slot(f"{target.relation}.{slot.attribute}", slot.family)
        elif slot not in aligned and slot not in taken:
            aligned[slot] = slot
    return aligned
