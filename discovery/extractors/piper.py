"""PIPER (chapter 3): find the event sentences, then apply ranked patterns within them."""

from collections.abc import Sequence
from math import log2

import numpy as np
from msgspec import Struct

from discovery.extractors import affinity, recognisers
from discovery.extractors.examples import Example
from discovery.extractors.features import of_all, sentence_features, sentence_rows
from discovery.extractors.linear import Linear
from discovery.extractors.scorer import Clue, Scorer, feature_clues
from discovery.extractors.task import Task
from discovery.extractors.text import Phrase, Text

# The thesis's bounds on P(relevant article | pattern), for a set that is half relevant (3.5).
_LOWER, _UPPER = 0.55, 0.95
# The lexical affinity for which an expert would keep a pattern.
_APPROVED = 0.5
_MOST_PATTERNS = 400


class Rule(Struct, frozen=True, array_like=True):
    """A primary pattern applies in every sentence."""

    score: float
    is_primary: bool


def _in_event(sentences: Linear | None, texts: Sequence[Text]) -> list[tuple[Phrase, bool]]:
    phrases = [phrase for text in texts for phrase in text.phrases]
    if sentences is None:
        return [(phrase, True) for phrase in phrases]
    events = sentences.margins(of_all(sentence_features, texts))[:, 0] > 0
    return list(zip(phrases, events[sentence_rows(texts)].tolist(), strict=True))


class Piper(Scorer, frozen=True):
    """For each role: its patterns, best first, and the classes that a filler may have."""

    sentences: Linear | None
    rules: list[dict[str, Rule]]
    classes: list[list[str]]

    def scores(self, texts: Sequence[Text]) -> np.ndarray:
        phrases = _in_event(self.sentences, texts)
        scores = np.zeros((len(phrases), len(self.rules)))
        for column, (rules, classes) in enumerate(zip(self.rules, self.classes, strict=True)):
            for row, (phrase, in_event) in enumerate(phrases):
                matched = filter(None, map(rules.get, phrase.patterns))
                allowed = [rule.score for rule in matched if in_event or rule.is_primary]
                if allowed and affinity.is_of_class(phrase, classes):
                    scores[row, column] = max(allowed)
        return scores

    def clues(self, roles: Sequence[str], count: int) -> list[Clue]:
        return [
            Clue(role, f"{'primary' if rule.is_primary else 'secondary'} pattern", text, rule.score)
            for role, rules in zip(roles, self.rules, strict=True)
            for text, rule in list(rules.items())[:count]
        ] + feature_clues(self.sentences, [None], count)


class ByClass(Scorer, frozen=True):
    """The baseline that takes every phrase of a role's class in an event sentence (6.4.3)."""

    sentences: Linear
    classes: list[list[str]]

    def scores(self, texts: Sequence[Text]) -> np.ndarray:
        rows = [
            [in_event and affinity.is_of_class(phrase, classes) for classes in self.classes]
            for phrase, in_event in _in_event(self.sentences, texts)
        ]
        return np.array(rows, float).reshape(-1, len(self.classes))

    def clues(self, roles: Sequence[str], count: int) -> list[Clue]:
        pairs = zip(roles, self.classes, strict=True)
        named = [Clue(role, "class", name, 1) for role, names in pairs for name in names[:count]]
        return named + feature_clues(self.sentences, [None], count)


def _balanced_relevance(examples: Sequence[Example]) -> dict[str, tuple[float, int]]:
    """P(relevant | pattern) as if half the text were relevant, so that the bounds fit any set."""
    sizes = [
        sum(len(e.text.phrases) for e in examples if e.relevant is kind) for kind in (True, False)
    ]
    shares = recognisers.relevance(examples)
    if not all(sizes):
        return {pattern: ((_LOWER + _UPPER) / 2, uses) for pattern, (_, uses) in shares.items()}
    odds = sizes[0] / sizes[1]
    return {p: (share / (share + odds * (1 - share)), n) for p, (share, n) in shares.items()}


def _rules(examples: Sequence[Example], affinities: affinity.Affinities) -> list[dict[str, Rule]]:
    relevance, least = _balanced_relevance(examples), recognisers.least_count(examples)
    found = []
    for scores in affinities.values():
        kept = [p for p in scores if relevance[p][0] > _LOWER and relevance[p][1] >= least]
        kept = sorted(kept, key=lambda pattern: (-scores[pattern], pattern))[:_MOST_PATTERNS]
        found.append(
            {p: Rule(scores[p] / scores[kept[0]], relevance[p][0] >= _UPPER) for p in kept}
        )
    return found


def piper_anskey(examples: Sequence[Example], task: Task) -> Piper:
    return Piper(
        recognisers.from_answers(examples, task, recognisers.SENTENCE_SVM),
        _rules(examples, affinity.lexical_affinity(examples, task)),
        affinity.classes_of_answers(examples, task),
    )


def _weakly_supervised(examples: Sequence[Example], task: Task, sentences: Linear) -> Piper:
    rules = _rules(examples, affinity.semantic_affinity(examples, task))
    return Piper(sentences, rules, [list(task.classes[r]) for r in task.roles])


def piper_self(examples: Sequence[Example], task: Task) -> Piper:
    return _weakly_supervised(examples, task, recognisers.self_trained(examples, task))


def piper_mil(examples: Sequence[Example], task: Task) -> Piper:
    return _weakly_supervised(examples, task, recognisers.multiple_instance(examples))


def autoslog(examples: Sequence[Example], task: Task) -> Piper:
    """The AutoSlog-TS baseline (6.4.1). The answers stand in for the expert who sorts patterns."""
    relevance = _balanced_relevance(examples)
    ranked = {
        role: {
            pattern: relevance[pattern][0] * log2(relevance[pattern][1])
            for pattern, score in scores.items()
            if score >= _APPROVED
        }
        for role, scores in affinity.lexical_affinity(examples, task).items()
    }
    return Piper(None, _rules(examples, ranked), affinity.classes_of_answers(examples, task))


def by_class(examples: Sequence[Example], task: Task) -> ByClass:
    classes = [list(task.classes[role]) for role in task.roles]
    return ByClass(recognisers.self_trained(examples, task), classes)
