"""Sentential event recognisers (3.2): a positive margin means an event sentence."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix, vstack

from discovery.errors import DiscoveryError
from discovery.extractors.examples import Example
from discovery.extractors.features import of_all, sentence_features
from discovery.extractors.linear import Learner, Linear, Vocabulary, learn, svm
from discovery.extractors.patterns import normal_form
from discovery.extractors.task import Task

SENTENCE_SVM = svm(0.01, least_margin=0.2)
_SEEDS = 20
_ROUNDS = 3
_MIL_COST = 100
_MIL_EVENT_SHARE = 0.4


def least_count(examples: Sequence[Example]) -> int:
    """The thesis drops features seen under 4 times in 1,300 articles; few articles spare fewer."""
    return 4 if len(examples) >= 500 else 2


def from_answers(examples: Sequence[Example], task: Task, learner: Learner) -> Linear:
    rows = of_all(sentence_features, [example.text for example in examples])
    labels = task.event_sentences(examples)[:, None]
    return Linear.fit(rows, labels, learner, least_count(examples))


def relevance(examples: Sequence[Example]) -> dict[str, tuple[float, int]]:
    """For each pattern, the share of its uses that lie in relevant articles, and its uses."""
    uses: dict[bool, Counter[str]] = {True: Counter(), False: Counter()}
    for example in examples:
        uses[example.relevant].update(p for each in example.text.phrases for p in each.patterns)
    return {p: (uses[True][p] / n, n) for p, n in (uses[True] + uses[False]).items()}


def ranked_seeds(examples: Sequence[Example]) -> list[str]:
    """The frequent patterns that keep most to relevant articles (6.2.1.2)."""
    least = max(2, len(examples) // 26)
    ranked = sorted(
        (-share, -uses, pattern)
        for pattern, (share, uses) in relevance(examples).items()
        if uses >= least and share > 0.5
    )
    return [pattern for *_, pattern in ranked[:_SEEDS]]


def _instances(examples: Sequence[Example]) -> tuple[Vocabulary, csr_matrix, np.ndarray]:
    """All sentences, and whether each stands in a relevant article."""
    rows = of_all(sentence_features, [example.text for example in examples])
    vocabulary = Vocabulary.of(rows, least_count(examples))
    relevant = [example.relevant for example in examples for _ in example.text.sentences]
    return vocabulary, vocabulary.matrix(rows), np.array(relevant, bool)


def self_trained(examples: Sequence[Example], task: Task) -> Linear:
    """Grow the sentences that match a seed into all event sentences (3.2.2)."""
    vocabulary, matrix, relevant = _instances(examples)
    seeds = {normal_form(seed) for seed in task.seeds or ranked_seeds(examples)}
    seeded = [
        any(normal_form(pattern) in seeds for phrase in phrases for pattern in phrase.patterns)
        for example in examples
        for phrases in example.text.by_sentence
    ]
    events = relevant & np.array(seeded, bool)
    if not events.any():
        raise DiscoveryError(
            "No seed pattern occurs in enough of the relevant articles. "
            "Give others, such as '<subject> was recalled', or more articles."
        )
    others = np.random.default_rng(0).permutation(np.flatnonzero(~relevant))
    for _ in range(_ROUNDS):
        chosen = np.concatenate([np.flatnonzero(events), others[: events.sum()]])
        weights, bias = learn(svm(0.01), matrix[chosen], events[chosen])
        events |= relevant & (matrix @ weights + bias > 0)
    return Linear.of(vocabulary, [(weights, bias)])


def multiple_instance(examples: Sequence[Example]) -> Linear:
    """sMIL (3.2.3): at least one sentence of a relevant article is an event, and none of others.

    The mean of a bag of n sentences must score (2 - n) / n or more, and each sentence of an
    irrelevant article -1 or less. No library's SVM takes a margin for each instance.
    """
    from scipy.optimize import minimize

    vocabulary, matrix, relevant = _instances(examples)
    sizes = np.array([len(example.text.sentences) for example in examples])
    article = np.repeat(np.arange(len(examples)), sizes)
    bags = np.flatnonzero([example.relevant for example in examples] & (sizes > 0))
    means = csr_matrix((1 / sizes[article], (article, np.arange(len(article)))), dtype=float)[bags]
    signed = vstack([means @ matrix, -matrix[~relevant]]).tocsr()
    others = int((~relevant).sum())
    signs = np.concatenate([np.ones(len(bags)), -np.ones(others)])
    margins = np.concatenate([(2 - sizes[bags]) / sizes[bags], np.ones(others)])
    costs = _MIL_COST * np.where(signs > 0, 1 / max(1, len(bags)), 1 / max(1, others))

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        weights, bias = point[:-1], point[-1]
        short = np.maximum(0, margins - signed @ weights - signs * bias)
        pull = -2 * costs * short
        slope = np.append(weights + signed.T @ pull, signs @ pull)
        return weights @ weights / 2 + costs @ short**2, slope

    start = np.zeros(matrix.shape[1] + 1)
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 100}).x
    # sMIL asks for one event sentence an article, so its own boundary would keep too few.
    scores = matrix[relevant] @ found[:-1]
    return Linear.of(vocabulary, [(found[:-1], -float(np.quantile(scores, 1 - _MIL_EVENT_SHARE)))])
