"""What is compared of two facts: their casts, times and words."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cached_property
from sys import intern

from discovery.english.words import FUNCTION_WORDS
from discovery.entities.names import name_words
from discovery.records import DatePrecision
from discovery.rows.facts import CLAIMS_COMPARED, Fact
from discovery.tuples import Filler

_DAYS_LONG = {DatePrecision.DAY: 0, DatePrecision.MONTH: 30, DatePrecision.YEAR: 365}
# Its first letters stand for a word, so that "Israeli" meets "Israel".
_WORD = re.compile(r"\d+(?:[.,-]\d+)*|\b[^\W\d]{2,6}")


def stems(texts: Iterable[str]) -> set[str]:
    return set(map(intern, set(_WORD.findall(" ".join(texts).casefold())) - FUNCTION_WORDS))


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

    def days_from(self, other: "Outline") -> int:
        (start, end), (other_start, other_end) = self.period, other.period
        return max(0, (max(start, other_start) - min(end, other_end)).days)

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
    def cells(self) -> list[tuple[int, Filler, set[str]]]:
        """Each filler with its role and its words."""
        return [(at, f, stems([f.entity.value])) for at, own in self.cast.items() for f in own]

    @cached_property
    def words(self) -> set[str]:
        """Those of its cells."""
        return {word for *_, words in self.cells for word in words}

    @cached_property
    def telling(self) -> set[str]:
        return stems(self.sentences)

    @cached_property
    def opening(self) -> set[str]:
        return stems(self.sources[0].reading.sentences)
