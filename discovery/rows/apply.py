"""Places tuples in the catalogue's tables and their fillers in its roles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from discovery.catalogue import Catalogue, Relation, signatures
from discovery.learn.strays import NO_TABLE, Stray
from discovery.records import Kind
from discovery.tuples import EntityTuple, Filler
from discovery.vectors import SETTLED, nearest, packed

# The fillers in each of a relation's roles, by the role's position.
Cast = dict[int, list[Filler]]


@dataclass(slots=True, eq=False)
class Claim:
    """What one article says of one row of a table."""

    relation: Relation
    source: EntityTuple
    cast: Cast

    @property
    def table(self) -> int:
        return self.relation.table.key

    @property
    def has_name(self) -> bool:
        return any(f.is_firm and f.stands_alone for own in self.cast.values() for f in own)


@dataclass(slots=True)
class Applied:
    claims: list[Claim] = field(default_factory=list)
    strays: list[Stray] = field(default_factory=list)


def _one_a_row(cast: Cast, relation: Relation) -> Iterator[Cast]:
    """Two defendants make two rows. Of two such lists, only the longer is parted."""
    named = {
        role: [each for each in fillers if each.is_firm and each.stands_alone]
        for role, fillers in cast.items()
    }
    # What happened to one person is one row, however many cars were in it.
    is_personal = any(map(_has_person, named.values()))
    lists = {
        role: names
        for role, names in named.items()
        if len(names) > 1
        and not relation.roles[role].is_joint
        and not (is_personal and all(each.entity.first.kind is Kind.THING for each in names))
    }
    if not lists:
        yield cast
        return
    parted = max(lists, key=lambda role: len(lists[role]))
    # Nothing tells which of two amounts is whose.
    shared = {role: fillers for role, fillers in cast.items() if _amounts(fillers) < 2}
    yield from (shared | {parted: [name]} for name in lists[parted])


def _has_person(names: list[Filler]) -> bool:
    return any(each.entity.first.kind is Kind.PERSON for each in names)


def _amounts(fillers: list[Filler]) -> int:
    return sum(each.is_firm and each.is_specific and not each.entity.is_named for each in fillers)


def apply(tuples: Sequence[EntityTuple], catalogue: Catalogue) -> Applied:
    """What becomes of a tuple depends on nothing but itself and the catalogue."""
    applied, thresholds = Applied(), catalogue.thresholds
    places = nearest(signatures(tuples), catalogue.centres) if tuples else ((), ())
    for each, at, cosine in zip(tuples, *places, strict=True):
        story, is_firm = each.story.id, each.is_firm
        if cosine < SETTLED - 1e-6:
            is_telling = is_firm and bool(cosine < thresholds.table)
            applied.strays.append(Stray(story, NO_TABLE, packed(each.signature), is_telling))
        if cosine < thresholds.table:
            continue
        relation = catalogue.relations[at]
        key, cast = relation.table.key, defaultdict[int, list[Filler]](list)
        for filler, role, fit in zip(each.fillers, *relation.roles_of(each.fillers), strict=True):
            if fit < SETTLED - 1e-6:
                is_telling = is_firm and filler.is_firm and bool(fit < thresholds.column)
                applied.strays.append(Stray(story, key, packed(filler.role), is_telling))
            if fit >= thresholds.column:
                cast[int(role)].append(filler)
        applied.claims += (
            Claim(relation, each, own) for own in _one_a_row(dict(cast), relation) if own
        )
    return applied
