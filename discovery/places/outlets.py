"""The country of an outlet, as far as its address tells."""

import re

from discovery.places.gazetteer import Level, countries, places
from discovery.records import Article

_HOST = re.compile(r"(?:\w+://)?(?:www\.)?([a-z0-9.-]+\.[a-z]{2,})(?:[:/?#]|$)")
# These countries sell their domains to all the world.
_FOR_SALE = frozenset(("ai", "cc", "co", "fm", "gg", "io", "is", "ly", "me", "to", "tv", "ws"))
_ENDINGS = {"uk": "GB", "scot": "GB", "wales": "GB", "gov": "US", "edu": "US", "mil": "US"}
# Of a broadcaster in the United States: wxyz.com, fox8.com.
_CALL_SIGN = re.compile(r"(?:[kw][a-z]{2,3}\d{0,2}|(?:abc|cbs|fox|nbc)\d\w*)\.com")
_SHORTEST_NAME, _LONGEST_NAME = 5, 12


def host_of(article: Article) -> str | None:
    found = (_HOST.match(each.lower()) for each in (article.url, article.source) if each)
    return next((match[1] for match in found if match), None)


def outlet_country(article: Article) -> str | None:
    """By its domain's ending, a call sign, or a country in its name: timesofindia.example."""
    if not (host := host_of(article)):
        return None
    name, _, ending = host.rpartition(".")
    if ending in _ENDINGS or (ending.upper() in countries() and ending not in _FOR_SALE):
        return _ENDINGS.get(ending, ending.upper())
    if _CALL_SIGN.fullmatch(host):
        return "US"
    edges = (
        edge
        for size in range(_LONGEST_NAME, _SHORTEST_NAME - 1, -1)
        for label in re.split(r"[.-]", name)
        if len(label) >= size
        for edge in (label[:size], label[-size:])
    )
    named = (place for edge in edges for place in places(edge) if place.weight > 2e6)
    # Indiana is not India, and is found first for being longer.
    return next((each.location.country for each in named if each.level is not Level.PEOPLE), None)
