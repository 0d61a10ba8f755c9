"""Semantic classes of nouns: WordNet's broad ones, divided by word vectors (3.4.2)."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from discovery.english.lexicon import WORDS_CACHED, NounClass, noun_class
from discovery.english.vectors import direction

# A noun belongs to the class of the nearest of these examples.
_EXAMPLES = {
    NounClass.PERSON: {
        "official": "minister president senator mayor ambassador judge spokesman leader",
        "soldier": "soldier colonel officer policeman sergeant guard",
        "criminal": "criminal thief murderer attacker terrorist rebel gunman kidnapper hacker",
        "relative": "wife son daughter brother mother child",
        "worker": "worker employee driver farmer teacher lawyer doctor journalist engineer",
        "believer": "priest bishop nun missionary",
        "performer": "player athlete singer actor writer",
        "civilian": "person man member woman citizen resident passenger student customer victim",
    },
    NounClass.GROUP: {
        "government": "government ministry court council parliament agency",
        "forces": "army police battalion troop patrol",
        "movement": "movement group party front faction gang cartel squad",
        "business": "company firm bank airline retailer",
        "institution": "university school hospital church association",
    },
    NounClass.THING: {
        "building": "building house home office embassy store hotel factory headquarters facility",
        "structure": "bridge tower pipeline road railway dam station",
        "vehicle": "car truck bus aircraft helicopter ship train",
        "weapon": "weapon gun rifle bomb grenade explosive missile knife bullet dynamite",
        "device": "device computer phone machine engine camera",
        "software": "software app website malware database",
        "substance": "oil gas metal chemical drug water",
        "food": "food meat bread fruit wine",
        "animal": "animal dog bird cattle fish",
        "clothing": "shirt uniform shoe hat",
    },
    NounClass.PLACE: {
        "settlement": "city town village neighborhood",
        "region": "country region province area",
        "terrain": "mountain river forest coast",
    },
}
_NEAR_ENOUGH = 0.5
_LIKE_AN_EXAMPLE = 0.7
# An embassy is a body, a building and a place.
_EASILY_CONFUSED = (NounClass.GROUP, NounClass.THING, NounClass.PLACE)
FINE_CLASSES = tuple(name for fine in _EXAMPLES.values() for name in fine)
CLASS_NAMES = (*map(str, NounClass), *FINE_CLASSES, *(f"{broad}-name" for broad in _EXAMPLES))


@lru_cache(WORDS_CACHED)
def noun_vector(lemma: str) -> np.ndarray:
    return direction([lemma])


@cache
def _examples() -> tuple[list[tuple[str, str]], np.ndarray, np.ndarray]:
    """Each example's classes, its vector, and its broad class in the lexicon."""
    found = [
        ((str(broad), name), word)
        for broad, fine in _EXAMPLES.items()
        for name, words in fine.items()
        for word in words.split()
    ]
    vectors = np.array([noun_vector(word) for _, word in found])
    return [classes for classes, _ in found], vectors, np.array([noun_class(w) for _, w in found])


@lru_cache(WORDS_CACHED)
def semantic_classes(lemma: str) -> tuple[str, ...]:
    """The broad class of a noun, and then its fine one if it has any."""
    broad = noun_class(lemma)
    classes, vectors, broads = _examples()
    may_move = np.isin(broads, _EASILY_CONFUSED) & (broad in _EASILY_CONFUSED)
    nearness = vectors @ noun_vector(lemma) - (broads != broad) * np.where(may_move, 0.2, 1)
    nearest = int(nearness.argmax())
    if nearness[nearest] >= _NEAR_ENOUGH:
        return classes[nearest]
    return (str(broad),) if broad else ()


def resembles(lemma: str, examples: Iterable[str]) -> bool:
    """Whether a noun belongs to a class that a user defines by examples."""
    return any(
        lemma == example
        or (
            noun_class(lemma) is noun_class(example)
            and noun_vector(lemma) @ noun_vector(example) >= _LIKE_AN_EXAMPLE
        )
        for example in examples
    )
