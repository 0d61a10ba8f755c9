"""Telling an edited or mended article from a different one. In doubt, both are kept."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from datetime import timedelta
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from crawler.urls import key_of, plain_form, resolve, site_of
from discovery.records import Article

_WORD = re.compile(r"\w+")
_COMPARED_CHARS = 20_000


class Key(Enum):
    """What an earlier version can be looked up by."""

    WORDING = auto()
    ID = auto()
    ADDRESS = auto()
    HEADLINE = auto()


class Shares(NamedTuple):
    """Of the shorter text's pairs of words, and of its names and numbers, those in the other."""

    phrases: float
    particulars: float


_EDITED = Shares(0.6, 0.6)
# One name is much of a single sentence.
_BRIEF_WORDS, _BRIEF_EDITED = 30, Shares(0.51, 0.5)
_EDITED_UNDER_ONE_HEADLINE = Shares(0.25, 0.5)
# A daily report keeps its address and its phrases, and changes its figures.
_EDITED_ON_ANOTHER_DAY = Shares(0.6, 0.7)
# A site's short articles may be mostly its furniture.
_EDITED_UNDER_ANOTHER_HEADLINE = Shares(0.85, 0.75)


class Version:
    """A stored article. Of one that was purged, only its source and time are left."""

    def __init__(
        self, id_: int, article: Article, current: int, removed: bool = False, purged: bool = False
    ) -> None:
        self.id = id_
        self.article = article
        # The id of the version that stands for it, which may be its own.
        self.current = current
        self.removed = removed
        self.purged = purged

    @cached_property
    def wording(self) -> str:
        return " ".join(self.article.text.split())

    @cached_property
    def _url(self) -> str | None:
        return resolve(self.article.url) if self.article.url else None

    @property
    def address(self) -> str | None:
        return plain_form(self._url) if self._url else self.article.url

    @property
    def site(self) -> str | None:
        return self._url and site_of(self._url)

    @property
    def outlet(self) -> str:
        return (self.article.source or "").casefold().removeprefix("www.")

    @cached_property
    def keys(self) -> dict[Key, int]:
        a = self.article
        texts = {
            Key.WORDING: self.wording,
            Key.ID: a.external_id,
            Key.ADDRESS: self.address,
            Key.HEADLINE: a.title and a.published_at and f"{a.published_at.date()} {a.title}",
        }
        return {key: int(key_of(f"{key.name} {t}")[:15], 16) for key, t in texts.items() if t}

    @cached_property
    def words(self) -> list[str]:
        return _WORD.findall(self.article.text[:_COMPARED_CHARS])

    @cached_property
    def phrases(self) -> set[tuple[str, str]]:
        return set(pairwise(map(str.lower, self.words)))

    @cached_property
    def particulars(self) -> set[str]:
        """Numbers, and words that are never in lower case."""
        plain = set(filter(str.islower, self.words))
        return {word.lower() for word in self.words} - plain


class Candidate(NamedTuple):
    version: Version
    shared: set[Key]


def earlier_version(new: Version, candidates: Sequence[Candidate], first: int) -> Version | None:
    """Of the stored articles that share a key with this one, any that is the same article.

    Those from the id `first` on came in with it, so it cannot be one of them read again.
    """
    articles = Counter(k for k, _ in {(k, c.version.current) for c in candidates for k in c.shared})
    for old, shared in sorted(
        candidates, key=lambda c: (Key.WORDING not in c.shared, -len(c.shared), -c.version.id)
    ):
        if old.purged:
            is_same = _is_purged_one(new, old, shared, {k for k in shared if articles[k] == 1})
        elif old.id < first <= old.current and shared.isdisjoint({Key.ID, Key.ADDRESS}):
            is_same = False  # Another record has just turned out to be it.
        else:
            is_same = _is_same_article(new, old, shared, together=old.id >= first)
        if is_same:
            return old
    return None


