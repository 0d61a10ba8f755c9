"""Copies of a wire story."""

from collections.abc import Mapping
from datetime import timedelta

from discovery.events.sketches import Sketch

COPY_WINDOW = timedelta(days=7)


def find_copies(new: Mapping[int, Sketch], earlier: Mapping[int, Sketch]) -> dict[int, int]:
    """Map each new article that repeats another to its original."""
    first = {(s.title, s.body): id_ for id_, s in earlier.items()}
    order = sorted(new, key=lambda i: (t.timestamp() if (t := new[i].published_at) else 1e18, i))
    originals = {i: first.setdefault((new[i].title, new[i].body), i) for i in order}
    return {copy: original for copy, original in originals.items() if copy != original}
