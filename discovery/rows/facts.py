"""A fact is all the claims of one happening, in whatever words and articles."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property, lru_cache
from math import prod

from discovery.english.lexicon import WORDS_CACHED
from discovery.entities.gender import FEMALE, MALE
from discovery.entities.names import are_variants, name_words, title_of
from discovery.records import EventDate, Kind, Status
from discovery.rows.apply import Claim
from discovery.sameness import are_apart, best_date
from discovery.stories import Story
from discovery.tuples import ASSERTED, Filler

# Articles of one story share their sources and their wording, so each further one counts in part.
_WEIGHT_OF_AGREEMENT = 0.4
CLAIMS_COMPARED = 12
_NEWS_FOR = timedelta(days=366)
_TELLING_APART = (Kind.SCORE, Kind.AGE)


def agreed(probabilities: Iterable[tuple[int, float]]) -> float:
    """One probability from those that articles give, each with its id."""
    best, *others = sorted(dict(sorted(probabilities)).values(), reverse=True)
    return 1 - (1 - best) * prod(1 - _WEIGHT_OF_AGREEMENT * each for each in others[:3])


def _genders(fillers: list[Filler]) -> set[bool]:
    nouns = (noun for each in fillers for noun in each.entity.nouns)
    return {noun in FEMALE for noun in nouns if noun in FEMALE or noun in MALE}


def are_of_two_genders(ours: list[Filler], theirs: list[Filler]) -> bool:
    return len(own := _genders(ours)) == 1 and _genders(theirs) == {not own.pop()}


def is_same(one: Filler, other: Filler) -> bool:
    a, b = one.entity, other.entity
    if a is b:
        return True
    if a.first.number is not None and b.first.number is not None:
        are_others = one.article_id == other.article_id and len(_genders([one, other])) > 1
        return (a.first.number, a.first.unit) == (b.first.number, b.first.unit) and not are_others
    # An article that has two names, one within the other, means two things by them.
    if (is_named := a.is_named) != b.is_named or (is_named and one.article_id == other.article_id):
        return False
    return _are_worded_alike(a.value, b.value, is_named)


@lru_cache(WORDS_CACHED)
def _are_worded_alike(one: str, other: str, are_names: bool) -> bool:
    words, others = set(name_words(one)), set(name_words(other))
    is_alike = words <= others or others <= words or (are_names and are_variants(one, other))
    return is_alike and {title_of(one), title_of(other)} != {"mr", "ms"}


@dataclass(eq=False)
class Fact:
    """`claims` has the surest of its own story first."""

    claims: list[Claim]
    _articles: set[int] = field(init=False)

    def __post_init__(self) -> None:
        self._articles = {claim.source.article_id for claim in self.claims}

    @property
    def table(self) -> int:
        return self.claims[0].table

    @property
    def story(self) -> Story:
        return self.claims[0].source.story

    @property
    def probability(self) -> float:
        sources = (claim.source for claim in self.claims)
        return agreed((each.article_id, each.statement.probability) for each in sources)

    @cached_property
    def stated_date(self) -> EventDate | None:
        """A plan's date does not count once the thing has happened."""
        status, statements = self.status, (claim.source.statement for claim in self.claims)
        return best_date(each.date for each in statements if each.status is status)

    @property
    def first_published(self) -> EventDate | None:
        """As news, which an article that only recalls it is not."""
        sources = (claim.source for claim in self.claims)
        return best_date(s.reading.publication for s in sources if not s.statement.is_recalled)

    @property
    def is_history(self) -> bool:
        """Whether it was first told long after. The archive has such events only by chance."""
        told = best_date(claim.source.reading.publication for claim in self.claims)
        stated = self.stated_date
        return bool(told and stated and told.day - stated.day > _NEWS_FOR)

    @cached_property
    def status(self) -> Status:
        """What most of the firm reports of the latest day say."""

        def recency(claim: Claim) -> tuple[bool, date]:
            published = claim.source.reading.publication
            return (
                claim.source.statement.probability >= 0.5,
                published.day if published else date.min,
            )

        latest = max(map(recency, self.claims))
        votes: dict[Status, float] = defaultdict(float)
        for claim in self.claims:
            statement = claim.source.statement
            votes[statement.status] += statement.probability * (recency(claim) == latest)
        return max(votes, key=votes.__getitem__)

    def fillers(self, role: int) -> list[Filler]:
        return [filler for claim in self.claims for filler in claim.cast.get(role, ())]

    def add(self, claims: Iterable[Claim]) -> None:
        for claim in claims:
            self.claims.append(claim)
            self._articles.add(claim.source.article_id)
        for outdated in ("status", "stated_date"):
            vars(self).pop(outdated, None)

    @cached_property
    def _surest(self) -> "Fact":
        return Fact(self.claims[:CLAIMS_COMPARED])

    def agreement(self, claim: Claim) -> int | None:
        """By how much the claim's likenesses outnumber its differences. None if it is another.

        It takes more to contradict a fact than to add to it.
        """
        known, source = self._surest if len(self.claims) > CLAIMS_COMPARED else self, claim.source
        status, date = source.statement.status, source.statement.date
        if status is known.status and are_apart(known.stated_date, date):
            return None
        is_strict = is_contrary = (status in ASSERTED) != (known.status in ASSERTED)
        # Two reports that each name somebody must have something in common.
        is_strict |= known.claims[0].has_name and claim.has_name
        is_strict |= status is not known.status and source.article_id in self._articles
        balance = 0
        for role, fillers in claim.cast.items():
            everyone = known.fillers(role)
            ours, theirs = ([each for each in own if each.is_firm] for own in (everyone, fillers))
            if alike := [b for b in theirs if any(is_same(a, b) for a in everyone)]:
                balance += any(each.is_specific for each in alike)
            elif ours and theirs:
                if source.article_id in self._articles or _are_others(ours, theirs):
                    return None
                # Whether two places are one, folding can tell better.
                if all(any(each.entity.is_named for each in own) for own in (ours, theirs)):
                    return None
                is_specific = any(each.is_specific for each in (*ours, *theirs))
                balance -= is_contrary and is_specific
        return balance if balance >= is_strict else None


