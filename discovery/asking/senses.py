"""The kinds of report that a question's words stand for."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from discovery.asking.question import Question, base_forms, words_of
from discovery.english.related import related_words
from discovery.english.words import FUNCTION_WORDS
from discovery.learn.clustering import grow
from discovery.reader.weights import KnownNames
from discovery.tuples import FIRM, EntityTuple
from discovery.vectors import Vector, packed

# From this cosine on, a report is of a sense's kind.
OF_A_KIND = 0.8

_LEAST_SHARE, _MAIN_SHARE = 0.1, 0.5
_CLOSE_WORDS = 3
_RELATED = 0.55


class Sense(Struct, frozen=True):
    """`share` of the reports in the question's own words are of this kind.

    `implies` tells for each term whether the kind says it already. An animal attack is an
    attack, however it is worded, but only the text can say that a shark made it.
    """

    centre: bytes
    share: float
    implies: tuple[bool, ...]


def is_literal(question: Question, report: EntityTuple) -> bool:
    statement = report.statement
    if not any(question.held_by(statement.trigger)):
        return False
    spread = question.spread_in(report.reading.sentences[statement.sentence])
    return spread is not None and spread <= _CLOSE_WORDS


def senses_of(question: Question, reports: Sequence[EntityTuple], kinds: KnownNames) -> list[Sense]:
    """The labels' kinds that have just these words, and the kinds of the reports that use them."""
    named = [at for at, name in enumerate(kinds.names) if _is_called(question, name)]
    everything = (True,) * len(question.terms)
    senses = [Sense(packed(kinds.vectors[at]), 1, everything) for at in named]
    literal = [r for r in reports if r.statement.probability >= FIRM and is_literal(question, r)]
    stories = len({each.story for each in literal})
    for centre, own in _by_kind(literal, kinds.vectors[named]):
        if (share := len({each.story for each in own}) / (stories + 1)) >= _LEAST_SHARE:
            name = kinds.name_of(centre) or ""
            implies = question.held_by(name)
            if share >= _MAIN_SHARE and not named and _is_synonym(question.words.split()[-1], name):
                share, implies[-1] = 1, True
            senses.append(Sense(packed(centre), round(share, 2), tuple(implies)))
    return senses


def _is_called(question: Question, name: str) -> bool:
    own = [word for word in words_of(name) if word not in FUNCTION_WORDS]
    return len(own) == len(question.terms) and all(question.held_by(name))


def _is_synonym(word: str, name: str) -> bool:
    related = related_words(word)
    return any(related.get(form, 0) >= _RELATED for form in base_forms(name))


def _by_kind(
    reports: Sequence[EntityTuple], known: Vector
) -> list[tuple[Vector, list[EntityTuple]]]:
    """Those of a `known` kind are left out."""
    others = [each for each in reports if not (known @ each.context >= OF_A_KIND).any()]
    if not others:
        return []
    vectors = np.array([each.context for each in others])
    return [(centre, [others[at] for at in own]) for centre, own in grow(vectors, OF_A_KIND)]
