"""How near two verbs are in meaning, by the lexicon."""

from functools import lru_cache

from discovery.english.lexicon import WORDS_CACHED, lexicon

_NEGATIVE_PREFIXES = ("un", "dis", "de", "re")
_OPPOSITE_PARTICLES = [{"up", "down"}, {"in", "out"}, {"on", "off"}]


@lru_cache(WORDS_CACHED)
def verb_kinship(first: str, second: str) -> float:
    """From 0 to 1: how much of their use two verbs share, as synonyms or as a kind of the other."""
    if first == second:
        return 1.0
    verbs = lexicon().verbs
    if first not in verbs or second not in verbs:
        return 0.0
    return min(
        1.0,
        sum(
            (one.share * other.share) ** 0.5 * (1.0 if one.synset == other.synset else 0.7)
            for one in verbs[first].senses
            for other in verbs[second].senses
            if one.synset in (other.synset, *other.broader) or other.synset in one.broader
        ),
    )


def are_opposites(first: str, second: str) -> bool:
    verbs = lexicon().verbs
    for one, other in ((first, second), (second, first)):
        if one in verbs and other in verbs[one].opposites:
            return True
        if any(one == prefix + other for prefix in _NEGATIVE_PREFIXES):
            return True
    return {first.partition("_")[2], second.partition("_")[2]} in _OPPOSITE_PARTICLES
