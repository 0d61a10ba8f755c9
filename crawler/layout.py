"""Layout analysis: text that recurs on one site's pages, whatever their story, is furniture.

A paragraph that a story's updates share also recurs. So a page votes against a recurring block
only when the block has nothing to do with that page's headline and lead.
"""

import re
import zlib
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from typing import Protocol

from crawler.page import MIN_WORDS
from crawler.records import PageLayout

ONLY_FURNITURE = "only site furniture"

_WINDOW_PAGES = 100
_MAX_BLOCKS = 200
_MIN_VOTES = 3
# A block on this many pages, and on most of the site's, is furniture whatever it says.
_EVERYWHERE_PAGES = 10
_COMMON = frozenset(
    word[:5]
    for word in re.findall(
        r"\w+",
        "about after also been before being could from have here into just more most news only "
        "other over said says some than that their them then there these they this those were "
        "what when where which while will with would your",
    )
)


class Story(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def blocks(self) -> Sequence[str]: ...


def _hash(text: str) -> int:
    return zlib.crc32(text.casefold().encode())


def topic_of(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[^\W\d]{4,}", text.casefold())} - _COMMON


def _at_the_ends(blocks: Sequence[str]) -> Sequence[str]:
    half = _MAX_BLOCKS // 2
    return blocks if len(blocks) <= _MAX_BLOCKS else [*blocks[:half], *blocks[-half:]]


class Furniture:
    """Learns from a sliding window of one site's pages."""

    def __init__(self, pages: Iterable[PageLayout] = ()) -> None:
        self.pages: deque[PageLayout] = deque()
        self._seen: Counter[int] = Counter()
        self._votes: Counter[int] = Counter()
        for page in pages:
            self._add(page)

    def learn(self, pages: Sequence[Story]) -> None:
        # One page under several addresses counts once.
        stories = {_hash(page.title or "".join(page.blocks)): page for page in pages}
        for earlier in self.pages:
            stories.pop(earlier.story, None)
        hashed = {s: {_hash(b): b for b in _at_the_ends(p.blocks)} for s, p in stories.items()}
        in_batch = Counter(key for blocks in hashed.values() for key in blocks)
        layouts = []
        for story, blocks in hashed.items():
            shared = {k: b for k, b in blocks.items() if self._seen[k] + in_batch[k] > 1}
            own = [block for key, block in blocks.items() if key not in shared]
            foreign = _foreign(stories[story].title, own, shared)
            layouts.append(PageLayout(story, tuple(blocks), foreign))
        for layout in layouts:
            self._add(layout)

    def strip(self, blocks: Iterable[str]) -> list[str]:
        return [block for block in blocks if not self._is_furniture(_hash(block))]

    def text_of(self, blocks: Sequence[str]) -> str | None:
        """The article that is left without the furniture, if one is."""
        kept = self.strip(blocks)
        text = "\n\n".join(kept)
        return text if len(kept) == len(blocks) or len(text.split()) >= MIN_WORDS else None

    def _is_furniture(self, key: int) -> bool:
        voted_out = self._votes[key] >= max(_MIN_VOTES, self._seen[key] / 3)
        return voted_out or self._seen[key] >= max(_EVERYWHERE_PAGES, 0.6 * len(self.pages))

    def _add(self, page: PageLayout) -> None:
        self.pages.append(page)
        self._seen.update(page.blocks)
        self._votes.update(page.foreign)
        if len(self.pages) > _WINDOW_PAGES:
            oldest = self.pages.popleft()
            for counts, keys in ((self._seen, oldest.blocks), (self._votes, oldest.foreign)):
                for key in keys:
                    counts[key] -= 1
                    if not counts[key]:
                        del counts[key]


def _foreign(title: str, own: list[str], shared: dict[int, str]) -> tuple[int, ...]:
    """The shared blocks that are off this page's topic. A page that may be an update abstains."""
    topics = {key: topic_of(block) for key, block in shared.items()}
    headline = topic_of(title)
    if len(headline & set[str]().union(*topics.values())) >= 2:
        return ()
    story = headline | topic_of(" ".join(own[:2]))
    return tuple(k for k, topic in topics.items() if len(topic & story) < max(2, len(topic) / 10))
