"""Train an extractor by any method, and set its thresholds by cross-validation."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
from msgspec import structs

from discovery.errors import DiscoveryError
from discovery.extractors import glacier, piper
from discovery.extractors.affinity import classes_of_answers
from discovery.extractors.examples import Example
from discovery.extractors.extractor import Extractor, Model, Role, log_odds
from discovery.extractors.folds import assign_folds
from discovery.extractors.methods import WEAKLY_SUPERVISED
from discovery.extractors.scorer import by_text
from discovery.extractors.scoring import Outcomes, best_threshold, outcomes
from discovery.extractors.stacked import train_stacked
from discovery.extractors.task import Task
from discovery.records import Kind

Fit = Callable[[Sequence[Example], Task], Model]

_FITS: dict[str, Fit] = {
    "piper-anskey": piper.piper_anskey,
    "piper-self": piper.piper_self,
    "piper-mil": piper.piper_mil,
    "glacier-nb": glacier.glacier_nb,
    "glacier-svm": glacier.glacier_svm,
    "glacier-light": glacier.glacier_light,
    "baseline-autoslog": piper.autoslog,
    "baseline-nb": glacier.unconditioned,
    "baseline-class": piper.by_class,
}
FEWEST_ARTICLES = 5
FOLDS = 5
_UNTUNED_THRESHOLD = 0.3
_UNTUNED_PATTERNS = 50
# Probabilities are fitted on this many wrong heads for each answer: those that score highest.
_WRONG_FOR_EACH_ANSWER = 5


def _check(method: str, examples: Sequence[Example], task: Task) -> None:
    if not task.roles:
        raise DiscoveryError("There is no role to learn: no article has an answer.")
    is_weak = method in WEAKLY_SUPERVISED
    for role in task.roles:
        if is_weak and task.classes.get(role):
            continue
        count = sum(bool(example.phrase_labels([role]).any()) for example in examples)
        if is_weak and not count:
            raise DiscoveryError(
                f"{method} needs a semantic class for the role {role!r}, "
                f"such as --role {role}=person."
            )
        if count < FEWEST_ARTICLES:
            raise DiscoveryError(
                f"Too few examples of the role {role!r}: a noun phrase answers it in {count} of "
                f"the articles, and {FEWEST_ARTICLES} are needed. Add some, or name the other "
                "roles with --role."
            )
    for kind, name in ((True, "relevant"), (False, "irrelevant")) if is_weak else ():
        count = sum(e.relevant is kind and bool(e.text.phrases) for e in examples)
        if count < FEWEST_ARTICLES:
            raise DiscoveryError(
                f"Too few {name} articles: {method} got {count}, and needs {FEWEST_ARTICLES}."
            )


def _held_out(fit: Fit, examples: Sequence[Example], task: Task, folds: int) -> np.ndarray:
    """The scores of all phrases, each by a model that never saw its article."""
    assigned = assign_folds(examples, folds)
    of_phrase = np.repeat(assigned, [len(example.text.phrases) for example in examples])
    scores = np.zeros((len(of_phrase), len(task.roles)))
    for fold in range(folds):
        model = fit(list(compress(examples, assigned != fold)), task)
        texts = [example.text for example in compress(examples, assigned == fold)]
        scores[of_phrase == fold] = model.scores(texts)
    return scores


def _calibration(found: Outcomes) -> tuple[float, float]:
    from sklearn.linear_model import LogisticRegression

    wrong = found.wrong[-_WRONG_FOR_EACH_ANSWER * found.wanted :]
    right = found.right[found.right >= wrong[0]] if len(wrong) < len(found.wrong) else found.right
    if not len(wrong) or not len(right):
        return 1, 0
    odds = log_odds(np.concatenate([right, wrong]))[:, None]
    fitted = LogisticRegression().fit(odds, np.arange(len(odds)) < len(right))
    return max(float(fitted.coef_[0, 0]), 1e-3), float(fitted.intercept_[0])


def _default_threshold(model: Model, column: int) -> float:
    if isinstance(model, piper.Piper):
        top = list(model.rules[column].values())[:_UNTUNED_PATTERNS]
        return top[-1].score if top else 1
    return _UNTUNED_THRESHOLD


def _role(name: str, default: float, examples: Sequence[Example], scores: np.ndarray) -> Role:
    found = outcomes(examples, by_text([example.text for example in examples], scores), name)
    threshold = best_threshold(found) if len(found.right) else default
    return Role(name, threshold, _calibration(found), found.tally(threshold))


def _usual_kind(role: str, examples: Sequence[Example]) -> Kind:
    kinds = Counter(
        phrase.mention.kind
        for example in examples
        for phrase in compress(example.text.phrases, example.phrase_labels([role])[:, 0])
    )
    return max(kinds, key=kinds.__getitem__, default=Kind.THING)


def train(method: str, examples: Sequence[Example], task: Task, folds: int = FOLDS) -> Extractor:
    """With no folds, or no answers, thresholds keep their defaults and scores stay as they are.

    The quickest is `glacier-light` with no folds. `best` cannot do without them.
    """
    _check(method, examples, task)
    if method in WEAKLY_SUPERVISED and not all(map(task.classes.get, task.roles)):
        learnt = zip(task.roles, classes_of_answers(examples, task, share=0.3), strict=True)
        task = replace(task, classes={role: task.classes.get(role) or own for role, own in learnt})
    model: Model
    scores: np.ndarray | None = None
    if method == "best":
        model, scores = train_stacked(examples, task, folds or FOLDS)
    else:
        model = _FITS[method](examples, task)
        if folds and any(example.answers for example in examples):
            scores = _held_out(_FITS[method], examples, task, folds)
    roles = []
    for column, name in enumerate(task.roles):
        default = _default_threshold(model, column)
        if scores is None:
            role = Role(name, default)
        else:
            role = _role(name, default, examples, scores[:, column])
        roles.append(structs.replace(role, kind=_usual_kind(name, examples)))
    return Extractor(method, roles, model)
