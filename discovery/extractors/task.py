"""What a method is asked to learn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from discovery.extractors.examples import Example


@dataclass(frozen=True)
class Task:
    """`classes` and `seeds` serve the weakly supervised methods.

    Each role's classes are names from `CLASS_NAMES`, or nouns that stand for nouns like them.
    """

    roles: Sequence[str]
    classes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    seeds: Sequence[str] = ()

    def phrase_labels(self, examples: Sequence[Example], optional: bool = False) -> np.ndarray:
        return np.vstack([example.phrase_labels(self.roles, optional) for example in examples])

    def event_sentences(self, examples: Sequence[Example]) -> np.ndarray:
        """Whether each sentence holds an answer (3.2.1)."""
        return np.concatenate([e.sentence_labels(self.roles).any(axis=1) for e in examples])
