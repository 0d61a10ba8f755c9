"""Which of the reports' roles fill each of the user's columns."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean

from discovery.asking.question import base_forms, forms_in, words_of
from discovery.english.kinship import verb_kinship
from discovery.english.lexicon import NounClass, base_verb, lexicon, noun_class, singular
from discovery.english.vectors import direction
from discovery.reader.weights import KnownNames
from discovery.records import NUMERIC_KINDS, Kind
from discovery.tuples import EntityTuple, Filler

_PROPOSED_SHARE = 0.15
_MOST_PROPOSED = 6
# Scores from which a role is a column's first, and from which it joins one.
_FITS, _JOINS = 0.55, 0.5
# A role comes in pairs if so many of its reports have two names in it, as a wedding's do.
_PAIRED_SHARE = 0.4
_CLASSES: dict[NounClass, dict[Kind, float]] = {
    NounClass.PERSON: {Kind.PERSON: 1, Kind.ORGANIZATION: 0.8, Kind.COUNT: 0.4},
    NounClass.GROUP: {Kind.ORGANIZATION: 1, Kind.PERSON: 0.6, Kind.PLACE: 0.4},
    NounClass.PLACE: {Kind.PLACE: 1},
    NounClass.QUANTITY: dict.fromkeys(NUMERIC_KINDS, 1),
}
# WordNet knows these by other senses, or not as nouns.
_AS_HEADINGS = {
    **dict.fromkeys(("place", "where", "location"), NounClass.PLACE),
    **dict.fromkeys(("who", "name"), NounClass.PERSON),
    "target": NounClass.GROUP,
}
# What the reader calls a party for whom it has no closer name.
_ANYONE = ("person", "people", "organization", "company")
_SYNONYMS = 0.3
_UNDERGOING = ("victim", "target", "dead")
# So many of the reader's roles are in everyday use.
_COMMON = 100


def role_name(filler: Filler, roles: KnownNames) -> str:
    return roles.names[int((roles.vectors @ filler.role).argmax())]


@dataclass(eq=False)
class _Role:
    """The firm fillers that go by one of the reader's names, and how many each report has."""

    name: str
    fillers: list[Filler] = field(default_factory=list)
    reports: Counter[EntityTuple] = field(default_factory=Counter)

    @cached_property
    def kinds(self) -> dict[Kind, float]:
        kinds = Counter(each.entity.first.kind for each in self.fillers)
        return {kind: count / len(self.fillers) for kind, count in kinds.items()}

    @cached_property
    def named(self) -> float:
        return fmean(each.entity.is_named for each in self.fillers)

    @property
    def is_numeric(self) -> bool:
        return fmean(each.entity.first.number is not None for each in self.fillers) >= 0.5

    @property
    def is_paired(self) -> bool:
        pairs = sum(count > 1 for count in self.reports.values())
        return self.named >= 0.5 and pairs >= max(2, _PAIRED_SHARE * len(self.reports))

    def likeness(self, other: "_Role") -> float:
        """Of one part under two names: the same sort of filler, and never in one report."""
        fewer = min(len(self.reports), len(other.reports))
        together = len(self.reports.keys() & other.reports.keys()) / fewer
        alike = sum(min(share, other.kinds.get(kind, 0)) for kind, share in self.kinds.items())
        return alike * max(0, 1 - 2 * together)


def _roles(reports: Sequence[EntityTuple], names: KnownNames) -> list[_Role]:
    """The commonest first."""
    found: dict[str, _Role] = {}
    for report in reports:
        for filler in (each for each in report.fillers if each.is_firm):
            name = role_name(filler, names)
            role = found.setdefault(name, _Role(name))
            role.fillers.append(filler)
            role.reports[report] += 1
    # A row's date is no column.
    found.pop("when", None)
    return sorted(found.values(), key=lambda role: (-len(role.reports), role.name))


def _by_use(words: str, name: str) -> float:
    own, other = (base_forms(words_of(each)[-1]) for each in (words, name))
    return float(direction(own, own) @ direction(other, other))