def _are_others(ours: list[Filler], theirs: list[Filler]) -> bool:
    """Tolls rise, and places and descriptions vary, but other names mean other people."""

    def is_telling(filler: Filler) -> bool:
        return filler.stands_alone or filler.entity.first.kind in _TELLING_APART

    if any(map(is_telling, ours)) and any(map(is_telling, theirs)):
        return True
    return are_of_two_genders(ours, theirs)


def facts_of(claims: Iterable[Claim]) -> list[Fact]:
    """Join the claims of each story. One that fits several of its facts alike adds to none."""
    found: dict[tuple[Story, int], list[Fact]] = defaultdict(list)
    for claim in sorted(claims, key=_telling_first):
        facts = found[claim.source.story, claim.table]
        fits = [(fit, fact) for fact in facts if (fit := fact.agreement(claim)) is not None]
        best = max((fit for fit, _ in fits), default=None)
        homes = [fact for fit, fact in fits if fit == best]
        if not homes:
            facts.append(Fact([claim]))
        elif len(homes) == 1:
            homes[0].add([claim])
    return [fact for facts in found.values() for fact in _without_misreadings(facts)]


def _without_misreadings(facts: list[Fact]) -> list[Fact]:
    """A fact that has only some of a fuller one's names, and in other roles, garbles that one."""
    if len(facts) == 1:
        return facts
    casts = {
        fact: {
            f.entity: role
            for role, own in fact.claims[0].cast.items()
            for f in own
            if f.stands_alone
        }
        for fact in facts
    }

    def garbles(fact: Fact, fuller: Fact) -> bool:
        own, whole = casts[fact], casts[fuller]
        is_crossed = own.keys() < whole.keys() and not own.items() <= whole.items()
        return (
            is_crossed
            and fact.status is fuller.status
            and not are_apart(fact.stated_date, fuller.stated_date)
        )

    rivals = facts[:CLAIMS_COMPARED]
    return [fact for fact in facts if not any(garbles(fact, each) for each in rivals)]


def _telling_first(claim: Claim) -> float:
    specific = (each for own in claim.cast.values() for each in own if each.is_specific)
    return -claim.source.statement.probability * (1 + sum(f.argument.probability for f in specific))
