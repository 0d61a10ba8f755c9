"""What the sources of one crawl have in common, so that nothing is fetched for each of them."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Hashable, Iterable

from crawler.records import Source
from crawler.scope import named_sites
from crawler.urls import site_of
from crawler.web.listings import Listing

# An archive sitemap is too large to be kept for the whole crawl.
_MAX_KEPT_ENTRIES = 5000


class Shared:
    """`pages` has the keys of addresses that a source has taken on, `articles` their identities."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self.pages: set[str] = set()
        self.articles: set[str] = set()
        self._sources_at = Counter(site for source in sources for site in named_sites(source))
        self._turns = defaultdict[str, asyncio.Lock](asyncio.Lock)
        self._listings: dict[Hashable, Listing | None] = {}

    async def listing(
        self, url: str, conditions: dict[str, str], fetch: Callable[[], Awaitable[Listing | None]]
    ) -> Listing | None:
        """Fetch a list, unless another source has asked for it on the same conditions."""
        if self._sources_at[site_of(url)] < 2:
            return await fetch()
        question = url, *conditions.items()
        async with self._turns[url]:
            if question in self._listings:
                return self._listings[question]
            listing = await fetch()
            if not listing or len(listing.entries) <= _MAX_KEPT_ENTRIES:
                self._listings[question] = listing
            return listing
