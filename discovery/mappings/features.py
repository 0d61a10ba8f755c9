"""Tuples as sparse vectors of local and global features, weighted by ICF (3.6.2)."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from discovery.features.reading import Reading
from discovery.mappings.tuples import Bag, EntityTuple

_TOPIC_SHARE = 0.3
# The thesis's M, which it leaves open: the discount on a path that many entities of an event have.
_AMBIGUITY_EXPONENT = 2


def topic_words(readings: Iterable[Reading]) -> list[str]:
    """The words in at least 30% of an event's articles (3.5.2)."""
    lists = [reading.topic_words for reading in readings]
    counts = Counter(word for words in lists for word in words)
    return [word for word, count in counts.items() if count >= _TOPIC_SHARE * len(lists)]


def _matrix(bags: Iterable[Bag]) -> sparse.csr_matrix:
    index: dict[Hashable, int] = {}
    columns: list[int] = []
    values: list[float] = []
    starts = [0]
    for bag in bags:
        columns += [index.setdefault(feature, len(index)) for feature in bag]
        values += bag.values()
        starts.append(len(columns))
    shape = len(starts) - 1, max(1, len(index))
    return sparse.csr_matrix((values, columns, starts), shape=shape, dtype=np.float32)


def _icf_weighted(counts: sparse.csr_matrix, event_of_row: np.ndarray) -> sparse.csr_matrix:
    """Rows of unit length. With one row an event, the local formula is the global one."""
    rows = len(event_of_row)
    membership = sparse.csr_matrix((np.ones(rows), (event_of_row, np.arange(rows))))
    holders = np.maximum(counts.getnnz(axis=0), 1)
    events = np.maximum((membership @ counts).getnnz(axis=0), 1)
    frequency = events * (holders / events) ** _AMBIGUITY_EXPONENT
    icf = np.maximum(np.log((1 + membership.shape[0]) / frequency), 0.1)
    return normalize(counts @ sparse.diags(icf.astype(np.float32)))


@dataclass(frozen=True, slots=True)
class TupleVectors:
    """One row a tuple in each of `columns`; `topics` has one row an event."""

    columns: list[sparse.csr_matrix]
    topics: sparse.csr_matrix
    event_of: np.ndarray

    def parts(self, rows: Sequence[int]) -> list[sparse.csr_matrix]:
        """The global features of these tuples, then their local features column by column."""
        return [self.topics[self.event_of[rows]], *(column[rows] for column in self.columns)]


def vectorise(tuples: Sequence[EntityTuple]) -> TupleVectors:
    events = {event: i for i, event in enumerate(dict.fromkeys(t.event for t in tuples))}
    event_of = np.array([events[t.event] for t in tuples])
    topics = _matrix(dict.fromkeys(event.topic_words, 1.0) for event in events)
    columns = (_matrix(bags) for bags in zip(*(t.features for t in tuples), strict=True))
    return TupleVectors(
        columns=[_icf_weighted(column, event_of) for column in columns],
        topics=_icf_weighted(topics, np.arange(len(events))),
        event_of=event_of,
    )
