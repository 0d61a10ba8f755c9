"""What the words of two predicates alone say of how near they are."""

from collections.abc import Hashable, Iterator
from functools import lru_cache

import numpy as np

from discovery.english.kinship import are_opposites, are_synonyms, verb_kinship, verbs_behind
from discovery.english.lexicon import WORDS_CACHED, lexicon, noun
from discovery.english.vectors import direction
from discovery.english.verbs import VAGUE
from discovery.features.reading import Predicate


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
def meaning(predicate: Predicate) -> np.ndarray:
    verb = predicate.verb.partition("_")[0]
    if not predicate.complement:
        return direction(verbs=[verb])
    found = direction([predicate.complement], [] if verb in VAGUE else [verb])
    return found if found.any() else direction(verbs=sorted(verbs_behind(predicate.complement)))


def opposed(first: Predicate, second: Predicate) -> bool:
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