def _nearness(words: str, role: _Role, names: KnownNames) -> float:
    """From 0 to 1, of a name and a role's, by the labels' vectors and by their use in English."""
    own, other = (base_forms(words_of(each)[-1]) for each in (words, role.name))
    if not own.isdisjoint(other):
        return 1 if len(words.split()) == len(role.name.split()) else 0.8
    if words.endswith("ed") and role.name.endswith("ed"):
        return 0.8 if verb_kinship(base_verb(words), base_verb(role.name)) >= _SYNONYMS else 0
    by_use, by_label = _by_use(words, role.name), 0.0
    if words in names.names:
        first, second = (names.vectors[names.names.index(each)] for each in (words, role.name))
        by_label = float(first @ second)
    # The killed and the injured are spoken of alike, so a toll goes only to its nearest name.
    rivals = (name for name in names.names[:_COMMON] if name.endswith("ed"))
    if role.is_numeric and any(_by_use(words, name) > by_use for name in rivals):
        by_use = 0
    return min(0.8, max(0, 1.8 * (by_use - 0.3), 1.6 * (by_label - 0.05)))


def _meaning(column: str, role: _Role, names: KnownNames) -> float:
    """The role is named like the column, or its fillers and their wordings have that word."""
    words = " ".join(words_of(column))
    head = base_forms(words.split()[-1])

    def says_it(filler: Filler) -> bool:
        said = " ".join([filler.entity.value, *filler.entity.nouns, *filler.argument.wordings])
        return not head.isdisjoint(forms_in(said))

    saying = sum(map(says_it, role.fillers)) / (len(role.fillers) + 1)
    return max(_nearness(words, role, names), float(saying**0.5))


def _side(name: str) -> int:
    """1 for one who acts, -1 for one who is acted on, and 0 if the word does not say."""
    head = singular(words_of(name)[-1])
    if head in _UNDERGOING or head.endswith("ed"):
        return -1
    return int(head.endswith(("er", "or")) and base_verb(f"{head[:-2]}ing") in lexicon().verbs)


def _score(column: str, role: _Role, share: float, names: KnownNames) -> float:
    """A word for people, bodies or places also takes a common role that holds such, by any name."""
    if _side(column) * _side(role.name) < 0:
        return 0
    meaning = _meaning(column, role, names)
    if meaning < 1:  # A role that a report or two have may be a slip of the reader's.
        meaning *= min(1, 0.6 + 2 * share)
    head = singular(words_of(column)[-1])
    wanted = _CLASSES.get(_AS_HEADINGS.get(head) or noun_class(head) or NounClass.ABSTRACT)
    if not wanted:
        return meaning * (1 + 0.5 * share) + 0.1
    fit = sum(part * wanted.get(kind, 0) for kind, part in role.kinds.items())
    if role.name in _ANYONE:
        meaning = max(meaning, 0.4 * fit)
    return meaning * (0.5 + 0.5 * fit) + fit * (0.25 + 0.7 * share)


def proposed(reports: Sequence[EntityTuple], names: KnownNames) -> list[str]:
    """The roles that many of the reports have."""
    usual = (r for r in _roles(reports, names) if len(r.reports) >= _PROPOSED_SHARE * len(reports))
    columns = (
        "_".join(words_of(role.name)) + suffix
        for role in usual
        for suffix in ("", "_2")[: 1 + role.is_paired]
    )
    return list(columns)[:_MOST_PROPOSED]


def assigned(
    columns: Sequence[str], reports: Sequence[EntityTuple], names: KnownNames
) -> dict[str, list[str]]:
    """The names of each column's roles. Two columns have the same where a role comes in pairs."""
    roles = _roles(reports, names)
    scores = {
        (column, role): _score(column.removesuffix("_2"), role, share, names)
        for column in columns
        for role in roles
        for share in [len(role.reports) / len(reports)]
    }
    first: dict[str, _Role] = {}
    for column, role in sorted(scores, key=lambda pair: -scores[pair]):
        is_free = list(first.values()).count(role) < 1 + role.is_paired
        if column not in first and is_free and scores[column, role] >= _FITS:
            first[column] = role

    def as_further(column: str, role: _Role) -> float:
        if not scores[column, role]:
            return 0
        near = max(_nearness(first[column].name, role, names), scores[column, role])
        return first[column].likeness(role) * (near + 0.25 * min(role.named, first[column].named))

    further = defaultdict(list)
    for role in (each for each in roles if each not in first.values()):
        fits = {column: as_further(column, role) for column in first}
        if fits and fits[best := max(fits, key=fits.__getitem__)] >= _JOINS:
            further[first[best]].append(role.name)
    taken = {role.name for role in first.values()}.union(*further.values())
    # Later news may have a role of the very name, though none has yet.
    for column, role in first.items():
        further[role] += {column.replace("_", " ")}.intersection(names.names) - taken
    return {
        column: [first[column].name, *further[first[column]]]
        if column in first
        else list({column.replace("_", " ")} - taken)
        for column in columns
    }
