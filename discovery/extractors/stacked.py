"""`best`: a judge weighs the case for each head word, which held-out experts have made."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_matrix, hstack
from scipy.special import expit

from discovery.extractors.batch import Batch
from discovery.extractors.cases import Cases, cases
from discovery.extractors.examples import Example
from discovery.extractors.experts import Experts, train_experts
from discovery.extractors.folds import assign_folds
from discovery.extractors.network import Network
from discovery.extractors.scorer import Clue, Scorer, feature_clues
from discovery.extractors.task import Task
from discovery.extractors.text import Text

# A role's own weights are held this much closer to zero than those that all roles share.
_OWN_SCALE = 0.4
# With fewer right or wrong cases than this, the experts' word stands.
_FEWEST_CASES = 30


def _with_role(evidence: np.ndarray, roles: np.ndarray, count: int) -> np.ndarray:
    return np.hstack([evidence, np.eye(count)[roles]])


class Judge(Struct, frozen=True):
    """The mean of a logistic regression, with a row of `weights` a role, and a network."""

    centre: np.ndarray
    spread: np.ndarray
    weights: np.ndarray
    network: Network

    @classmethod
    def fit(cls, evidence: np.ndarray, roles: np.ndarray, right: np.ndarray, count: int) -> Self:
        from sklearn.linear_model import LogisticRegression

        centre, spread = evidence.mean(axis=0), evidence.std(axis=0) + 0.01
        inputs = _with_role((evidence - centre) / spread, roles, count)
        shared = csr_matrix(inputs)
        own = [shared.multiply((roles == role)[:, None] * _OWN_SCALE) for role in range(count)]
        fitted = LogisticRegression(C=0.05, max_iter=300).fit(hstack([shared, *own]).tocsr(), right)
        blocks = fitted.coef_.reshape(count + 1, -1)
        weights = blocks[0] + _OWN_SCALE * blocks[1:]
        weights[:, -count:] += fitted.intercept_
        network = Network.fit(inputs, right[:, None], 32, 0.3, 2500, 0)
        return cls(centre, spread, weights, network)

    def margins(self, evidence: np.ndarray, roles: np.ndarray) -> np.ndarray:
        inputs = _with_role((evidence - self.centre) / self.spread, roles, len(self.weights))
        linear = (inputs * self.weights[roles]).sum(axis=1)
        margins: np.ndarray = (linear + self.network.margins(inputs)[:, 0]) / 2
        return margins


class _Docket:
    """The cases for all roles, one after another."""

    def __init__(self, by_role: Sequence[Cases]) -> None:
        self.rows, self.strength, self.evidence = map(np.concatenate, zip(*by_role, strict=True))
        self.roles = np.repeat(np.arange(len(by_role)), [len(each.rows) for each in by_role])

    def probabilities(self, judges: Sequence[Judge]) -> np.ndarray:
        margins = [judge.margins(self.evidence, self.roles) for judge in judges] or [self.strength]
        found: np.ndarray = expit(np.mean(margins, axis=0))
        return found


class Stacked(Scorer, frozen=True):
    role_count: int
    experts: Experts
    judges: list[Judge]

    def scores(self, texts: Sequence[Text]) -> np.ndarray:
        batch = Batch(texts)
        scores = np.zeros((len(batch.phrases), self.role_count))
        if batch.phrases:
            opinions = self.experts.opinions(batch)
            docket = _Docket([cases(batch, opinions, role) for role in range(self.role_count)])
            scores[docket.rows, docket.roles] = docket.probabilities(self.judges)
        return scores

    def clues(self, roles: Sequence[str], count: int) -> list[Clue]:
        of_sentences = feature_clues(self.experts.sentences, [*roles, None], count)
        of_events = [clue for clue in of_sentences if clue.role is None]
        return feature_clues(self.experts.phrases, roles, count) + of_events


def _verdicts(
    examples: Sequence[Example], task: Task, batch: Batch, docket: _Docket
) -> tuple[np.ndarray, np.ndarray]:
    """Whether each case finds an entity, and whether it counts: finding one again does not."""
    right, counts = np.zeros(len(docket.rows), bool), np.ones(len(docket.rows), bool)
    found: set[tuple[Example, str, frozenset[str]]] = set()
    for case in np.argsort(-docket.strength):
        row, role = docket.rows[case], task.roles[docket.roles[case]]
        example, head = examples[batch.text[row]], batch.phrases[row].head
        entities = {(example, role, heads) for heads in example.heads(role) if head in heads}
        right[case] = bool(entities - found)
        counts[case] = right[case] or not (entities or head in example.optional_heads(role))
        found |= entities
    return right, counts


def train_stacked(
    examples: Sequence[Example], task: Task, fold_count: int
) -> tuple[Stacked, np.ndarray]:
    """The model, and the scores of the examples' phrases while they were held out."""
    batch, count = Batch([example.text for example in examples]), len(task.roles)
    folds = assign_folds(examples, fold_count)
    experts, opinions = train_experts(examples, task, batch, folds)
    docket = _Docket([cases(batch, opinions, role) for role in range(count)])
    right, counts = _verdicts(examples, task, batch, docket)
    fold_of_case = folds[batch.text[docket.rows]]
    lessons = [counts & (fold_of_case != fold) for fold in range(fold_count)]
    judges, held_out = [], docket.probabilities([])
    if all(np.bincount(right[taught], minlength=2).min() >= _FEWEST_CASES for taught in lessons):
        for fold, taught in enumerate(lessons):
            judge = Judge.fit(docket.evidence[taught], docket.roles[taught], right[taught], count)
            held_out = np.where(fold_of_case == fold, docket.probabilities([judge]), held_out)
            judges.append(judge)
    scores = np.zeros((len(batch.phrases), count))
    scores[docket.rows, docket.roles] = held_out
    return Stacked(count, experts, judges), scores
