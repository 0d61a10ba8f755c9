"""What a page says about itself: headline, publication time, kind and canonical address."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from datetime import datetime, time, timedelta
from typing import Any

from lxml.html import HtmlElement

from crawler.dates import no_later_than, time_or_none
from crawler.layout import topic_of
from crawler.urls import site_of

_DATE_TAGS = (
    "article:published_time og:article:published_time og:published_time datepublished "
    "article:published article.published parsely-pub-date sailthru.date pubdate publishdate "
    "publish-date publish_date pub_date publication_date published_time published_at "
    "dc.date.issued dcterms.issued dcterms.created dc.date date"
)
_ARTICLE_TYPE = re.compile("Article|BlogPosting|Report")
_SEPARATOR = re.compile(r"( +(?:[|–—·•»*/-]|::) +)")


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def text_of(element: HtmlElement) -> str:
    return " ".join(element.text_content().split())


class Metadata:
    """Read before the tree is pruned, since pruning takes the head and the scripts."""

    def __init__(self, tree: HtmlElement) -> None:
        self.tags: dict[str, str] = {}
        for tag in tree.iter("meta"):
            for name in filter(None, map(tag.get, ("property", "name", "itemprop"))):
                if content := tag.get("content", "").strip():
                    self.tags.setdefault(name.lower(), content)
        self._things = list(_linked_data(tree))
        articles = [t for t in self._things if _ARTICLE_TYPE.search(str(t.get("@type")))]
        self._article = articles[0] if articles else {}
        self._title_tag = " ".join((tree.findtext(".//title") or "").split())
        self.headings = [text for h1 in tree.iter("h1") if (text := text_of(h1))][:20]
        self._marked_dates = [
            element.get("datetime") or element.get("content") or text_of(element)
            for element in tree.iter("time", "span")
            if "datePublished" in element.get("itemprop", "") or "pubdate" in element.attrib
        ]
        self.declares_article = bool(self._article) or "article:published_time" in self.tags
        self.paid = str(self._article.get("isAccessibleForFree")).lower() == "false"

    def published(self, fetched_at: datetime) -> datetime | None:
        """The most trusted time, in the outlet's own offset if any tag gives that."""
        pages = [thing for thing in self._things if "WebPage" in str(thing.get("@type"))]
        values = [
            self._article.get("datePublished"),
            *map(self.tags.get, _DATE_TAGS.split()),
            *(page.get("datePublished") for page in pages[:1]),
            *self._marked_dates[:1],
        ]
        times = [t for value in values if (t := no_later_than(time_or_none(value), fetched_at))]
        if not times:
            return None
        best = times[0]
        if best.time() == time():
            best = next((t for t in times if t.date() == best.date() and t.time() != time()), best)
        return next(
            (t for t in times if t.utcoffset() and abs(t - best) < timedelta(minutes=1)), best
        )

    def title(self, url: str) -> str:
        """The headline offered for sharing, else the heading, else the window's title."""
        names = self._site_names(url)

        def bare(texts: Iterable[object]) -> list[str]:
            tidy = (" ".join(html.unescape(t).split())[:500] for t in texts if isinstance(t, str))
            return [title for text in tidy if (title := _without_site(text, names))]

        headings = bare(self.headings)
        tagged = map(self.tags.get, ("og:title", "twitter:title"))
        declared = bare([*tagged, self._article.get("headline")])
        titles = declared + bare([self._title_tag])
        if not titles:
            return headings[0] if headings else ""
        # Some sites give every page one sharing title, or cut a long one short.
        title = next((t for t in titles if _agrees(t, headings)), titles[0])
        if title.endswith(("…", "...")):
            start = title.rstrip(".… ")
            title = next((t for t in headings + titles if _extends(t, start)), title)
        parts = _SEPARATOR.split(title)
        # A heading shows where the title ends, even if the site's name is given nowhere else.
        for cut in range(1, len(parts), 2):
            for side in ("".join(parts[:cut]), "".join(parts[cut + 1 :])):
                is_long = len(side) > 0.4 * len(title) or len(side.split()) > 4
                if is_long and words_of(side) in map(words_of, headings):
                    return side
        if not declared:
            known = set(words_of(title))
            return next((h for h in headings if len(known.intersection(words_of(h))) > 2), title)
        return title

    def _site_names(self, url: str) -> set[str]:
        publisher = self._article.get("publisher")
        names = [
            self.tags.get("og:site_name"),
            self.tags.get("application-name"),
            publisher.get("name") if isinstance(publisher, dict) else None,
            site_of(url),
            *(label for label in site_of(url).split(".")[:-1] if len(label) > 2),
        ]
        return {_squeezed(name) for name in names if isinstance(name, str)} - {""}


def _agrees(title: str, headings: list[str]) -> bool:
    topic = topic_of(title)
    return any(topic & topic_of(heading) for heading in headings)


def _extends(title: str, start: str) -> bool:
    return title.startswith(start) and not title.endswith(("…", "..."))


def _squeezed(name: str) -> str:
    return "".join(words_of(name)).removeprefix("the")


def _is_site(text: str, names: set[str]) -> bool:
    squeezed = _squeezed(text)
    return squeezed in names or re.sub("(news|online|com)$", "", squeezed) in names


def _without_site(title: str, names: set[str]) -> str:
    """Drop the site's name from either end, and short section names behind a bar."""
    parts = _SEPARATOR.split(title)
    while len(parts) > 1:
        section = "|" in parts[-2] and len(parts[-1].split()) <= 4 <= len(parts[0].split())
        if section or _is_site(parts[-1], names):
            del parts[-2:]
        elif _is_site(parts[0], names):
            del parts[:2]
        else:
            break
    return "" if _is_site(bare := "".join(parts), names) else bare


def _linked_data(tree: HtmlElement) -> Iterator[dict[str, Any]]:
    for script in tree.iter("script"):
        if script.get("type", "").lower() != "application/ld+json":
            continue
        try:
            pending = [json.loads(script.text or "", strict=False)]
        except (ValueError, RecursionError):
            continue
        for thing in pending:
            if isinstance(thing, list):
                pending += thing
            elif isinstance(thing, dict):
                yield thing
                pending += (thing.get("@graph"), thing.get("mainEntity"))
