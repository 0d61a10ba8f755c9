"""A table's roles: which there are, what they hold, and how they are worded."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from discovery.catalogue import Role, Thresholds
from discovery.english.numbers import DAYS_IN
from discovery.entities.kinds import is_actor
from discovery.learn.clustering import grow
from discovery.learn.naming import Namer
from discovery.learn.recurrence import is_unrepeated
from discovery.records import NUMERIC_KINDS, Column, Kind
from discovery.tuples import EntityTuple, Filler
from discovery.vectors import Vector, nearest, packed, unit, unpacked

# A role gets a column once so many stories have it.
FEWEST_STORIES = 3

_USUAL_SHARE = 0.5
_JOINT_SHARE = 0.4
# A role's second and third fillers get columns where so many of its rows have them.
_FURTHER_SHARE = 0.1
_MOST_COLUMNS_A_ROLE = 3
_NUMERIC_SHARE = 0.5
# A bare number may be an age or a magnitude, which a few fillers with their unit then show.
_TELLING_SHARE = 0.15
_ACTORS_TO_PLACES = 1 / 3
_PATTERNS_SHOWN = 12

# The firm fillers that each tuple has in one role.
_Filled = dict[EntityTuple, list[Filler]]


def _stories(filled: _Filled) -> int:
    return len({each.story for each in filled})


def _kind(fillers: Sequence[Filler]) -> Kind:
    kinds = Counter(each.entity.first.kind for each in fillers)
    amounts = Counter({kind: n for kind, n in kinds.items() if kind in NUMERIC_KINDS})
    if amounts.total() < _NUMERIC_SHARE * len(fillers):
        # Teams and governments go by the names of places, but no person is a location.
        if sum(is_actor(each.entity) for each in fillers) > _ACTORS_TO_PLACES * kinds[Kind.PLACE]:
            del kinds[Kind.PLACE]
        return next((kind for kind, _ in (kinds - amounts).most_common(1)), Kind.ORGANIZATION)
    del amounts[Kind.COUNT]
    telling = (kind for kind, n in amounts.most_common(1) if n >= _TELLING_SHARE * len(fillers))
    return next(telling, Kind.COUNT)


def _patterns(fillers: Sequence[Filler]) -> tuple[str, ...]:
    """Those that show the filler's place come first."""
    counts = Counter(wording for each in fillers for wording in each.argument.wordings)
    ordered = sorted(counts, key=lambda wording: (": " in wording, -counts[wording], wording))
    return tuple(ordered[:_PATTERNS_SHOWN])


def _filled(tuples: Sequence[EntityTuple], centres: Vector, least: float) -> list[_Filled]:
    """For each centre, and lastly for the fillers that are near none."""
    firm = [(each, filler) for each in tuples for filler in each.fillers if filler.is_firm]
    filled: list[_Filled] = [defaultdict(list) for _ in range(len(centres) + 1)]
    if firm:
        places, cosines = nearest(np.array([filler.role for _, filler in firm]), centres)
        for (each, filler), at in zip(firm, np.where(cosines >= least, places, -1), strict=True):
            filled[at][each].append(filler)
    return filled


def _fillers(filled: _Filled) -> list[Filler]:
    return [filler for own in filled.values() for filler in own]


def _new_centres(
    tuples: Sequence[EntityTuple], known: Vector, seeds: Vector, thresholds: Thresholds, fewest: int
) -> list[Vector]:
    """The mappings' pairs line the main roles up. The rarer ones are then found among the rest."""
    centres = list(known)

    def consider(vectors: Vector) -> None:
        strays = list(_filled(tuples, np.array(centres), thresholds.column)[-1].items())
        stories = np.array([each.story.id for each, own in strays for _ in own])
        roles = np.array([filler.role for _, own in strays for filler in own])
        if not len(roles):
            return
        found = grow(vectors if len(vectors) else roles, thresholds.cluster)
        for centre, _ in sorted(found, key=lambda each: -len(each[1])):
            is_near = roles @ centre >= thresholds.pair
            is_apart = all(centre @ other < thresholds.column for other in centres)
            if is_apart and len(set(stories[is_near])) >= fewest:
                centres.append(unit(roles[is_near].sum(0)))

    if len(seeds):
        consider(seeds)
    consider(seeds[:0])
    return centres[len(known) :]


def _role(centre: Vector, filled: _Filled, size: int, first: Column, had: int) -> Role:
    fillers = _fillers(filled)
    patterns = _patterns(fillers) or first.patterns

    def share_with(count: int, counted: _Filled) -> float:
        having = {each: own for each, own in counted.items() if len(own) >= count}
        return len(having) / len(filled) if _stories(having) >= FEWEST_STORIES else 0

    is_joint = share_with(2, filled) >= _JOINT_SHARE
    # Other names get rows of their own, or are rivals for the one column.
    together = {
        each: own
        for each, own in filled.items()
        if is_joint or not any(filler.is_specific for filler in own)
    }
    further = range(2, _MOST_COLUMNS_A_ROLE + 1)
    count = max(had, 1 + sum(share_with(n, together) >= _FURTHER_SHARE for n in further))
    names = [first.name, *(f"{first.name} {n}" for n in range(2, count + 1))]
    periods = Counter(unit for each in fillers if (unit := each.entity.first.unit) in DAYS_IN)
    return Role(
        centre=packed(centre),
        columns=tuple(Column(name=name, kind=first.kind, patterns=patterns) for name in names),
        is_usual=len(filled) >= _USUAL_SHARE * size,
        is_joint=is_joint,
        period=periods.most_common(1)[0][0] if periods else None,
        is_unrepeated=is_unrepeated(filled),
    )


def learn_roles(
    tuples: Sequence[EntityTuple],
    known: Sequence[Role],
    seeds: Vector,
    namer: Namer,
    thresholds: Thresholds,
    *,
    is_whole: bool,
) -> tuple[Role, ...]:
    """The known roles and any new ones. If these are all the table's tuples, the known are revised.

    A role keeps its columns' names and type, and its unit.
    """
    centres = unpacked([role.centre for role in known]) if known else np.zeros((0, 0), np.float32)
    # Where `min_rows` lets two stories make a table, they make its columns too.
    fewest = (
        min(FEWEST_STORIES, len({each.story for each in tuples})) if not known else FEWEST_STORIES
    )
    new = _new_centres(tuples, centres, seeds, thresholds, fewest)
    centres = np.array([*centres, *new])
    filled = _filled(tuples, centres, thresholds.column)
    roles = list(known)
    for at, role in enumerate(known if is_whole else ()):
        if fillers := _fillers(filled[at]):
            centre = unit(np.sum([each.role for each in fillers], 0))
            revised = _role(centre, filled[at], len(tuples), role.columns[0], len(role.columns))
            roles[at] = replace(revised, period=role.period)
    for at in sorted(range(len(known), len(centres)), key=lambda at: -len(filled[at])):
        if fillers := _fillers(filled[at]):
            kind = _kind(fillers)
            taken = {column.name for role in roles for column in role.columns}
            name = namer.column(centres[at], kind, fillers, taken)
            first = Column(name=name, kind=kind, patterns=())
            role = _role(centres[at], filled[at], len(tuples), first, 1)
            roles.append(role if is_whole else replace(role, is_usual=False))
    return tuple(roles)
