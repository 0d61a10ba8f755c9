"""What speaks for and against two facts being one happening."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cached_property
from math import isclose, log, sqrt

from discovery.catalogue import Role
from discovery.english.words import FUNCTION_WORDS
from discovery.entities.names import name_words
from discovery.records import DatePrecision, Kind, Status
from discovery.rows.facts import CLAIMS_COMPARED, Fact, are_of_two_genders, is_same
from discovery.sameness import FOLLOW_UP, are_apart
from discovery.tuples import Filler

SAME_PARTIES = "same parties in one week"

_LONGEST_FOLLOW_UP = 14
_DAYS_LONG = {DatePrecision.DAY: 0, DatePrecision.MONTH: 30, DatePrecision.YEAR: 365}
# Its first letters stand for a word, so that "Israeli" meets "Israel".
_WORD = re.compile(r"\d+(?:[.,-]\d+)*|\b[^\W\d]{2,6}")
_NAMED = {Kind.PERSON: "person", Kind.PLACE: "place"}
_UNNAMED = {Kind.AGE: "age", Kind.SCORE: "score", Kind.COUNT: "count"}


def _sort(filler: Filler) -> str:
    first = filler.entity.first
    if first.is_named:
        return _NAMED.get(first.kind, "name")
    return _UNNAMED.get(first.kind) or ("description" if first.number is None else "amount")


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / sqrt(len(one) * len(other) or 1)


def _words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in _WORD.findall(text.casefold())} - FUNCTION_WORDS


class Outline:
    """One story's fact, as it is compared with others."""

    def __init__(self, fact: Fact) -> None:
        self.fact, self.relation = fact, fact.claims[0].relation
        self.sources = [claim.source for claim in fact.claims[:CLAIMS_COMPARED]]
        self.stated, self.status = fact.stated_date, fact.status
        published = (each.reading.publication for each in self.sources)
        self.reported = min((each.day for each in published if each), default=date.min)
        self.cast: dict[int, list[Filler]] = defaultdict(list)
        for claim in fact.claims[:CLAIMS_COMPARED]:
            for role, fillers in claim.cast.items():
                for each in (each for each in fillers if each.is_firm):
                    if all(each.entity.value != f.entity.value for f in self.cast[role]):
                        self.cast[role].append(each)

    @cached_property
    def period(self) -> tuple[date, date]:
        """When it happened. News without a date is of its own day."""
        if not (stated := self.stated):
            return self.reported, self.reported
        return stated.day, stated.day + timedelta(_DAYS_LONG[stated.precision])

    @cached_property
    def sentences(self) -> set[str]:
        return {each.reading.sentences[each.statement.sentence] for each in self.sources}

    @cached_property
    def names(self) -> set[str]:
        """The words of all names in its first article."""
        named = (each for each in self.sources[0].reading.participants if each.is_named)
        return {word for each in named for word in name_words(each.value)}

    @cached_property
    def topic(self) -> set[str]:
        return set(self.sources[0].reading.topic_words)

    @cached_property
    def words(self) -> set[str]:
        """Those of its cells."""
        fillers = (each for own in self.cast.values() for each in own)
        return _words(each.entity.value for each in fillers)

    @cached_property
    def telling(self) -> set[str]:
        return _words(self.sentences)

    @cached_property
    def opening(self) -> set[str]:
        return _words(self.sources[0].reading.sentences)


def _told_by(one: Outline, other: Outline, text: set[str]) -> float:
    """How much of its cells the other has too, as cells or in these words of its text."""

    def share(at: int, filler: Filler) -> float:
        words = _words([filler.entity.value])
        is_shared = any(is_same(filler, each) for each in other.cast.get(at, ()))
        return 1 if is_shared else len(words & text) / (len(words) or 1)

    shares = [share(at, each) for at, own in one.cast.items() for each in own]
    return sum(shares) / (len(shares) or 1)


def _are_near(one: Filler, other: Filler) -> bool:
    """As a rounded figure is to the exact one."""
    a, b = one.entity.first, other.entity.first
    if a.number is None or b.number is None or Kind.AGE in (a.kind, b.kind):
        return False
    return isclose(a.number, b.number, rel_tol=0.06)


def have_other_names(one: Outline, other: Outline) -> bool:
    """As the rows of one list do, or two reports with other people in one role."""
    if not set(one.sources).isdisjoint(other.sources):
        return True
    for at in one.cast.keys() & other.cast.keys():
        role = one.relation.roles[at]
        ours, theirs = ([f for f in each.cast[at] if f.stands_alone] for each in (one, other))
        if ours and theirs and not any(is_same(a, b) for a in ours for b in theirs):
            are_people = all(f.entity.first.kind is Kind.PERSON for f in (*ours, *theirs))
            if are_people or (role.is_usual and not role.is_joint):
                return True
    return False


