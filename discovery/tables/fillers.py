"""What the fillers of a column usually are, and how far one of them is from that."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from msgspec import Struct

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


def fillers_in(facts: Sequence[Fact], slot: Slot) -> list[EventEntity]:
    return [fact.slots[slot] for fact in facts if slot in fact.slots]


class ColumnProfile(Struct, frozen=True):
    """`described` fillers have a noun with a vector, and `total` is the sum of those vectors."""

    sorts: dict[Kind, int]
    described: int
    total: np.ndarray

    @classmethod
    def of(cls, facts: Sequence[Fact], slot: Slot) -> "ColumnProfile":
        entities = fillers_in(facts, slot)
        vectors = [vector for vector in map(_vector, entities) if vector is not None]
        total = np.sum([direction(), *vectors], axis=0)
        return cls(Counter(map(_sort, entities)), len(vectors), total)

    @property
    def size(self) -> int:
        return sum(self.sorts.values())

    @property
    def purity(self) -> float:
        """The share of the commonest kind."""
        return max(self.sorts.values(), default=0) / max(1, self.size)

    @property
    def coherence(self) -> float:
        """From 0 to 1: how alike the fillers' nouns are."""
        pairs = self.described * (self.described - 1)
        alike = float(self.total @ self.total) - self.described
        return float((max(alike, 0) / pairs) ** 0.5) if pairs else 0.0

    def similarity(self, other: "ColumnProfile") -> float:
        lengths = np.linalg.norm(self.total) * np.linalg.norm(other.total)
        return float(self.total @ other.total / lengths) if lengths else 0.0

    def kind_share(self, entity: EventEntity) -> float:
        return smoothed_share(self.sorts.get(_sort(entity), 0), self.size, 0.4)

    def oddness(self, entity: EventEntity) -> float:
        """How much farther a filler's noun is from the others than they are from each other."""
        vector = _vector(entity)
        is_phrase = entity.value.partition(" ")[0].endswith("ing") and " " in entity.value
        if vector is None or is_phrase or self.described < _PRIOR_ROWS:
            return 0.0
        others = self.total - vector
        return self.coherence - float(vector @ others / (np.linalg.norm(others) or 1))
