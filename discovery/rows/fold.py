"""Joins the facts that tell of one happening: headline and lead, follow-up and anniversary."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import chain, product

from discovery.english.lexicon import is_common_word
from discovery.entities.names import acronyms, name_words
from discovery.records import DatePrecision, Kind
from discovery.rows.comparison import have_other_names
from discovery.rows.facts import CLAIMS_COMPARED, Fact
from discovery.rows.judges import judge
from discovery.rows.likeness import SAME_PARTIES, likeness
from discovery.rows.outlines import Outline
from discovery.sameness import weeks_near
from discovery.stories import key_of
from discovery.tuples import ASSERTED, Filler

_LIKELY = 0.5
# A chain of near reports must not lead away from the first.
_NEAR_THE_FIRST = 0.2
_MOST_MARKS = 24
# Under one key, a fact is compared with the latest so many.
MOST_COMPARED = 16
# A smaller number is shared by chance.
_TELLING_NUMBER = 100


def _spellings(filler: Filler) -> Iterator[object]:
    """What any other way of writing it would share."""
    first, words = filler.entity.first, name_words(filler.entity.value)
    if (first.number or 0) > _TELLING_NUMBER:
        yield first.number
    elif first.is_named:
        yield words
        if first.kind is not Kind.PLACE and len(words) > 1:
            short = words[-1] if first.kind is Kind.PERSON else words[0]
            yield from [] if is_common_word(short) else [(short,)]
        if first.kind is Kind.ORGANIZATION and len(words) > 2:
            yield from sorted(acronyms(filler.entity.value))


def _times(outline: Outline, seeking: bool) -> Iterator[object]:
    """Its weeks, and its year, under which the vaguely dated meet the exactly dated."""
    start, stated = outline.period[0], outline.stated
    is_vague = stated is not None and stated.precision is not DatePrecision.DAY
    yield from {week for day in (outline.reported, start) for week in weeks_near(day, seeking)}
    yield start.year, is_vague or seeking
    if is_vague and seeking:
        yield start.year, False


class _Entry(Outline):
    """Facts of two stories can be folded only if one is filed under a key that the other seeks."""

    def __init__(self, fact: Fact) -> None:
        super().__init__(fact)
        # Serial articles repeat a sentence word for word, under many headlines.
        marks: list[object] = [min(self.sentences)]
        timeless: list[object] = []
        for at, fillers in self.cast.items():
            for each in fillers:
                marks += _spellings(each)
                if self.relation.roles[at].is_unrepeated and each.stands_alone:
                    timeless.append((at, name_words(each.entity.value)))
        self._marks, self._timeless = marks[:_MOST_MARKS], timeless[:_MOST_MARKS]
        self.chances: dict[Fact, float] = {}

    def keys(self, seeking: bool) -> list[object]:
        table, timed = self.fact.table, product(self._marks, _times(self, seeking))
        return [(table, key) for key in chain(timed, self._timeless)]

    @cached_property
    def stored_keys(self) -> list[int]:
        return [key_of(key) for key in self.keys(seeking=False)]

    def chance(self, earlier: Outline) -> float:
        if earlier.fact not in self.chances:
            self.chances[earlier.fact] = _chance(earlier, self)
        return self.chances[earlier.fact]


def _chance(earlier: Outline, later: Outline) -> float:
    """That they are one happening. A denial or a rumour counts only where it clearly fits."""
    if not (signals := likeness(earlier, later)):
        return 0
    is_contrary = (earlier.status in ASSERTED) != (later.status in ASSERTED)
    if is_contrary and earlier.fact.agreement(later.fact.claims[0]) is None:
        return 0
    # The judge sees few such pairs, nearly all of them one, and would go by their wording.
    return max(judge("likeness")(signals), _LIKELY * signals[SAME_PARTIES])


def _admits(group: list[_Entry], newcomer: _Entry) -> bool:
    return newcomer.chance(group[0]) >= _NEAR_THE_FIRST and not any(
        have_other_names(each, newcomer) for each in group[1:CLAIMS_COMPARED]
    )


class Folder:
    """Remembers what it has worked out, so that it costs little to fold again with more facts."""

    def __init__(self) -> None:
        self._entry = cache(_Entry)

    def filed_under(self, fact: Fact) -> list[int]:
        return self._entry(fact).stored_keys

    def sought_by(self, facts: Iterable[Fact]) -> set[int]:
        return set(map(key_of, {key for f in facts for key in self._entry(f).keys(seeking=True)}))

    def fold(self, facts: Iterable[Fact], bystanders: Iterable[Fact] = ()) -> list[Fact]:
        """Each joins the earlier one that it most resembles, by what their own stories say.

        The `bystanders` are compared with the facts, but not with each other.
        """
        aside = dict.fromkeys(map(self._entry, bystanders))
        entries = [*map(self._entry, facts), *aside]
        entries.sort(key=lambda each: (each.reported, each.fact.story.rank))
        groups: list[list[_Entry]] = []
        filed: dict[object, list[int]] = defaultdict(list)
        for place, entry in enumerate(entries):
            own_story = entry.fact.table, entry.fact.story
            sought = filter(None, map(filed.get, (own_story, *entry.keys(seeking=True))))
            near = {at for places in sought for at in places[-MOST_COMPARED:]}
            if entry in aside:
                near = {at for at in near if entries[at] not in aside}
            ranked = sorted((-entry.chance(entries[at]), at) for at in near)
            likely = (groups[at] for chance, at in ranked if -chance >= _LIKELY)
            groups.append(next((group for group in likely if _admits(group, entry)), []))
            groups[place].append(entry)
            for key in {own_story, *entry.keys(seeking=False)}:
                filed[key].append(place)
        firsts = (group for group, each in zip(groups, entries, strict=True) if group[0] is each)
        return [Fact([claim for each in group for claim in each.fact.claims]) for group in firsts]


def fold(facts: Iterable[Fact]) -> list[Fact]:
    return Folder().fold(facts)
