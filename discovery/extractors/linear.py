"""Linear models over named features. Naive Bayes, SVMs and logistic regression all end as one."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_matrix

Row = Sequence[str]
# From instances and their labels to the weights and the bias.
Learner = Callable[[csr_matrix, np.ndarray], tuple[np.ndarray, float]]

_NEVER = -20.0


class Vocabulary(Struct, frozen=True, dict=True):
    names: list[str]

    @classmethod
    def of(cls, rows: Iterable[Row], least: int) -> Self:
        counts = Counter(chain.from_iterable(rows))
        return cls(sorted(name for name, count in counts.items() if count >= least))

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {name: column for column, name in enumerate(self.names)}

    def matrix(self, rows: Iterable[Row]) -> csr_matrix:
        """A last column stays empty, as no learner takes a matrix without any."""
        columns = self._columns
        found: list[int] = []
        ends = [0]
        for row in rows:
            found += [columns[name] for name in row if name in columns]
            ends.append(len(found))
        parts = np.ones(len(found)), np.array(found, np.int32), np.array(ends, np.int32)
        return csr_matrix(parts, shape=(len(ends) - 1, len(columns) + 1))


class Linear(Struct, frozen=True):
    """`weights` has a row a feature and a column an output."""

    vocabulary: Vocabulary
    weights: np.ndarray
    bias: np.ndarray

    @classmethod
    def fit(cls, rows: Sequence[Row], labels: np.ndarray, learner: Learner, least: int) -> Self:
        """Features that occur fewer than `least` times are left out."""
        vocabulary = Vocabulary.of(rows, least)
        matrix = vocabulary.matrix(rows)
        return cls.of(vocabulary, [learn(learner, matrix, column) for column in labels.T])

    @classmethod
    def of(cls, vocabulary: Vocabulary, outputs: Sequence[tuple[np.ndarray, float]]) -> Self:
        weights, biases = zip(*outputs, strict=True)
        return cls(vocabulary, np.array(weights, np.float32).T, np.array(biases, np.float32))

    def margins(self, rows: Iterable[Row]) -> np.ndarray:
        margins: np.ndarray = self.vocabulary.matrix(rows) @ self.weights + self.bias
        return margins

    def strongest(self, output: int, count: int) -> list[tuple[str, float]]:
        weights = self.weights[:-1, output]
        top = np.argsort(-weights, kind="stable")[:count]
        return [(self.vocabulary.names[i], float(weights[i])) for i in top if weights[i] > 0]


def learn(learner: Learner, matrix: csr_matrix, labels: np.ndarray) -> tuple[np.ndarray, float]:
    """With labels all alike, as in a small fold, the model is that constant."""
    if labels.all() or not labels.any():
        return np.zeros(matrix.shape[1]), -_NEVER if labels.any() else _NEVER
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*failed to converge")
        return learner(matrix, labels)


def naive_bayes(matrix: csr_matrix, labels: np.ndarray) -> tuple[np.ndarray, float]:
    """Margins are log odds. Absent features say nothing, as rare roles would drown in them."""
    from sklearn.naive_bayes import MultinomialNB

    fitted = MultinomialNB(alpha=0.3).fit(matrix, labels)
    likelihoods, priors = fitted.feature_log_prob_, fitted.class_log_prior_
    return likelihoods[1] - likelihoods[0], priors[1] - priors[0]


def svm(cost: float, least_margin: float = 0) -> Learner:
    """Both classes weigh the same, so that a margin of 0 keeps most of the rarer one."""

    def learner(matrix: csr_matrix, labels: np.ndarray) -> tuple[np.ndarray, float]:
        from sklearn.svm import LinearSVC

        fitted = LinearSVC(C=cost, class_weight="balanced", dual=True, tol=0.01, random_state=0)
        fitted.fit(matrix, labels)
        return fitted.coef_[0], fitted.intercept_[0] - least_margin

    return learner


def logistic(cost: float) -> Learner:
    def learner(matrix: csr_matrix, labels: np.ndarray) -> tuple[np.ndarray, float]:
        from sklearn.linear_model import LogisticRegression

        fitted = LogisticRegression(
            C=cost, solver="liblinear", dual=True, tol=0.1, intercept_scaling=3, random_state=0
        )
        fitted.fit(matrix, labels)
        return fitted.coef_[0], fitted.intercept_[0]

    return learner


def rescaled(learner: Learner) -> Learner:
    """Let features that naive Bayes finds telling take larger weights (Wang and Manning 2012)."""

    def wrapped(matrix: csr_matrix, labels: np.ndarray) -> tuple[np.ndarray, float]:
        smoothing = 0.25 / labels.sum()
        rates = [matrix.T @ side / side.sum() + smoothing for side in (labels, ~labels)]
        scale = 0.3 + 0.6 * np.abs(np.log(rates[0] / rates[1]))
        weights, bias = learner(matrix.multiply(scale).tocsr(), labels)
        return weights * scale, bias

    return wrapped
