"""Finds the gazetteer's names in a text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from discovery.places.gazetteer import AFTER_COMMA, Level, Place, places, spelling

_WORD = r"[^\W\d_a-z](?:[^\W\d_]|[.'’](?=[^\W\d_])(?!s\b))*"
_JOINER = r"(?:(?<=\b(?:St|Mt|Ft))\.? |[ -](?:(?:of(?: the)?|and|de[l]?|da|es|al|el|on|upon)[ -])?)"
_CAPITALISED = re.compile(rf"(?<![\w'’]){_WORD}(?:{_JOINER}{_WORD})*")
_PART = re.compile(r"[^ -]+")
_COMMA = re.compile(r"\.?, ")
_MOST_WORDS = 5
_WHOLES = (Level.COUNTRY, Level.REGION, Level.AREA)


class Mention(NamedTuple):
    """`is_pinned` if a comma and its state or country follow, which leaves only the `places` there.

    `opens` and `closes` tell whether it begins and ends its run of capitalised words.
    """

    spelt: str
    start: int
    end: int
    places: tuple[Place, ...]
    opens: bool
    closes: bool
    is_pinned: bool = False


def mentions(text: str) -> list[Mention]:
    """The longest names, from left to right. In "Kent, Ohio" both are found."""
    found: list[Mention] = []
    last: re.Match[str] | None = None
    for run in _CAPITALISED.finditer(text):
        follows = bool(last and _COMMA.fullmatch(text, last.end(), run.start()))
        own = list(_in_run(text, run, follows))
        if follows and own and own[0].opens and last and found and found[-1].end == last.end():
            found[-1], own[0] = _pinned(found[-1], own[0])
        found += (each for each in own if each.is_pinned or each.spelt[0] != AFTER_COMMA)
        last = run
    return found


def _in_run(text: str, run: re.Match[str], follows_comma: bool) -> Iterator[Mention]:
    if follows_comma and (states := places(short := AFTER_COMMA + spelling(run[0]))):
        # "Ill." and "IL" are states, but "Man" is none.
        is_pinned = len(run[0]) > 2 and text.startswith(".", run.end()) and not run[0].isupper()
        if is_pinned or run[0].isupper() or text.startswith(".", run.end()):
            yield Mention(short, *run.span(), states, True, True, is_pinned)
            return
    words = [word.span() for word in _PART.finditer(text, *run.span())]
    at = 0
    while at < len(words):
        start, taken = words[at][0], 1
        for count in range(min(_MOST_WORDS, len(words) - at), 0, -1):
            last, end = words[at + count - 1]
            if text[start].islower() or text[last].islower() or text[start:end] in ("Us", "La"):
                continue
            if own := places(spelt := spelling(text[start:end])):
                yield Mention(spelt, start, end, own, start == run.start(), end == run.end())
                taken = count
                break
        at += taken


def _pinned(part: Mention, whole: Mention) -> tuple[Mention, Mention]:
    """Both as they were, unless the one can lie in the other."""
    pairs = [(a, b) for a in part.places for b in whole.places if lies_in(a, b)]
    if not pairs or part.spelt == whole.spelt:
        return part, whole
    # Before the river Mississippi, which tells only the country, comes the state.
    pairs = [(a, b) for a, b in pairs if b.level is not Level.AREA] or pairs
    parts, wholes = (tuple(dict.fromkeys(side)) for side in zip(*pairs, strict=True))
    return part._replace(places=parts, is_pinned=True), whole._replace(
        places=wholes, is_pinned=True
    )


def lies_in(part: Place, whole: Place) -> bool:
    (country, region, *_), outer = part.location, whole.location
    if whole.level not in _WHOLES or part.level in (Level.COUNTRY, Level.PEOPLE):
        return False
    return bool(country) and country == outer.country and outer.region in (None, region)
