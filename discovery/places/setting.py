"""Where a story is set: the countries and regions that its articles and their outlets point to."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import fsum, sqrt

from discovery.english.lexicon import is_common_word
from discovery.places.gazetteer import Level, Place
from discovery.places.mentions import Mention, mentions
from discovery.places.outlets import outlet_country
from discovery.records import Article

# Further down, a page is ever more likely to be about something else.
CHARACTERS_READ = 4000
_LEADS_TO_PLACE = re.compile(
    r"\b(?:in|at|near|across|outside|around|from|of|(?:north|south|east|west)(?:ern)?|central"
    r"|downtown)(?: the)? $",
    re.IGNORECASE,
)
_DATELINE_END = re.compile(r"\s*(?:[:(|—–-]|, [A-Z])")
_DATELINE_WITHIN = 300
# So large a place is meant by its name even where the words around it do not say so.
_WELL_KNOWN = 400_000
# What a cue counts for, where a country's name counts for 1.
_OUTLET, _PINNED, _PEOPLE = 2.0, 2.0, 0.5
# The weight of a namesake that the gazetteer lacks, such as a street or a person.
_UNLISTED = 20_000
# The vote for somewhere else, against which a story's own must prevail.
_ELSEWHERE = 0.5

# A country, and a region of it or None for the whole.
Area = tuple[str | None, str | None]


@dataclass(frozen=True)
class Cues:
    """Of one article. `by_name` has what each name in it says for each area."""

    outlet: str | None
    by_name: dict[str, dict[Area, float]] = field(default_factory=dict)
    pinned: dict[str, set[Place]] = field(default_factory=dict)

    @classmethod
    def of(cls, article: Article) -> "Cues":
        text = f"{article.text[:CHARACTERS_READ]}\n{article.title}"
        cues = cls(outlet_country(article))
        found: dict[str, list[Mention]] = {}
        for mention in mentions(text):
            if _is_cue(mention, text):
                found.setdefault(mention.spelt, []).append(mention)
        for spelt, own in found.items():
            if pinned := {place for each in own if each.is_pinned for place in each.places}:
                cues.pinned[spelt] = pinned
            cues.by_name[spelt] = _votes(sorted(pinned, key=repr) or own[0].places, own)
        return cues


def _is_cue(mention: Mention, text: str) -> bool:
    if mention.is_pinned:
        return True
    largest = max(mention.places, key=lambda place: place.weight)
    is_ordinary = is_common_word(mention.spelt) and largest.level is not Level.COUNTRY
    is_whole = mention.opens and mention.closes
    if is_whole and _LEADS_TO_PLACE.search(text, max(0, mention.start - 20), mention.start):
        return True
    if is_whole and mention.start < _DATELINE_WITHIN and _DATELINE_END.match(text, mention.end):
        return not is_ordinary and (
            mention.start == 0 or text[mention.start : mention.end].isupper()
        )
    # "Michael Jordan" is no place, but "The Kenyan" and "Avon Police" point to one.
    return mention.opens and not is_ordinary and largest.weight >= _WELL_KNOWN


def _votes(bearers: Sequence[Place], own: list[Mention]) -> dict[Area, float]:
    is_pinned = any(each.is_pinned for each in own)
    total = fsum(place.weight for place in bearers) + (0 if is_pinned else _UNLISTED)
    votes: dict[Area, float] = defaultdict(float)
    for place in bearers:
        strength = _PEOPLE if place.level is Level.PEOPLE else _PINNED if is_pinned else 1
        vote = strength * sqrt(len(own)) * place.weight / total
        country, region, *_ = place.location
        for area in {(country, None), (country, region)} if country else ():
            votes[area] += vote
    return votes


class Setting:
    """What several articles say together, whatever their order."""

    def __init__(self, cues: Sequence[Cues] = ()) -> None:
        self._cues = cues
        self.outlets = {each.outlet for each in cues if each.outlet}

    def pinned(self, spelt: str) -> set[Place]:
        return {place for each in self._cues for place in each.pinned.get(spelt, ())}

    def support(self, without: str = "", with_outlets: bool = True) -> dict[Area, float]:
        """The mean vote for each area. A name must not speak for itself, so is left `without`."""
        votes: dict[Area, list[float]] = {}
        for area, vote in self._votes(without, with_outlets):
            votes.setdefault(area, []).append(vote)
        return {area: fsum(own) / len(self._cues) for area, own in votes.items()}

    def _votes(self, without: str, with_outlets: bool) -> Iterator[tuple[Area, float]]:
        for each in self._cues:
            if each.outlet and with_outlets:
                yield (each.outlet, None), _OUTLET
            for spelt, votes in each.by_name.items():
                if spelt != without:
                    yield from votes.items()


def shares(support: dict[Area, float]) -> dict[Area, float]:
    """How likely the story is set in each area."""
    rivals: dict[str | None, list[float]] = defaultdict(lambda: [_ELSEWHERE**2])
    for (country, region), vote in support.items():
        rivals[country if region else None].append(vote**2)
    totals = {whole: fsum(squares) for whole, squares in rivals.items()}
    return {
        (country, region): (support[country, None] ** 2 / totals[None])
        * (vote**2 / totals[country] if region else 1)
        for (country, region), vote in support.items()
    }
