"""Which of the reports' roles fill each of the user's columns."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean

from discovery.asking.question import family, forms_in, words_of
from discovery.english.lexicon import NounClass, noun_class, singular
from discovery.english.vectors import direction
from discovery.reader.weights import KnownNames
from discovery.records import NUMERIC_KINDS, Kind
from discovery.tuples import EntityTuple, Filler

_PROPOSED_SHARE = 0.15
_MOST_PROPOSED = 6
# Scores from which a role is a column's first, and from which it joins one.
_FITS, _JOINS = 0.45, 0.6
_CLASSES = {
    NounClass.PERSON: {Kind.PERSON: 1, Kind.ORGANIZATION: 0.8},
    NounClass.GROUP: {Kind.ORGANIZATION: 1, Kind.PERSON: 0.5, Kind.PLACE: 0.4},
    NounClass.PLACE: {Kind.PLACE: 1},
    NounClass.QUANTITY: dict.fromkeys(NUMERIC_KINDS, 1),
}


def role_name(filler: Filler, roles: KnownNames) -> str:
    return roles.names[int((roles.vectors @ filler.role).argmax())]


@dataclass(eq=False)
class _Role:
    """The firm fillers that go by one of the reader's names."""

    name: str
    fillers: list[Filler] = field(default_factory=list)
    reports: set[EntityTuple] = field(default_factory=set)

    @cached_property
    def kinds(self) -> dict[Kind, float]:
        kinds = [each.entity.first.kind for each in self.fillers]
        return {kind: kinds.count(kind) / len(kinds) for kind in set(kinds)}

    def likeness(self, other: "_Role") -> float:
        """Of one part under two names: the same sort of filler, and never in one report."""
        together = len(self.reports & other.reports) / min(len(self.reports), len(other.reports))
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
            role.reports.add(report)
    found.pop("when", None)
    return sorted(found.values(), key=lambda role: (-len(role.reports), role.name))


def _nearness(words: str, name: str, names: KnownNames) -> float:
    """From 0 to 1, of a column's name and a role's."""
    own, other = (family(words_of(each)[-1]) for each in (words, name))
    if words == name or not own.isdisjoint(other):
        return 1 if len(words.split()) == len(name.split()) else 0.8
    by_use = float(direction(own) @ direction(other))
    known = [names.names.index(each) for each in (words, name) if each in names.names]
    by_label = float(names.vectors[known[0]] @ names.vectors[known[1]]) if known[1:] else 0
    return min(0.8, max(0, 1.3 * (by_use - 0.25), 1.8 * (by_label - 0.1)))


def _score(column: str, role: _Role, reports: int, names: KnownNames) -> float:
    words = column.replace("_", " ")
    head = singular(words.split()[-1])

    def says_it(filler: Filler) -> bool:
        said = " ".join([filler.entity.value, *filler.entity.nouns, *filler.argument.wordings])
        return not family(head).isdisjoint(forms_in(said))

    fit = 0.5
    if wanted := _CLASSES.get(noun_class(head) or NounClass.ABSTRACT):
        fit = sum(share * wanted.get(kind, 0) for kind, share in role.kinds.items())
    meaning = max(_nearness(words, role.name, names), fmean(map(says_it, role.fillers)) ** 0.5)
    return meaning + 0.6 * (fit - 0.5) + 0.4 * len(role.reports) / reports


def proposed(reports: Sequence[EntityTuple], names: KnownNames) -> list[str]:
    """The roles that many of the reports have."""
    usual = (r for r in _roles(reports, names) if len(r.reports) >= _PROPOSED_SHARE * len(reports))
    return ["_".join(words_of(role.name)) for role in usual][:_MOST_PROPOSED]


def assigned(
    columns: Sequence[str], reports: Sequence[EntityTuple], names: KnownNames
) -> dict[str, list[str]]:
    """The names of each column's roles. Each column first takes the role that fits it best."""
    roles = _roles(reports, names)
    scores = {(c, role): _score(c, role, len(reports), names) for c in columns for role in roles}
    own: dict[str, list[_Role]] = defaultdict(list)
    free = set(roles)
    for column, role in sorted(scores, key=lambda pair: -scores[pair]):
        if not own[column] and role in free and scores[column, role] >= _FITS:
            own[column].append(role)
            free.remove(role)

    def as_further(column: str, role: _Role) -> float:
        first = own[column][0]
        near = _nearness(first.name, role.name, names)
        return first.likeness(role) * (0.4 + max(near, scores[column, role]))

    for role in (each for each in roles if each in free):
        fits = {column: as_further(column, role) for column in columns if own[column]}
        if fits and fits[best := max(fits, key=fits.__getitem__)] >= _JOINS:
            own[best].append(role)
    found = {column: [role.name for role in own[column]] for column in columns}
    # Later news may have a role of the very name, though none has yet.
    unseen = set(names.names).difference(*found.values())
    return {c: own + [n for n in [c.replace("_", " ")] if n in unseen] for c, own in found.items()}
