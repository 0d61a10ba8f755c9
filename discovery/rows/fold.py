"""Joins the facts of different stories that tell of one happening, as a follow-up does."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import combinations

from discovery.entities.names import name_words
from discovery.records import Kind
from discovery.rows.facts import Fact
from discovery.sameness import is_same_time, times_near
from discovery.stories import key_of

_MOST_MARKS = 6


def _day(fact: Fact) -> date:
    published = fact.first_published
    return published.day if published else date.min


def _marks(fact: Fact) -> Iterator[object]:
    """What another report of it would share: a person, a name and one more thing, or a sentence."""
    things: dict[tuple[int, object], bool] = {}
    for claim in fact.claims:
        for role, fillers in claim.cast.items():
            for entity in (each.entity for each in fillers if each.is_firm and each.is_specific):
                words = name_words(entity.value)
                things[role, entity.first.number or words] = entity.is_named
                if entity.is_named and entity.first.kind is Kind.PERSON and len(words) > 1:
                    yield role, words
    for pair in combinations(list(things)[:_MOST_MARKS], 2):
        if things[pair[0]] or things[pair[1]]:
            yield sorted(pair, key=repr)
    # Serial articles repeat a sentence word for word, under many headlines.
    first = fact.claims[0].source
    yield first.reading.sentences[first.statement.sentence]


def keys(fact: Fact, seeking: bool) -> set[int]:
    """Two facts can be folded only if one is filed under a key that the other seeks."""
    times = times_near(_day(fact), fact.stated_date, seeking)
    return {key_of((fact.table, mark, time)) for mark in _marks(fact) for time in times}


def _is_follow_up(earlier: Fact, later: Fact) -> bool:
    return (
        earlier.story is not later.story
        and is_same_time(earlier.stated_date, later.stated_date, _day(later) - _day(earlier))
        and earlier.agreement(later.claims[0]) is not None
    )


def fold(facts: Iterable[Fact]) -> list[Fact]:
    """Each joins the first that it follows up, judged by what that one's own story says."""
    joined: dict[Fact, Fact] = {}
    filed: dict[int, list[tuple[int, Fact]]] = defaultdict(list)
    for place, fact in enumerate(sorted(facts, key=lambda each: (_day(each), each.story.rank))):
        near = dict(entry for key in keys(fact, seeking=True) for entry in filed.get(key, ()))
        earlier = (near[at] for at in sorted(near) if _is_follow_up(near[at], fact))
        agreeing = (e for e in earlier if joined[e].agreement(fact.claims[0]) is not None)
        if first := next(agreeing, None):
            joined[first].add(fact.claims)
        else:
            joined[fact] = Fact(list(fact.claims))
            for key in keys(fact, seeking=False):
                filed[key].append((place, fact))
    return list(joined.values())
