"""Weighs the evidence for the kind of a name: its words, its stories and its columns."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log

from discovery.english.lexicon import is_common_word
from discovery.entities.census import Census, Item, Subject, described_as, most_first
from discovery.entities.linking import EventEntity
from discovery.entities.names import looks_personal
from discovery.entities.shapes import is_known_place, kind_by_shape
from discovery.records import NAME_KINDS, Kind

PERSON, BODY, PLACE, THING = NAME_KINDS

# A column counts 1. The recogniser's guess is worth little where the name does not fit it.
_GUESS = {PERSON: 1.2, BODY: 0.8, PLACE: 1.1, THING: 0.6}
_UNLIKELY_GUESS = 0.3
_DESCRIPTION = 2.0
_GIVEN_NAME = 1.5
_ENOUGH_CASES = 3


def _fits(name: str, kind: Kind) -> bool:
    if kind is PERSON:
        first, _, last = name.rpartition(" ")
        is_team = is_known_place(first) and is_common_word(last.lower())
        return bool(first) and looks_personal(name) and not is_team
    return kind is not PLACE or is_known_place(name)


def _bearers(subject: Subject, word: str, census: Census) -> dict[str, int]:
    """ "Mother Nature" makes no surname of "Nature"."""
    found = census.bearers(subject, word).items()
    return {full: n for full, n in found if not all(map(is_common_word, full.split()))}


def _by_stories(spelt: str, name: str, census: Census) -> dict[Kind, float]:
    """The more stories there are, the less one night's columns can change."""
    scores: dict[Kind, float] = defaultdict(float)
    stories = max(1, census.stories(spelt))
    for kind, count in census.of(spelt, Item.GUESSED).items():
        weight = _GUESS.get(Kind(kind), 0) if _fits(name, Kind(kind)) else _UNLIKELY_GUESS
        scores[Kind(kind)] += weight * count
    for kind, count in census.of(spelt, Item.DESCRIBED).items():
        scores[Kind(kind)] += _DESCRIPTION * count
    if " " not in spelt and not is_known_place(name):
        for subject in (Subject.PEOPLE, Subject.OTHERS):
            bearers = sorted(_bearers(subject, spelt, census).items(), key=most_first)
            for full, _ in bearers[:_ENOUGH_CASES]:
                usual, _ = min(census.of(full, Item.GUESSED).items(), key=most_first)
                used = census.shortened(full, spelt)
                scores[Kind(usual)] += used
                stories += used
    return {kind: score / stories * (1 + log(stories)) for kind, score in scores.items()}


def settled_kind(spelt: str, columns: Sequence[Kind], census: Census) -> Kind:
    """`columns` has the kind of the column of each of its mentions that is at hand."""
    name, described = census.written(spelt), census.of(spelt, Item.DESCRIBED)
    people, others = census.beginning(spelt.partition(" ")[0])
    has_given_name = people >= max(_ENOUGH_CASES, 2 * others) and _fits(name, PERSON)
    is_personal = described.get(PERSON, 0) > census.stories(spelt) / 4
    if kind := kind_by_shape(name, is_personal):
        return kind
    scores = defaultdict(float, _by_stories(spelt, name, census))
    scores[PERSON] += _GIVEN_NAME * has_given_name
    scores[PLACE] += is_known_place(name)
    scores[THING] += spelt.rpartition(" ")[2].isdigit()
    for kind, count in Counter(THING if each is Kind.ACT else each for each in columns).items():
        is_guessed = kind in census.of(spelt, Item.GUESSED)
        if kind in NAME_KINDS and (
            kind is not PERSON or is_guessed or (" " in name and looks_personal(name))
        ):
            scores[kind] += count / len(columns)
    is_surname = _bearers(Subject.PEOPLE, spelt, census)
    # What goes by one word, which is nobody's surname, is far more often a firm.
    if " " not in spelt and PLACE not in columns and not is_surname:
        scores[BODY] += 2 * _UNLIKELY_GUESS
    return max(NAME_KINDS, key=scores.__getitem__)


def is_actor(entity: EventEntity) -> bool:
    """Whether it is beyond doubt a person or a body."""
    return entity.is_personal or (entity.is_named and kind_by_shape(entity.value, False) is BODY)


def sense_of_place(entity: EventEntity) -> Kind:
    """Whether a story means by a town's name the town, a body such as its team, or a person."""
    described, columns = described_as(entity), set(entity.columns)
    if entity.kind is PERSON and (
        columns == {PERSON} or (entity.is_personal and PLACE not in columns)
    ):
        return PERSON
    if kind_by_shape(entity.value, False) is BODY:
        return BODY
    if PLACE in columns or PLACE in described:
        return PLACE
    return (
        BODY
        if BODY in described or columns & {BODY, PERSON} or (columns and entity.kind is BODY)
        else PLACE
    )
