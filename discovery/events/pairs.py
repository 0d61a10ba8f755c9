"""Which articles are compared (3.3.1), and how alike they are."""

from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from discovery.events.arrays import Array, dots, products, ranks
from discovery.events.lookalikes import gaps, same_facts, same_time
from discovery.events.settings import EventSettings
from discovery.events.vectors import Vectors

# Under each top word an article meets only this many earlier ones, so no story is quadratic.
_LATEST = 12
# One shared word, however rare, is a shared subject and not yet a shared event.
_BEST_WORD_DISCOUNT = 0.6
_UNRELATED = 0.02
# Past this length of chain it is quicker to score all that is left at once.
_MOST_HOPS = 60


class Pairs(NamedTuple):
    """Rows of articles in order of time, with `earlier < later`."""

    earlier: Array
    later: Array
    similarity: Array


def compare(vectors: Vectors, days: Array, settings: EventSettings, is_new: Array) -> Pairs:
    """Score the articles that share a top word and are close in time.

    Only a chain of similar pairs puts two articles in one event. So scoring spreads along such
    chains from the new articles, and the pairs that it never reaches are left out.
    """
    earlier, later = _candidates(vectors.words, days, settings)
    enough = min(settings.link_similarity, settings.merge_similarity or 1)
    similarity, (bounded, exact) = np.zeros(len(later), np.float32), np.zeros((2, len(later)), bool)
    reached = is_new.copy()

    def make_exact(due: Array) -> None:
        """Comparing facts costs most, and can only lower a score."""
        if not settings.plain_cosine:
            similarity[due] *= same_facts(vectors, earlier[due], later[due])
        exact[due] = True

    for hop in count():
        due = np.flatnonzero(~bounded & (reached[earlier] | reached[later] | (hop == _MOST_HOPS)))
        if not len(due):
            break
        similarity[due] = _bounds(vectors, days, earlier[due], later[due], settings.plain_cosine)
        bounded[due] = True
        make_exact(due[similarity[due] >= enough])
        similar = due[similarity[due] >= enough]
        reached[earlier[similar]] = reached[later[similar]] = True
    kept = reached[earlier] & reached[later]
    make_exact(np.flatnonzero(kept & ~exact & (similarity > 0)))
    return Pairs(earlier[kept], later[kept], similarity[kept])


def _bounds(vectors: Vectors, days: Array, earlier: Array, later: Array, plain: bool) -> Array:
    words = vectors.words
    if plain:
        return dots(words, earlier, words, later)
    similarity = cosines(words, earlier, later)
    return np.where(
        similarity < _UNRELATED, 0, similarity * same_time(vectors, days, earlier, later)
    )


def cosines(words: csr_array, a: Array, b: Array) -> Array:
    batches = products(words, a, words, b)
    return np.concatenate(
        [each.sum(axis=1) - _BEST_WORD_DISCOUNT * each.max(axis=1).toarray() for each in batches]
    )


def _candidates(words: csr_array, days: Array, settings: EventSettings) -> tuple[Array, Array]:
    entries = words.tocoo()
    top = ranks(entries.row, entries.data) < settings.top_words
    # Sorted, the entries of one word stand together, in order of time.
    index = np.sort(entries.col[top].astype(np.int64) << 32 | entries.row[top])
    terms, rows = index >> 32, index & 0xFFFFFFFF
    found = []
    for step in range(1, _LATEST + 1):
        same = terms[step:] == terms[:-step]
        earlier, later = rows[:-step][same], rows[step:][same]
        found.append((later << 32 | earlier)[gaps(days, earlier, later) <= settings.open_days])
    keys = np.sort(np.concatenate(found))
    keys = keys[np.diff(keys, prepend=-1) > 0]
    return keys.astype(np.int32), (keys >> 32).astype(np.int32)
