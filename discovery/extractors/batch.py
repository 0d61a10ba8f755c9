"""Some texts laid side by side, with what groups their phrases."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property

import numpy as np

from discovery.extractors.context import phrase_vectors
from discovery.extractors.features import sentence_rows
from discovery.extractors.patterns import place_holder
from discovery.extractors.text import Text


def _numbered(keys: Iterable[Hashable]) -> np.ndarray:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], int)


def group_max(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """For each value, the highest in its group."""
    highest = np.full(groups.max(initial=0) + 1, -np.inf)
    np.maximum.at(highest, groups, values)
    found: np.ndarray = highest[groups]
    return found


def group_sum(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    sums: np.ndarray = np.bincount(groups, values)[groups]
    return sums


def group_size(groups: np.ndarray) -> np.ndarray:
    sizes: np.ndarray = np.bincount(groups)[groups]
    return sizes


class Batch:
    """Each array has an entry a phrase, which numbers its group; `text_of_sentence` a sentence."""

    def __init__(self, texts: Sequence[Text]) -> None:
        self.texts = texts
        self.phrases = [phrase for text in texts for phrase in text.phrases]
        self.text = np.repeat(np.arange(len(texts)), [len(text.phrases) for text in texts])
        self.text_of_sentence = np.repeat(np.arange(len(texts)), [len(t.sentences) for t in texts])
        self.sentence = sentence_rows(texts)
        self.head = _numbered((i, p.head) for i, text in enumerate(texts) for p in text.phrases)
        self.entity = _numbered((i, t.chain(p)) for i, t in enumerate(texts) for p in t.phrases)
        self.place = _numbered(
            (i, place_holder(p.token)) for i, text in enumerate(texts) for p in text.phrases
        )

    @cached_property
    def vectors(self) -> np.ndarray:
        return np.vstack([phrase_vectors(text) for text in self.texts])
