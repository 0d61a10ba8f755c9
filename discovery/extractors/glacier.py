"""GLACIER (chapter 4): P(event sentence) times P(plausible filler | event sentence)."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
from scipy.special import expit

from discovery.extractors.examples import Example
from discovery.extractors.features import of_all, phrase_features, sentence_features, sentence_rows
from discovery.extractors.linear import Learner, Linear, logistic, naive_bayes
from discovery.extractors.recognisers import SENTENCE_SVM, from_answers, least_count
from discovery.extractors.scorer import Clue, Scorer, feature_clues
from discovery.extractors.task import Task
from discovery.extractors.text import Text


class Glacier(Scorer, frozen=True):
    """`margin_range` scales an SVM's margins to 0-1 (4.2.2); without it, margins are log odds."""

    sentences: Linear | None
    fillers: Linear
    margin_range: tuple[float, float] | None = None

    def scores(self, texts: Sequence[Text]) -> np.ndarray:
        joint: np.ndarray = expit(self.fillers.margins(of_all(phrase_features, texts)))
        if self.sentences:
            margins = self.sentences.margins(of_all(sentence_features, texts))
            scale = self.margin_range
            events = np.interp(margins, scale, (0, 1)) if scale else expit(margins)
            joint *= events[sentence_rows(texts)]
        return joint

    def clues(self, roles: Sequence[str], count: int) -> list[Clue]:
        events = feature_clues(self.sentences, [None], count)
        return feature_clues(self.fillers, roles, count) + events


def _fillers(examples: Sequence[Example], task: Task, learner: Learner) -> Linear:
    """Learn from the phrases of event sentences alone (4.3)."""
    texts = [example.text for example in examples]
    in_event = task.event_sentences(examples)[sentence_rows(texts)]
    rows = list(compress(of_all(phrase_features, texts), in_event))
    return Linear.fit(rows, task.phrase_labels(examples)[in_event], learner, least_count(examples))


def glacier_nb(examples: Sequence[Example], task: Task) -> Glacier:
    return Glacier(from_answers(examples, task, naive_bayes), _fillers(examples, task, naive_bayes))


def glacier_svm(examples: Sequence[Example], task: Task) -> Glacier:
    sentences = from_answers(examples, task, SENTENCE_SVM)
    # The thesis scales by the test set's range, which would make an article's fillers depend on
    # what else is read with it. Its extremes would also squeeze all other sentences together.
    margins = sentences.margins(of_all(sentence_features, [example.text for example in examples]))
    low, high = np.quantile(margins, (0.3, 0.85)).tolist()
    return Glacier(sentences, _fillers(examples, task, naive_bayes), (low, max(high, low + 1e-6)))


def glacier_light(examples: Sequence[Example], task: Task) -> Glacier:
    """Both parts by logistic regression, whose product is a fair probability as it stands."""
    sentences = from_answers(examples, task, logistic(0.3))
    return Glacier(sentences, _fillers(examples, task, logistic(3)))


def unconditioned(examples: Sequence[Example], task: Task) -> Glacier:
    """The baseline that knows nothing of event sentences (6.4.2)."""
    rows = of_all(phrase_features, [example.text for example in examples])
    labels = task.phrase_labels(examples)
    return Glacier(None, Linear.fit(rows, labels, naive_bayes, least_count(examples)))
