"""How strongly a pattern goes with a role (3.4), by answers or by semantic classes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from math import log2

from discovery.english.lexicon import singular
from discovery.entities.mentions import Form
from discovery.extractors.classes import CLASS_NAMES, resembles
from discovery.extractors.examples import Example
from discovery.extractors.task import Task
from discovery.extractors.text import Phrase

# For each role, the affinity of each pattern.
Affinities = dict[str, dict[str, float]]


def _affinities(
    examples: Sequence[Example], task: Task, roles_of: Callable[[Example], Iterable[Iterable[str]]]
) -> Affinities:
    """The share of a pattern's phrases that suit the role, times the log of their number."""
    uses: Counter[str] = Counter()
    suited: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        for phrase, roles in zip(example.text.phrases, roles_of(example), strict=True):
            uses.update(phrase.patterns)
            for role in roles:
                suited[role].update(phrase.patterns)
    return {
        role: {p: n / uses[p] * log2(n) for p, n in suited[role].items() if n > 1}
        for role in task.roles
    }


def lexical_affinity(examples: Sequence[Example], task: Task) -> Affinities:
    def roles_of(example: Example) -> Iterable[Iterable[str]]:
        labels = example.phrase_labels(task.roles).tolist()
        return ([role for role, has in zip(task.roles, row, strict=True) if has] for row in labels)

    return _affinities(examples, task, roles_of)


def is_of_class(phrase: Phrase, classes: Sequence[str]) -> bool:
    if sort_of(phrase) in classes or any(name in classes for name in phrase.classes):
        return True
    words = [word for word in classes if word not in CLASS_NAMES and not word.endswith("-noun")]
    return phrase.head in words or resembles(phrase.token.lemma, map(singular, words))


def semantic_affinity(examples: Sequence[Example], task: Task) -> Affinities:
    def roles_of(example: Example) -> Iterable[Iterable[str]]:
        for phrase in example.text.phrases:
            yield [role for role in task.roles if is_of_class(phrase, task.classes[role])]

    return _affinities([e for e in examples if e.relevant], task, roles_of)


def sort_of(phrase: Phrase) -> str:
    """A phrase's finest class, with names kept apart from descriptions."""
    if phrase.mention.form is Form.NAME:
        return f"{phrase.classes[0]}-name"
    return f"{phrase.classes[-1] if phrase.classes else 'unknown'}-noun"


def classes_of_answers(
    examples: Sequence[Example], task: Task, share: float = 0
) -> list[list[str]]:
    """For each role, the sorts of phrase that fill it more often than phrases at large do.

    Each must also do so at `share` of the rate of the sort that gives the most answers.
    """
    sorts = [sort_of(phrase) for example in examples for phrase in example.text.phrases]
    uses, found = Counter(sorts), []
    for labels in task.phrase_labels(examples).T:
        fills = Counter(compress(sorts, labels)).most_common()
        rates = {sort: count / uses[sort] for sort, count in fills}
        least = max(labels.mean(), share * next(iter(rates.values()), 0))
        found.append(sorted(sort for sort, rate in rates.items() if rate >= least))
    return found
