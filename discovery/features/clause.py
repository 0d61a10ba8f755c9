"""A predicate with the mentions that fill its relations, before coreference is applied."""

from dataclasses import dataclass

from discovery.english.lexicon import lexicon
from discovery.english.words import word_set
from discovery.entities.mentions import Mention
from discovery.features.reading import Predicate
from discovery.parsing.tree import Token

Filler = tuple[str, Mention]

_PARTICLES = word_set("away back down off out up aside through apart")


@dataclass(slots=True)
class Clause:
    token: Token
    predicate: Predicate
    fillers: list[Filler]
    cues: int = 0


def verb_lemma(verb: Token) -> str:
    """With its particle: "lay_off"."""
    if particle := verb.child("prt"):
        return f"{verb.lemma}_{particle.lower}"
    # The parser takes the particles of "passed away" and "stepped down" for adverbs.
    phrasal = f"{verb.lemma}_{verb.neighbour(1)}"
    is_phrasal = verb.neighbour(1) in _PARTICLES and phrasal in lexicon().verbs
    return (
        phrasal if is_phrasal and verb.sentence.tokens[verb.i + 1].dep == "advmod" else verb.lemma
    )


def is_present(verb: Token) -> bool:
    """In the simple or progressive present, active or passive."""
    first = verb.child("aux", "auxpass") or verb
    return verb.is_verb and first.tag in ("VBZ", "VBP") and (first is verb or first.lemma == "be")


def renamed(fillers: list[Filler], old: str, new: str) -> list[Filler]:
    return [(new if relation == old else relation, mention) for relation, mention in fillers]
