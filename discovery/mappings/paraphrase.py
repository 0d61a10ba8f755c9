"""Whether two clusters are one kind of event in other words."""

from math import log

from discovery.english.verbs import NEGATING
from discovery.mappings.alignment import voted
from discovery.mappings.clustering import Cluster
from discovery.mappings.overlap import Overlap
from discovery.mappings.tuples import OBJECT_SLOT, SUBJECT_SLOT, Family, Slot, SlotMap
from discovery.mappings.wordings import kinship, meaning, opposed

NEVER = float("-inf")
_SOME_KINSHIP = 0.25
_OTHER_SENSE = 0.42
_MANY_ROWS = 4
_STANDS_ALONE = 20
_TO = Slot("to", Family.ENTITY)
_LAST_RESORT = 0.1


def _slot_overlap(cluster: Cluster, head: Cluster, slots: SlotMap) -> float:
    """From 0 to 1: how far the two fill the same slots equally often."""
    own, other = cluster.profile, head.profile
    shared = sum(min(own.share(slot), other.share(target)) for slot, target in slots.items())
    return shared / max(own.mean_slots, other.mean_slots)


def _is_ruled_out(cluster: Cluster, head: Cluster, overlap: Overlap, slots: SlotMap) -> bool:
    own, other = cluster.predicate, head.predicate
    # Two clusters of one predicate are two senses; "cancel a visit" is no visit.
    if cluster.anchor == head.anchor or (own.verb in NEGATING and own.complement):
        return True
    # "Cut jobs" is common enough to say more in a table of its own than under "cut [thing]".
    narrows = own.complement and not other.complement and own.verb == other.verb
    if narrows and len(cluster.tuples) >= _STANDS_ALONE:
        return True
    if opposed(own, other) and slots.get(SUBJECT_SLOT) == SUBJECT_SLOT:
        return True
    # The opponent in "a win over Hull" is not the thing won.
    partner = cluster.anchor.partner
    is_object = partner is not None and slots.get(partner) == OBJECT_SLOT
    if is_object and head.profile.holds_things(OBJECT_SLOT):
        return True
    # Between equals "to" may point either way: a defeat to Hull is no defeat of Hull.
    if (
        partner == _TO
        and is_object
        and overlap.rows < _MANY_ROWS
        and head.profile.is_between_equals
    ):
        return True
    # Shared rows may show that the object of "beat" is not the object of "win".
    return overlap.rows > 2 and any(
        slot.is_core and not target.is_core and head.profile.share(slot) > 0.2
        for slot, target in voted(overlap).items()
    )


def paraphrase_score(cluster: Cluster, head: Cluster, overlap: Overlap, slots: SlotMap) -> float:
    """Above 0, the two are taken for one relation.

    No witness is enough alone: the lexicon joins the wrong senses, vectors put opposites close,
    and neighbours such as "arrest" and "charge" share rows.
    """
    related = kinship(cluster.predicate, head.predicate)
    near = float(meaning(cluster.predicate) @ meaning(head.predicate))
    swapped = slots.get(SUBJECT_SLOT, SUBJECT_SLOT) != SUBJECT_SLOT
    rows_needed = (1 if near >= 0.6 or related >= 0.1 else 2) + swapped
    if related < _SOME_KINSHIP and overlap.rows < rows_needed:
        return NEVER
    topic = cluster.profile.topic_similarity(head.profile)
    if topic < _OTHER_SENSE or _is_ruled_out(cluster, head, overlap, slots):
        return NEVER
    rate = (overlap.rows + 0.15 * overlap.single_rows) / (len(cluster.tuples) + 15)
    side_by_side = overlap.together / (overlap.together + overlap.rows + overlap.single_rows + 2)
    # A logistic regression on 520 model-labelled pairs of clusters; 0 is a probability of 0.6.
    score = (
        1.0 * log(1 + 100 * rate)
        + 4.1 * related
        + 3.0 * near
        + 1.3 * min(topic, 1.5)
        + 3.4 * _slot_overlap(cluster, head, slots)
        - 2.5 * side_by_side
        - 7.0
    )
    if related == 1:
        # The word is the same, so the only question is which of its senses.
        score += 3 * (min(topic, 1.0) - 1)
    elif overlap.rows + 0.3 * overlap.single_rows < 1:
        # A common wording of the same thing would have shared some rows: "select" is not "elect".
        score -= 0.7 * max(0, log(len(cluster.tuples) / 5))
    elif overlap.rows >= _MANY_ROWS:
        score += 0.5
    # "A win over Hull" goes with "win" only if no shared row shows that it means "beat Hull".
    partner = cluster.anchor.partner
    unproven = partner is not None and not voted(overlap).get(partner, partner).is_core
    return min(score, _LAST_RESORT) if unproven else score
