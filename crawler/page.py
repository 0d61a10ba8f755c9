"""What was read from one page. It stands apart so that using it does not load trafilatura."""

from collections.abc import Callable
from datetime import datetime

from msgspec import Struct

from crawler.errors import Refused
from crawler.urls import plain_form, site_of, without_tracking

MIN_WORDS = 35


class Page(Struct, frozen=True, kw_only=True):
    """`blocks` are the body's paragraphs. A page that is no article has a `refusal`."""

    url: str
    fetched_at: datetime
    blocks: tuple[str, ...] = ()
    title: str = ""
    published_at: datetime | None = None
    language: str | None = None
    canonical: str | None = None
    links: tuple[str, ...] = ()
    feeds: tuple[str, ...] = ()
    refusal: Refused | None = None

    def own_canonical(self, owns: Callable[[str], bool]) -> str | None:
        """The canonical link, unless it leads to another outlet or to a home page."""
        link = self.canonical
        return link if link and owns(link) and plain_form(link) != site_of(link) else None

    def article_url(self, owns: Callable[[str], bool]) -> str:
        link = self.own_canonical(owns)
        # A link to the page's section would be no evidence.
        if not link or plain_form(self.url).startswith(plain_form(link) + "/"):
            link = self.url
        return without_tracking(link)


def is_html(content_type: str) -> bool:
    return not content_type or "html" in content_type.lower()
