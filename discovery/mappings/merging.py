"""Merge clusters that are one relation in other words (3.7)."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from math import log

from discovery.english.kinship import verbs_behind
from discovery.english.lexicon import lexicon, noun
from discovery.english.verbs import NEGATING
from discovery.features.reading import OBJECT, SUBJECT, Predicate
from discovery.mappings.clustering import Cluster
from discovery.mappings.overlap import Overlap, overlaps
from discovery.mappings.paraphrase import kinship, meaning, opposed
from discovery.mappings.profiles import cosine
from discovery.mappings.tuples import EntityTuple, Family, Slot

SlotMap = dict[Slot, Slot]

_SUBJECT, _OBJECT = Slot(SUBJECT, Family.ENTITY), Slot(OBJECT, Family.ENTITY)
_OBJECT_PREPOSITIONS = ("of", "against", "over", "on", "to")
_SMALLEST_HEAD = 3
_HEADS_A_SENSE = 25
_SOME_KINSHIP = 0.25
USUALLY = 0.6


@dataclass(slots=True)
class Wording:
    """The tuples of one predicate in a relation, and the relation's slot for each of theirs."""

    predicate: Predicate
    tuples: list[EntityTuple]
    slots: SlotMap


@dataclass(slots=True, eq=False)
class Relation:
    head: Cluster
    wordings: list[Wording]


def _voted(overlap: Overlap) -> SlotMap:
    aligned: SlotMap = {}
    for (own, other), _ in overlap.alignment.most_common():
        counted = Family.COUNT in (own.family, other.family) and (own.is_core or other.is_core)
        if own not in aligned and other not in aligned.values() and (own.family is other.family or counted):
            aligned[own] = other
    return aligned


def align(cluster: Cluster, head: Cluster, overlap: Overlap) -> SlotMap:
    """Line up slots by shared rows, and the rest by name: "lost to" swaps those of "beat"."""
    own = cluster.profile
    votes = _voted(overlap) if overlap.rows or overlap.single_rows > 2 else {}
    aligned = {s: t for s, t in votes.items() if s == t or t.is_core}
    if cluster.predicate.verb == head.predicate.verb and not head.predicate.complement:
        # "Launch a service" is one more case of "launch [thing]".
        aligned.pop(next((s for s, t in aligned.items() if t == _OBJECT), _OBJECT), None)
        aligned[Slot(OBJECT, Family.MATTER)] = _OBJECT
    if _OBJECT not in aligned.values() and own.share(_OBJECT) < 0.2 and head.profile.share(_OBJECT) >= USUALLY:
        options = [s for r in _OBJECT_PREPOSITIONS if (s := Slot(r, Family.ENTITY)) in own.filled and s not in aligned]
        if options:
            aligned[max(options, key=own.share)] = _OBJECT
    taken = set(aligned.values())
    for slot in sorted(own.filled, key=lambda s: "." in s.relation):
        owner, dot, attribute = slot.relation.partition(".")
        if dot and owner in (SUBJECT, OBJECT):
            if target := aligned.get(Slot(owner, Family.ENTITY)):
                aligned[slot] = Slot(f"{target.relation}.{attribute}", slot.family)
        elif slot not in aligned and slot not in taken and slot != Slot(OBJECT, Family.MATTER):
            aligned[slot] = slot
    return aligned


def _likeness(cluster: Cluster, head: Cluster, slots: SlotMap) -> float:
    """How alike the fillers of the least alike core column are."""
    found = [
        cosine(cluster.profile.sorts[own], head.profile.sorts[other])
        for own, other in slots.items()
        if other.is_core and other in head.profile.sorts and cluster.profile.share(own) >= 0.3
    ]
    return min(found, default=0.6)


