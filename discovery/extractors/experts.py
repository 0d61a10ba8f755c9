"""The first stage of `best`: models that each judge phrases, sentences or articles on their own."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_matrix
from scipy.special import expit

from discovery.extractors.batch import Batch, group_max
from discovery.extractors.context import article_features, rich_features
from discovery.extractors.examples import Example
from discovery.extractors.features import Rows, of_all, sentence_features
from discovery.extractors.linear import Learner, Linear, Vocabulary, learn, logistic, rescaled
from discovery.extractors.network import Network
from discovery.extractors.recognisers import least_count
from discovery.extractors.task import Task

# A mention of an answer is no lesson if it scores below this share of the answer's best mention.
_IN_PASSING = 0.4


class Opinions(NamedTuple):
    """Log odds with a column a role. Sentences and articles have a last one for any role."""

    phrases: list[np.ndarray]
    sentences: np.ndarray
    articles: np.ndarray


class Experts(Struct, frozen=True):
    """`phrases` has two columns a role: as learnt from all articles, then from relevant ones."""

    phrases: Linear
    networks: list[Network]
    sentences: Linear
    articles: Linear

    def opinions(self, batch: Batch) -> Opinions:
        by_words = self.phrases.margins(of_all(rich_features, batch.texts))
        by_vectors = np.mean([network.margins(batch.vectors) for network in self.networks], axis=0)
        return Opinions(
            [*np.hsplit(by_words, 2), by_vectors],
            self.sentences.margins(of_all(sentence_features, batch.texts)),
            self.articles.margins(map(article_features, batch.texts)),
        )


class _Folded:
    """Instances with their folds. The model that is kept is the mean of the folds' models."""

    def __init__(self, rows: Rows, folds: np.ndarray, least: int) -> None:
        self.vocabulary = Vocabulary.of(rows, least)
        self._matrix: csr_matrix = self.vocabulary.matrix(rows)
        self._folds = folds

    def fit(
        self, learner: Learner, labels: np.ndarray, used: np.ndarray | None = None
    ) -> tuple[list[tuple[np.ndarray, float]], np.ndarray]:
        """The weights for each column of labels, and each instance's margins when held out."""
        margins, outputs = np.zeros(labels.shape), []
        for column, own in enumerate(labels.T):
            models = []
            for fold in np.unique(self._folds):
                held = self._folds == fold
                taught = ~held if used is None else ~held & used[:, column]
                weights, bias = learn(learner, self._matrix[taught], own[taught])
                margins[held, column] = (self._matrix @ weights)[held] + bias
                models.append(np.append(weights, bias))
            mean = np.mean(models, axis=0)
            outputs.append((mean[:-1], mean[-1]))
        return outputs, margins

    def linear(self, learner: Learner, labels: np.ndarray) -> tuple[Linear, np.ndarray]:
        outputs, margins = self.fit(learner, np.column_stack([labels, labels.any(axis=1)]))
        return Linear.of(self.vocabulary, outputs), margins


def _by_column(scores: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return np.column_stack([group_max(column, groups) for column in scores.T])


def train_experts(
    examples: Sequence[Example], task: Task, batch: Batch, folds: np.ndarray
) -> tuple[Experts, Opinions]:
    """The experts, and their opinions of each article while it was held out."""
    least = least_count(examples) - 1
    labels = [example.sentence_labels(task.roles) for example in examples]
    sentences, of_sentences = _Folded(
        of_all(sentence_features, batch.texts), folds[batch.text_of_sentence], least
    ).linear(logistic(0.1), np.vstack(labels))
    articles, of_articles = _Folded(list(map(article_features, batch.texts)), folds, least).linear(
        rescaled(logistic(0.02)), np.array([own.any(axis=0) for own in labels])
    )

    # A key names an answer and not its place, so many of its mentions say nothing of the event.
    fills = task.phrase_labels(examples) | task.phrase_labels(examples, optional=True)
    clear = fills | (_by_column(fills, batch.head) == 0)
    relevant = np.array([example.relevant for example in examples])[batch.text, None]
    phrases = _Folded(of_all(rich_features, batch.texts), folds[batch.text], least)
    _, first = phrases.fit(rescaled(logistic(0.15)), fills, clear & relevant)
    telling = fills * expit(first) * expit(of_sentences[batch.sentence, -1:]) ** 0.5
    clear &= telling >= _IN_PASSING * _by_column(telling, batch.head)

    from_all, of_all_articles = phrases.fit(logistic(0.2), fills, clear)
    from_relevant, of_relevant = phrases.fit(rescaled(logistic(0.15)), fills, clear & relevant)
    networks, by_vectors = [], np.zeros(fills.shape)
    for fold in np.unique(folds):
        held = folds[batch.text] == fold
        taught = ~held & relevant[:, 0] & clear.all(axis=1)
        networks.append(Network.fit(batch.vectors[taught], fills[taught], 64, 0.01, 1200, fold))
        by_vectors[held] = networks[-1].margins(batch.vectors[held])
    return (
        Experts(
            Linear.of(phrases.vocabulary, from_all + from_relevant), networks, sentences, articles
        ),
        Opinions([of_all_articles, of_relevant, by_vectors], of_sentences, of_articles),
    )
