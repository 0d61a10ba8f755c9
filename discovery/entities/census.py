"""What is counted of each name over the whole archive, and how those counts are read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from heapq import nlargest

from discovery.english.lexicon import NounClass, is_common_word, noun_class, singular
from discovery.english.name_heads import DESCRIPTORS, RANKS
from discovery.english.words import FUNCTION_WORDS, GENERATIONS, PREPOSITIONS
from discovery.entities.linking import EventEntity
from discovery.entities.names import abbreviates, is_acronym, name_words, sound, spelling
from discovery.entities.shapes import after_place, country_of, is_team
from discovery.records import Kind
from discovery.tallies import Counts, Tallies

# Raise it whenever a story would be counted otherwise, so that stored counts are made anew.
VERSION = 3
MOST_BEARERS = 8
_PERIOD_SECONDS = 14 * 86400
_LONGEST_GENERIC = 2
_DESCRIBED = {
    NounClass.GROUP: Kind.ORGANIZATION,
    NounClass.PLACE: Kind.PLACE,
    NounClass.THING: Kind.THING,
    NounClass.EVENT: Kind.THING,
}


class Subject(StrEnum):
    """Each is followed by a spelling or its sound."""

    NAME = "name "
    # The spellings that sound alike.
    SOUND = "sound "
    # The full names of the people, or of all else, that this may be short for.
    PEOPLE = "people "
    OTHERS = "others "
    # How many names of people, and how many others, begin with this word.
    FIRST_WORD = "first "


class Item(StrEnum):
    """What is counted of a name, each followed by its value."""

    GUESSED = "kind "
    DESCRIBED = "described "
    WRITTEN = "written "
    ALIAS = "alias "


def most_first(pair: tuple[str, int]) -> tuple[int, str]:
    return -pair[1], pair[0]


def counted_as(entity: EventEntity) -> str:
    """Its spelling. A country has one, whatever it is called."""
    country = None if entity.is_personal else country_of(entity.value)
    return spelling(country or entity.value)


def period_of(entity: EventEntity) -> int | None:
    return None if entity.time is None else int(entity.time // _PERIOD_SECONDS)


def bearers(subject: Subject, short: str, period: int | None = None) -> str:
    return f"{subject}{sound(short)}" + ("" if period is None else f" {period}")


def reduced(spelt: str) -> str:
    """Without middle initials, or the "Holdings" after a firm's name."""
    first, *rest = spelt.split() or [""]
    while rest and rest[-1] in DESCRIPTORS:
        rest.pop()
    return " ".join([first, *(word for word in rest[:-1] if len(word) > 1), *rest[-1:]])


def described_as(entity: EventEntity) -> set[Kind]:
    kinds = {_DESCRIBED[found] for found in map(noun_class, entity.nouns) if found in _DESCRIBED}
    if entity.kind is Kind.PERSON and " " in entity.value:
        kinds.discard(Kind.THING)
    return kinds | ({Kind.PERSON} if entity.is_personal else set())


def _is_specific(words: Iterable[str]) -> bool:
    return sum(word not in FUNCTION_WORDS for word in words) > _LONGEST_GENERIC


def at_home(spelt: str) -> str:
    """A long name without the place before it, as the news of that place gives it."""
    rest = after_place(spelt)[1]
    return rest if _is_specific(rest.split()) else spelt


def _is_telling(short: str, full: str) -> bool:
    """Every country has a "Supreme Court", and many a son his father's name."""
    few, many = name_words(short), name_words(full)
    if is_acronym(short):
        return abbreviates(short, full)
    if len("".join(few)) >= len("".join(many)) or (len(few) > 1 and many[-1] in GENERATIONS):
        return False
    if _is_specific(few) or not all(w in FUNCTION_WORDS or is_common_word(w) for w in few):
        return True
    if len(few) == 1:
        return singular(few[0]) != few[0] or few[0] == reduced(" ".join(many))
    return few[0] == many[0][: len(few[0])] and PREPOSITIONS.isdisjoint(many[len(few) :])


def _short_forms(entity: EventEntity, spelt: str) -> set[str]:
    """Those that the story uses, and those that another story could use unexplained."""
    found = {spelling(a) for a in entity.aliases if _is_telling(a, entity.value)}
    if entity.kind is Kind.PLACE:
        return {short for short in found if spelt != short and short not in spelt}
    words = [word for word in spelt.split() if word not in GENERATIONS]
    if entity.kind is Kind.PERSON and len(words) > 1:
        found |= {words[-1], *RANKS.intersection(words[:1])}
    elif entity.kind is Kind.ORGANIZATION:
        # A town's other teams are rivals for its name, even where no story calls them by it.
        found |= {after_place(spelt)[0] if is_team(spelt.split()) else at_home(spelt)}
    return (found | {reduced(spelt)}) - {spelt}