def paraphrase_score(cluster: Cluster, head: Cluster, overlap: Overlap, slots: SlotMap) -> float:
    """Log odds, roughly, that two clusters are one kind of event. Above 0 they merge."""
    related = kinship(cluster.predicate, head.predicate)
    near = float(meaning(cluster.predicate) @ meaning(head.predicate))
    shared = overlap.rows + 0.05 * overlap.single_rows
    if cluster.predicate == head.predicate or cluster.predicate.verb in NEGATING:
        return -1.0
    if related < _SOME_KINSHIP and overlap.rows < (1 if near >= 0.6 or related >= 0.1 else 2) + (slots.get(_SUBJECT, _SUBJECT) != _SUBJECT):
        return -1.0
    # The object of "beat" is not the object of "win", if shared rows put it elsewhere.
    if any(own.is_core and not other.is_core and head.profile.share(own) > 0.2 for own, other in _voted(overlap).items()) and overlap.rows > 2:
        return -1.0
    if opposed(cluster.predicate, head.predicate) and slots.get(_SUBJECT) in (_SUBJECT,) :
        return -1.0
    rate = (shared + 0.1) / (len(cluster.tuples) + 15) + 0.003
    side_by_side = overlap.together / (overlap.together + overlap.rows + overlap.single_rows + 2)
    return (
        1.2 * log(rate / 0.035)
        + 3.0 * related
        + 1.5 * (near - 0.5)
        + 3.0 * (min(cluster.profile.topic_similarity(head.profile), 1.0) - 0.7)
        + 2.0 * (_likeness(cluster, head, slots) - 0.8)
        - 4.0 * side_by_side
    )


def _senses(predicate: Predicate) -> Iterator[Hashable]:
    """Keys under which predicates that the lexicon relates will meet."""
    entry = noun(predicate.complement) if predicate.complement else None
    for synset in entry.senses if entry else ():
        yield bool(predicate.verb), synset
    for verb in {predicate.verb, *(verbs_behind(predicate.complement) if entry else ())}:
        for sense in lexicon().verbs[verb].senses if verb in lexicon().verbs else ():
            yield from (sense.synset, *sense.broader)


Scorer = Callable[[Cluster, Cluster, Overlap, SlotMap], float]
LOG = []

def merge_clusters(clusters: Sequence[Cluster]) -> list[Relation]:
    """Each cluster may join one larger one. Tuples that lack its usual participants stay behind."""
    shared = overlaps(clusters)
    heads: dict[Hashable, list[Cluster]] = defaultdict(list)
    placed: dict[Cluster, tuple[Relation, SlotMap]] = {}
    relations = []
    for cluster in sorted(clusters, key=_precedence):
        keys = list(dict.fromkeys(_senses(cluster.predicate)))
        candidates = dict.fromkeys([*shared[cluster], *(h for key in keys for h in heads[key])])
        best, chosen = 0.0, None
        for head in candidates:
            if head in placed:
                overlap = shared[cluster].get(head) or Overlap()
                if not (overlap.rows or overlap.single_rows or kinship(cluster.predicate, head.predicate)):
                    continue
                slots = align(cluster, head, overlap)
                score = paraphrase_score(cluster, head, overlap, slots)
                # A step away from the table's own wording needs more evidence, or meanings drift.
                score -= 1.0 * (placed[head][0].head is not head)
                if score > best:
                    best, chosen = score, (head, slots)
        rest = cluster.tuples
        own_slots = {slot: slot for slot in cluster.profile.filled}
        home = Relation(cluster, []), own_slots
        if chosen:
            relation, onward = placed[chosen[0]]
            slots = {s: onward.get(t, t) for s, t in chosen[1].items() if t in onward or t not in chosen[0].profile.filled}
            needed = {s for s in (_SUBJECT, _OBJECT) if relation.head.profile.share(s) >= USUALLY}
            if not cluster.predicate.verb and kinship(cluster.predicate, relation.head.predicate) == 1:
                needed = set()
            needed = needed - {_SUBJECT} or needed
            fitting = [t for t in rest if needed <= {slots.get(slot) for slot in t.slots}]
            relation.wordings.append(Wording(cluster.predicate, fitting, slots))
            LOG.append((cluster, chosen[0], best, len(fitting), slots))
            moved = set(fitting)
            rest = [t for t in rest if t not in moved]
            if 2 * len(fitting) >= len(cluster.tuples):
                home, rest = (relation, slots), []
        if rest:
            home[0].wordings.append(Wording(cluster.predicate, rest, own_slots))
            relations.append(home[0])
        if len(cluster.tuples) >= _SMALLEST_HEAD:
            placed[cluster] = home
            for key in keys:
                if len(heads[key]) < _HEADS_A_SENSE:
                    heads[key].append(cluster)
    return relations


def _precedence(cluster: Cluster) -> float:
    """Verbs lead, and among them those that name both their participants."""
    profile = cluster.profile
    cores = profile.filled[_SUBJECT] + profile.filled[_OBJECT]
    return -(cores + 0.3 * profile.size) * (1 if cluster.predicate.verb else 0.5)
