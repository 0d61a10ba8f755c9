"""Copies of a wire story, found through an index of a few phrases of each original."""

from collections import Counter
from collections.abc import Mapping
from datetime import timedelta
from math import isinf

from discovery.events.repeats import Wording, repeats
from discovery.events.sketches import Sketch, day_of

COPY_WINDOW = timedelta(days=7)

_KEYS = 16
# A phrase of a template or a notice is in countless articles: only the latest are kept for it.
_PER_KEY = 8
_COMPARED = 4


def find_copies(new: Mapping[int, Sketch], earlier: Mapping[int, Sketch]) -> dict[int, int]:
    """Map each new article that only repeats another to the earliest such original.

    `earlier` holds the known originals. They stay originals, even if a new article predates them.
    """
    sketches = {**earlier, **new}
    days = {article_id: day_of(sketch) for article_id, sketch in sketches.items()}
    index: dict[int, tuple[int, ...]] = {}
    copies = {}

    def order(article_id: int) -> tuple[float, int]:
        return days[article_id], article_id

    def is_near(one: int, other: int) -> bool:
        undated = isinf(days[one]) or isinf(days[other])
        return undated or abs(days[one] - days[other]) <= COPY_WINDOW / timedelta(days=1)

    for article_id in (*sorted(earlier.keys() - new.keys(), key=order), *sorted(new, key=order)):
        wording = Wording(sketches[article_id])
        keys = _keys(wording)
        if article_id in new and not index.keys().isdisjoint(keys):
            hits = Counter(other for key in keys if key in index for other in index[key])
            likely = [other for other, _ in hits.most_common() if is_near(article_id, other)]
            # Sharing far fewer phrases than the best, an article is not worth a close look.
            likely = [other for other in likely[:_COMPARED] if 2 * hits[other] >= hits[likely[0]]]
            for other in sorted(likely, key=order):
                if repeats(wording, Wording(sketches[other])):
                    copies[article_id] = other
                    break
        if article_id not in copies:
            for key in keys:
                index[key] = (*index.get(key, ())[1 - _PER_KEY :], article_id)
    return copies


def _keys(wording: Wording) -> list[int]:
    """The lowest phrase hashes, which similar texts share, and one for the very same text."""
    return [hash(wording.whole), *wording.sorted_phrases[:_KEYS].tolist()]
