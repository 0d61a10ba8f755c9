"""Joins the facts that tell of one happening: headline and lead, follow-up and anniversary."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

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
_MOST_COMPARED = 16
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


def _keys(outline: Outline, seeking: bool) -> set[int]:
    table, roles = outline.fact.table, outline.relation.roles
    # Serial articles repeat a sentence word for word, under many headlines.
    marks: list[object] = [min(outline.sentences)]
    timeless: list[object] = []
    for at, fillers in outline.cast.items():
        for each in fillers:
            marks += _spellings(each)
            if roles[at].is_unrepeated and each.stands_alone:
                timeless.append((at, name_words(each.entity.value)))
    times = list(_times(outline, seeking))
    timed = ((mark, time) for mark in marks[:_MOST_MARKS] for time in times)
    return {key_of((table, key)) for key in (*timed, *timeless[:_MOST_MARKS])}


def keys(fact: Fact, seeking: bool) -> set[int]:
    """Facts of two stories can be folded only if one is filed under a key that the other seeks."""
    return _keys(Outline(fact), seeking)


def _chance(earlier: Outline, later: Outline) -> float:
    """That they are one happening. A denial or a rumour counts only where it clearly fits."""
    if not (signals := likeness(earlier, later)):
        return 0
    is_contrary = (earlier.status in ASSERTED) != (later.status in ASSERTED)
    if is_contrary and earlier.fact.agreement(later.fact.claims[0]) is None:
        return 0
    # The judge sees few such pairs, nearly all of them one, and would go by their wording.
    return max(judge("likeness")(signals), _LIKELY * signals[SAME_PARTIES])


def _admits(group: list[Outline], newcomer: Outline) -> bool:
    return _chance(group[0], newcomer) >= _NEAR_THE_FIRST and not any(
        have_other_names(each, newcomer) for each in group[1:CLAIMS_COMPARED]
    )


def fold(facts: Iterable[Fact]) -> list[Fact]:
    """Each joins the earlier one that it most resembles, by what their own stories say."""
    outlines = sorted(map(Outline, facts), key=lambda each: (each.reported, each.fact.story.rank))
    groups: list[list[Outline]] = []
    filed: dict[object, list[int]] = defaultdict(list)
    for place, outline in enumerate(outlines):
        own_story = outline.fact.table, outline.fact.story
        sought = (own_story, *_keys(outline, seeking=True))
        near = {at for key in sought for at in filed.get(key, [])[-_MOST_COMPARED:]}
        ranked = sorted((-_chance(outlines[at], outline), at) for at in near)
        likely = (groups[at] for chance, at in ranked if -chance >= _LIKELY)
        groups.append(next((group for group in likely if _admits(group, outline)), []))
        groups[place].append(outline)
        for key in (own_story, *_keys(outline, seeking=False)):
            filed[key].append(place)
    firsts = (group for group, each in zip(groups, outlines, strict=True) if group[0] is each)
    return [Fact([claim for each in group for claim in each.fact.claims]) for group in firsts]
