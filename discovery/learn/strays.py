"""What no table or column holds firmly. It is kept, so that a later night sees what recurs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from msgspec import Struct

from discovery.catalogue import Catalogue
from discovery.learn.columns import FEWEST_STORIES
from discovery.vectors import nearest, unpacked

NO_TABLE = 0

# A new stray brings in at most so many stories: those of its nearest.
_NEIGHBOURS = 20
_COMPARED_AT_ONCE = 200


class Stray(Struct, frozen=True, array_like=True, gc=False):
    """A tuple's signature, or with the key of a `table`, the role of a filler in that table.

    It `is_firm` if it is probable and has no home, and so may help to found one.
    """

    story: int
    table: int
    vector: bytes
    is_firm: bool


def _by_table(strays: Iterable[Stray]) -> dict[int, list[Stray]]:
    found = defaultdict(list)
    for stray in strays:
        found[stray.table].append(stray)
    return found


def recurring(
    new: Sequence[Stray], stored: Sequence[Stray], catalogue: Catalogue, min_rows: int
) -> Iterator[int]:
    """The stories with which the new strays may be enough for a table or a column."""
    everyone = _by_table(each for each in (*new, *stored) if each.is_firm)
    for table, own in _by_table(each for each in new if each.is_firm).items():
        queries, vectors = (unpacked([s.vector for s in each]) for each in (own, everyone[table]))
        stories = [each.story for each in everyone[table]]
        fewest = min_rows if table == NO_TABLE else FEWEST_STORIES
        for start in range(0, len(queries), _COMPARED_AT_ONCE):
            for cosines in queries[start : start + _COMPARED_AT_ONCE] @ vectors.T:
                near = np.flatnonzero(cosines >= catalogue.thresholds.table)
                found = list(dict.fromkeys(stories[at] for at in near[np.argsort(-cosines[near])]))
                yield from found[: max(_NEIGHBOURS, fewest)] if len(found) >= fewest else ()


def affected(stored: Sequence[Stray], before: Catalogue, after: Catalogue) -> Iterator[int]:
    """The stories with a stray that a new or revised table or column may take."""
    for table, own in _by_table(stored).items():
        old, new = (
            {each.centre for each in (c.relations if table == NO_TABLE else c.by_key[table].roles)}
            for c in (before, after)
        )
        if moved := list(new - old):
            cosines = nearest(unpacked([each.vector for each in own]), unpacked(moved))[1]
            least = after.thresholds.table if table == NO_TABLE else after.thresholds.column
            # Stored vectors are rounded.
            yield from (own[at].story for at in np.flatnonzero(cosines >= least - 0.01))
