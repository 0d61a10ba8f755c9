"""What else a word of a search may stand for: words of like meaning, and words spelt nearly so."""

from collections.abc import Iterator
from functools import cache, lru_cache
from string import ascii_lowercase

import numpy as np

from discovery.english.kinship import are_opposites, verb_kinship
from discovery.english.lexicon import base_verb, lexicon, singular, verb_of
from discovery.english.vectors import direction, vector_table
from discovery.english.verbs import VAGUE

_NEAR_VECTORS = 0.6
_NEAR_SENSES = 0.3
_MOST_NEIGHBOURS = 20
# Only the word's own forms and derivations are as near as 1.
_AT_BEST = 0.9


@lru_cache(1000)
def related_words(word: str) -> dict[str, float]:
    """Each with its nearness, up to 1: "takeover" gives "acquisition", and through it "acquire"."""
    noun, verb = singular(word), base_verb(word)
    verbs = {each for each in (verb, verb_of(noun)) if each and each in lexicon().verbs}
    found = dict.fromkeys(verbs | {noun} & lexicon().nouns.keys(), 1.0)
    for other, nearness in (*_by_senses(verbs), *_by_vectors(noun, verb)):
        if other not in VAGUE and not any(are_opposites(other, own) for own in verbs):
            found[other] = max(nearness, found.get(other, 0))
    return found


def _by_senses(verbs: set[str]) -> Iterator[tuple[str, float]]:
    for verb in verbs:
        for sense in lexicon().verbs[verb].senses:
            for other in _verbs_by_synset()[sense.synset]:
                if (kinship := verb_kinship(verb, other)) >= _NEAR_SENSES:
                    yield other, _AT_BEST * kinship


@cache
def _verbs_by_synset() -> dict[int, list[str]]:
    found: dict[int, list[str]] = {}
    for verb, entry in lexicon().verbs.items():
        for sense in entry.senses:
            found.setdefault(sense.synset, []).append(verb)
    return found


def _by_vectors(noun: str, verb: str) -> Iterator[tuple[str, float]]:
    rows, vectors = vector_table()
    cosines = vectors @ direction([noun], [verb]) / _lengths()
    keys = list(rows)
    for row in np.argsort(-cosines)[:_MOST_NEIGHBOURS]:
        if cosines[row] >= _NEAR_VECTORS:
            part, _, other = keys[row].partition(":")
            yield other, _AT_BEST * float(cosines[row])
            if part == "n" and (act := verb_of(other)):
                yield act, _AT_BEST * float(cosines[row])


@cache
def _lengths() -> np.ndarray:
    lengths: np.ndarray = np.linalg.norm(vector_table()[1], axis=1)
    return lengths


def slips(word: str) -> set[str]:
    """The strings that differ by one letter dropped, added, changed or swapped with the next."""
    found = set()
    for place in range(len(word) + 1):
        start, rest = word[:place], word[place:]
        found |= {start + rest[1:], start + rest[1:2] + rest[:1] + rest[2:]}
        found |= {start + letter + end for letter in ascii_lowercase for end in (rest, rest[1:])}
    return found - {word}
