"""What the fillers of a column usually are, and how far one of them is from that."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from discovery.english.lexicon import WORDS_CACHED, lexicon
from discovery.english.vectors import direction
from discovery.entities.linking import EventEntity
from discovery.mappings.tuples import Slot
from discovery.records import Kind
from discovery.tables.facts import Fact

_PRIOR_ROWS = 4


def smoothed_share(count: float, total: int, usual: float) -> float:
    """A share that a few rows cannot push far from the usual one."""
    return (count + _PRIOR_ROWS * usual) / (total + _PRIOR_ROWS)


@lru_cache(WORDS_CACHED)
def _head_vector(head: str) -> np.ndarray | None:
    """The head of "for taking bribes" is a verb."""
    vector = direction([head]) if head in lexicon().nouns else direction(verbs=[head])
    return vector if vector.any() else None


def _vector(entity: EventEntity) -> np.ndarray | None:
    return _head_vector(entity.first.nouns[0]) if entity.first.nouns else None


def _sort(entity: EventEntity) -> Kind:
    return Kind.PERSON if entity.kind is Kind.COUNT else entity.kind


class ColumnProfile:
    def __init__(self, entities: Iterable[EventEntity]) -> None:
        self.entities = list(entities)
        self._sorts = Counter(map(_sort, self.entities))
        vectors = [vector for vector in map(_vector, self.entities) if vector is not None]
        self._described = len(vectors)
        self._total = np.sum([direction(), *vectors], axis=0)

    @classmethod
    def of(cls, facts: Sequence[Fact], slot: Slot) -> "ColumnProfile":
        return cls(fact.slots[slot] for fact in facts if slot in fact.slots)

    @property
    def purity(self) -> float:
        """The share of the commonest kind."""
        return max(self._sorts.values(), default=0) / max(1, len(self.entities))

    @property
    def coherence(self) -> float:
        """From 0 to 1: how alike the fillers' nouns are."""
        pairs = self._described * (self._described - 1)
        alike = float(self._total @ self._total) - self._described
        return float((max(alike, 0) / pairs) ** 0.5) if pairs else 0.0

    def similarity(self, other: "ColumnProfile") -> float:
        lengths = np.linalg.norm(self._total) * np.linalg.norm(other._total)
        return float(self._total @ other._total / lengths) if lengths else 0.0

    def kind_share(self, entity: EventEntity) -> float:
        return smoothed_share(self._sorts[_sort(entity)], len(self.entities), 0.4)

    def oddness(self, entity: EventEntity) -> float:
        """How much farther a filler's noun is from the others than they are from each other."""
        vector = _vector(entity)
        is_phrase = entity.value.partition(" ")[0].endswith("ing") and " " in entity.value
        if vector is None or is_phrase or self._described < _PRIOR_ROWS:
            return 0.0
        others = self._total - vector
        return self.coherence - float(vector @ others / (np.linalg.norm(others) or 1))