def supersedes(new: Version, matched: Version, current: Version) -> bool:
    """Whether an article takes the place of the current version of the one that it matched."""
    a, b = new.article, current.article
    is_refetched = a.fetched_at and b.fetched_at and a.fetched_at != b.fetched_at
    if current.purged or (a.fetched_at and b.fetched_at and a.fetched_at < b.fetched_at):
        return False
    if new.wording == current.wording:
        told = [
            (v.article.external_id, v.address, v.outlet, v.article.title) for v in (new, current)
        ]
        pairs = [*zip(*told, strict=True), (a.published_at, b.published_at)]
        return any(now and now != before for now, before in pairs)
    # A teaser is no correction.
    if 2 * len(new.wording) < len(current.wording) and new.wording[:-20] in current.wording:
        return False
    is_older = a.published_at and b.published_at and a.published_at.date() < b.published_at.date()
    return bool(is_refetched) or not (is_older or new.wording == matched.wording)


def completed(new: Version, old: Version) -> Article:
    """With the fields that only its predecessor has. A headline may repeat what was corrected."""
    names = ["external_id", "url", "source", "published_at"]
    names += ["title"] * (new.wording == old.wording)
    gaps = {name: getattr(old.article, name) for name in names if not getattr(new.article, name)}
    return replace(new.article, **gaps)


def has_day_and_month_swapped(one: Article, other: Article) -> bool:
    a, b = one.published_at, other.published_at
    return bool(a and b and a != b and (a.year, a.month, a.day) == (b.year, b.day, b.month))


def _is_same_article(new: Version, old: Version, shared: set[Key], together: bool) -> bool:
    a, b = new.article, old.article
    if Key.ADDRESS not in shared and (
        _differ(new.outlet, old.outlet) or _differ(new.site, old.site)
    ):
        return False
    if Key.ADDRESS in shared or Key.ID in shared:
        return Key.WORDING in shared or _is_edited(new, old)
    if old.removed and Key.WORDING in shared:
        return True
    if _differ(a.external_id, b.external_id) or _differ(new.address, old.address):
        return False
    if Key.WORDING not in shared:
        return not together and _is_edited(new, old)
    # With neither id nor address, a rerun may fill in any field, and change the title or the date.
    if _differ(a.published_at, b.published_at):
        has_one_title = bool(a.title) and a.title == b.title
        return not together and (has_one_title or has_day_and_month_swapped(a, b))
    return not (together and _differ(a.title, b.title))


def _is_purged_one(new: Version, old: Version, shared: set[Key], its_own: set[Key]) -> bool:
    """With no text to compare, it takes the same wording, or a key that no other article has."""
    if Key.ADDRESS not in shared and _differ(new.outlet, old.outlet):
        return False
    a, b = new.article.published_at, old.article.published_at
    return (
        Key.WORDING in shared
        or (Key.ADDRESS in its_own and not (a and b and abs(a - b) > timedelta(hours=20)))
        or (Key.ID in its_own and bool(a) and a == b)
    )


def _is_edited(new: Version, old: Version) -> bool:
    needed = _needed(new, old)
    return (
        _share(new.phrases, old.phrases) >= needed.phrases
        and _share(new.particulars, old.particulars, if_none=1) >= needed.particulars
    )


def _needed(new: Version, old: Version) -> Shares:
    a, b = new.article, old.article
    one, other = (set(_WORD.findall(article.title.lower())) for article in (a, b))
    if _share(one, other, if_none=1) < 0.4:
        return _EDITED_UNDER_ANOTHER_HEADLINE
    if a.published_at and b.published_at and a.published_at.date() != b.published_at.date():
        return _EDITED_ON_ANOTHER_DAY
    if a.title and a.title == b.title:
        return _EDITED_UNDER_ONE_HEADLINE
    return _BRIEF_EDITED if len(old.words) < _BRIEF_WORDS else _EDITED


def _share(one: Set[object], other: Set[object], if_none: float = 0) -> float:
    return len(one & other) / fewer if (fewer := min(len(one), len(other))) else if_none


def _differ(one: object, other: object) -> bool:
    return bool(one and other and one != other)