def _of_role(role: Role, ours: list[Filler], theirs: list[Filler]) -> Counter[str]:
    found = Counter[str]()
    if alike := next((a for a in ours for b in theirs if is_same(a, b)), None):
        found[f"same {_sort(alike)}"] = 1
        if alike.entity.is_named:
            found["same usual name"] = role.is_usual
            found["same name that does not recur"] = role.is_unrepeated
            is_full = _sort(alike) == "person" and len(name_words(alike.entity.value)) > 1
            found["same person who does not recur"] = (
                role.is_unrepeated and role.is_usual and is_full
            )
            found["another of a pair"] = role.is_joint and all(
                any(a.entity.is_named and not any(is_same(a, b) for b in others) for a in own)
                for own, others in ((ours, theirs), (theirs, ours))
            )
        return found
    one, other = (max(own, key=lambda each: each.entity.is_named) for own in (ours, theirs))
    if one.entity.is_named != other.entity.is_named:
        found["name and description"] = 1
    elif _are_near(one, other):
        found["near number"] = 1
    else:
        found[f"other {max(_sort(one), _sort(other))}"] = 1
        found["other usual participant"] = role.is_usual and one.stands_alone and other.stands_alone
        found["other usual detail"] = role.is_usual and one.is_specific and not one.stands_alone
    found["other gender"] = are_of_two_genders(ours, theirs)
    return found


def _are_two(found: Counter[str], one: Outline, other: Outline) -> bool:
    """Whatever else they share. `found` has what their roles show."""
    # A stranger's term or age must never come to stand beside a name.
    is_stranger = found["name and description"] and (found["other amount"] or found["other age"])
    if is_stranger or found["other gender"]:
        return True
    if found["same name that does not recur"]:
        return False
    is_elsewhere = found["same person"] and found["other place"]
    return are_apart(one.stated, other.stated) or bool(
        is_elsewhere and one.fact.story is not other.fact.story
    )


def likeness(one: Outline, other: Outline) -> dict[str, float] | None:
    """None if they cannot be one."""
    if have_other_names(one, other):
        return None
    found = Counter[str]()
    for at in one.cast.keys() & other.cast.keys():
        if one.cast[at] and other.cast[at]:
            found += _of_role(one.relation.roles[at], one.cast[at], other.cast[at])
    if _are_two(found, one, other):
        return None
    days = max(0, (max(one.period[0], other.period[0]) - min(one.period[1], other.period[1])).days)
    exact = [each.stated and each.stated.precision is DatePrecision.DAY for each in (one, other)]
    is_one_day = all(exact) and not days
    differences = {name for name in found if name.startswith(("other", "another"))}
    is_alike = not differences
    parties = min(found["same person"] + found["same name"], found["same usual name"])
    is_one_story = one.fact.story is other.fact.story
    # One person's two charges or honours, in one story, are one row.
    is_one_case = "same person who does not recur" in found and (
        is_one_story or "same age" in found
    )
    allowed = {
        "other description",
        *(("other name", "other place", "other usual detail") if is_one_case else ()),
    }
    has_same_parties = (parties > 1 or is_one_case) and differences <= allowed
    are_dates_apart = are_apart(one.stated, other.stated)
    # Then it is the same happening, however late it is told again.
    is_once = "same person who does not recur" in found and is_alike and not are_dates_apart
    if days > _LONGEST_FOLLOW_UP and not is_once and one.sentences.isdisjoint(other.sentences):
        return None
    is_one_article = not {s.article_id for s in one.sources}.isdisjoint(
        each.article_id for each in other.sources
    )
    sides = (one, other), (other, one)
    in_sentence = sorted(_told_by(a, b, b.telling) for a, b in sides)
    in_article = sorted(_told_by(a, b, b.opening) for a, b in sides)
    return {
        **found,
        SAME_PARTIES: has_same_parties and days <= FOLLOW_UP.days,
        "no difference": is_alike,
        "fewest cells": min(len(one.cast), len(other.cast), 4),
        "cells in the other's sentence": in_sentence[1],
        "cells in each other's sentences": in_sentence[0],
        "cells in the other's article": in_article[1] * (not is_one_article),
        "cells in each other's articles": in_article[0] * (not is_one_article),
        "sentences' words": _overlap(one.telling, other.telling) * (not is_one_article),
        "one wording": one.sources[0].statement.trigger == other.sources[0].statement.trigger,
        "days apart": log(1 + days) * (not is_once),
        "dates differ": are_dates_apart,
        "dates agree": is_one_day,
        "reports apart": log(1 + abs((one.reported - other.reported).days))
        * (not is_one_day and not is_once),
        "plan and outcome": {one.status, other.status} == {Status.PLANNED, Status.HAPPENED},
        "one story": is_one_story,
        "one article": is_one_article,
        "one sentence": is_one_article and not one.sentences.isdisjoint(other.sentences),
        "repeated sentence": not is_one_article and not one.sentences.isdisjoint(other.sentences),
        "cells' words": _overlap(one.words, other.words),
        "articles' names": _overlap(one.names, other.names) * (not is_one_article),
        "articles' topics": _overlap(one.topic, other.topic) * (not is_one_article),
    }
