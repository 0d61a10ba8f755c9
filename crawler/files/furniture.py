"""Layout analysis for saved pages, which may come from any number of sites in any order."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict, replace

from crawler.files.problem import Problem
from crawler.layout import ONLY_FURNITURE, Furniture
from discovery.records import Article

_ITEMS_AT_ONCE = 500
_PAGES_A_LESSON = 50
_SITES = 1000


class SavedPage(NamedTuple):
    path: Path
    line: int
    article: Article

    @property
    def title(self) -> str:
        return self.article.title

    @property
    def blocks(self) -> list[str]:
        return self.article.text.split("\n\n")


class Stripped(Article, frozen=True, kw_only=True):
    """A page that lost furniture. Unlike `text`, `whole_text` does not depend on other pages."""

    whole_text: str


def text_as_read(article: Article) -> str:
    return article.whole_text if isinstance(article, Stripped) else article.text


def without_furniture(
    items: Iterable[Article | Problem | SavedPage],
) -> Iterator[Article | Problem]:
    """Turn each saved page into its article, keeping the order."""
    furniture_of = lru_cache(_SITES)(lambda _site: Furniture())
    items = iter(items)
    for item in items:
        if isinstance(item, SavedPage):
            yield from _cleaned([item, *islice(items, _ITEMS_AT_ONCE)], furniture_of)
        else:
            yield item


def _cleaned(
    items: list[Article | Problem | SavedPage], furniture_of: Callable[[object], Furniture]
) -> Iterator[Article | Problem]:
    sites: dict[object, list[SavedPage]] = {}
    for page in items:
        if isinstance(page, SavedPage):
            # Pages that give no address are compared with their neighbours.
            sites.setdefault(page.article.source or page.path.parent, []).append(page)
    done: dict[SavedPage, Article | Problem] = {}
    for site, pages in sites.items():
        furniture = furniture_of(site)
        for start in range(0, len(pages), _PAGES_A_LESSON):
            lesson = pages[start : start + _PAGES_A_LESSON]
            furniture.learn(lesson)
            done |= {page: _article(page, furniture.text_of(page.blocks)) for page in lesson}
    return (done[item] if isinstance(item, SavedPage) else item for item in items)


def _article(page: SavedPage, text: str | None) -> Article | Problem:
    whole = page.article
    if text is None:
        when = whole.published_at or whole.fetched_at
        return Problem(page.path, page.line, ONLY_FURNITURE, source=whole.source, time=when)
    if text == whole.text:
        return whole
    return replace(Stripped(**asdict(whole), whole_text=whole.text), text=text)