def _traits(entity: EventEntity) -> Iterator[tuple[str, str]]:
    spelt = counted_as(entity)
    name = Subject.NAME + spelt
    yield from ((name, Item.GUESSED + entity.kind), (name, Item.WRITTEN + entity.value))
    yield from ((name, Item.DESCRIBED + kind) for kind in described_as(entity))
    yield from ((name, Item.ALIAS + alias) for alias in entity.aliases - {entity.value})
    yield Subject.SOUND + sound(spelt), spelt
    subject = Subject.PEOPLE if entity.kind is Kind.PERSON else Subject.OTHERS
    for period in {None, period_of(entity)}:
        subjects = {bearers(subject, short, period) for short in _short_forms(entity, spelt)}
        yield from ((each, spelt) for each in subjects)


def count_names(entities: Iterable[EventEntity], tallies: Tallies, sign: int = 1) -> None:
    """The entities must be as their events gave them, not yet settled."""
    crossed = tallies.add(Counter(trait for e in entities for trait in _traits(e)), sign)
    # A first word counts once for each name and kind, however often that name is in the news.
    first_words = Counter(
        (
            Subject.FIRST_WORD + words[1],
            "people" if item == Item.GUESSED + Kind.PERSON else "others",
        )
        for subject, item in crossed
        if subject.startswith(Subject.NAME) and item.startswith(Item.GUESSED)
        if len(words := subject.split()) > 2
    )
    tallies.add(first_words, sign)


class Census:
    """Answers from the counts. Names are given by their spelling."""

    def __init__(self, tallies: Tallies) -> None:
        self._tallies = tallies
        self._names: dict[str, dict[str, Counts]] = {}

    def prepare(self, spellings: Iterable[str]) -> None:
        """Fetch together what most questions about these names will need, and about their kin."""
        if not self._tallies.has_archive:
            return
        self._load(own := set(spellings))
        self._load({other for spelt in own for other in self._kin(spelt)} - own)

    def _kin(self, spelt: str) -> Iterator[str]:
        yield from (reduced(spelt), *self.sounding_like(spelt))
        yield from map(spelling, self.of(spelt, Item.ALIAS))
        for subject in (Subject.PEOPLE, Subject.OTHERS):
            counts = self._tallies[bearers(subject, spelt)]
            yield from nlargest(MOST_BEARERS, counts, key=counts.__getitem__)

    def _load(self, spellings: Iterable[str]) -> None:
        self._tallies.load(
            subject
            for spelt in spellings
            for subject in (
                Subject.NAME + spelt,
                Subject.NAME + reduced(spelt),
                Subject.SOUND + sound(spelt),
                Subject.FIRST_WORD + spelt.partition(" ")[0],
                bearers(Subject.PEOPLE, spelt),
                bearers(Subject.OTHERS, spelt),
            )
        )

    def of(self, spelt: str, item: Item) -> Counts:
        if spelt not in self._names:
            parted = self._names[spelt] = defaultdict(dict)
            for key, count in self._tallies[Subject.NAME + spelt].items():
                sort, _, value = key.partition(" ")
                parted[f"{sort} "][value] = count
        return self._names[spelt][item]

    def stories(self, spelt: str) -> int:
        return sum(self.of(spelt, Item.GUESSED).values())

    def written(self, spelt: str) -> str:
        forms = self.of(spelt, Item.WRITTEN)
        return max(forms, key=lambda form: (forms[form], form), default=spelt)

    def shortened(self, full: str, short: str) -> int:
        """How often a story that has the full name uses the short one for it."""
        return sum(n for alias, n in self.of(full, Item.ALIAS).items() if spelling(alias) == short)

    def sounding_like(self, spelt: str) -> Counts:
        return self._tallies[Subject.SOUND + sound(spelt)]

    def bearers(self, subject: Subject, short: str, around: int | None = None) -> Counter[str]:
        """Their stories in the whole archive, or in one period and those beside it."""
        ever = self._tallies[bearers(subject, short)]
        if around is None or not ever:
            return Counter(ever)
        periods = around - 1, around, around + 1
        self._tallies.load(subjects := [bearers(subject, short, each) for each in periods])
        return sum((Counter(self._tallies[each]) for each in subjects), Counter())

    def beginning(self, word: str) -> tuple[int, int]:
        """How many people's names begin with it, and how many others."""
        counts = self._tallies[Subject.FIRST_WORD + word]
        return counts.get("people", 0), counts.get("others", 0)
