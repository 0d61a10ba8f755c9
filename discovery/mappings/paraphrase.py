"""Whether two clusters are one kind of event in other words."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from math import log

import numpy as np

from discovery.english.kinship import are_opposites, are_synonyms, verb_kinship, verbs_behind
from discovery.english.lexicon import WORDS_CACHED, lexicon, noun
from discovery.english.vectors import direction
from discovery.english.verbs import NEGATING, VAGUE
from discovery.features.reading import Predicate
from discovery.mappings.alignment import voted
from discovery.mappings.clustering import Cluster
from discovery.mappings.overlap import Overlap
from discovery.mappings.tuples import OBJECT_SLOT, SUBJECT_SLOT, Family, Slot, SlotMap

NEVER = float("-inf")
_SOME_KINSHIP = 0.25
_OTHER_SENSE = 0.42
_MANY_ROWS = 4
_TO = Slot("to", Family.ENTITY)
_LAST_RESORT = 0.1


def _verbs(predicate: Predicate) -> frozenset[str]:
    return frozenset([predicate.verb]) if predicate.verb else verbs_behind(predicate.complement)


@lru_cache(WORDS_CACHED)
def kinship(first: Predicate, second: Predicate) -> float:
    """From 0 to 1, by derivation, synonymy and hypernymy."""
    if not first.verb and not second.verb:
        return float(are_synonyms(first.complement, second.complement))
    if first.verb and first.complement and second.verb and second.complement:
        return verb_kinship(first.verb, second.verb) * are_synonyms(
            first.complement, second.complement
        )
    for one, other in ((first, second), (second, first)):
        if one.verb and one.complement:
            # "Launch an attack" may be "attack", and "win a title" may be "win".
            as_noun = Predicate("", one.complement)
            return 0.5 if one.verb == other.verb else 0.1 * kinship(as_noun, other)
    return max((verb_kinship(a, b) for a in _verbs(first) for b in _verbs(second)), default=0.0)


@lru_cache(WORDS_CACHED)
def _meaning(predicate: Predicate) -> np.ndarray:
    verb = predicate.verb.partition("_")[0]
    if not predicate.complement:
        return direction(verbs=[verb])
    return direction([predicate.complement], [] if verb in VAGUE else [verb])


def _opposed(first: Predicate, second: Predicate) -> bool:
    return any(are_opposites(a, b) for a in _verbs(first) for b in _verbs(second))


def lexical_keys(predicate: Predicate, seeking: bool) -> Iterator[Hashable]:
    """Two predicates have some kinship only if one is filed under a key that the other seeks."""
    entry = noun(predicate.complement) if predicate.complement else None
    for synset in entry.senses if entry else ():
        yield predicate.verb != "", synset
    if predicate.verb and predicate.complement:
        if seeking:
            yield predicate.verb
        return
    yield predicate.verb or predicate.complement
    own, broader = ("narrower", "broader") if seeking else ("broader", "narrower")
    for verb in sorted(_verbs(predicate) & lexicon().verbs.keys()):
        for sense in lexicon().verbs[verb].senses:
            yield from (("same", sense.synset), (own, sense.synset))
            yield from ((broader, synset) for synset in sense.broader)


def _slot_overlap(cluster: Cluster, head: Cluster, slots: SlotMap) -> float:
    """From 0 to 1: how far the two fill the same slots equally often."""
    own, other = cluster.profile, head.profile
    shared = sum(min(own.share(slot), other.share(target)) for slot, target in slots.items())
    return shared / max(own.filled.total() / own.size, other.filled.total() / other.size)


def _is_ruled_out(cluster: Cluster, head: Cluster, overlap: Overlap, slots: SlotMap) -> bool:
    own, other = cluster.predicate, head.predicate
    # Two clusters of one predicate are two senses; "cancel a visit" is no visit.
    if cluster.anchor == head.anchor or (own.verb in NEGATING and own.complement):
        return True
    if _opposed(own, other) and slots.get(SUBJECT_SLOT) == SUBJECT_SLOT:
        return True
    # The opponent in "a win over Hull" is not the thing won.
    partner = cluster.anchor[-1]
    is_object = isinstance(partner, Slot) and slots.get(partner) == OBJECT_SLOT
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
    near = float(_meaning(cluster.predicate) @ _meaning(head.predicate))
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
        + 1.3 * min(topic, 1.0)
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
    partner = cluster.anchor[-1]
    unproven = isinstance(partner, Slot) and not voted(overlap).get(partner, partner).is_core
    return min(score, _LAST_RESORT) if unproven else score
