"""Proposes which columns of two tables hold the same role."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from discovery.english.words import PREPOSITIONS
from discovery.identity.pairing import pair_off
from discovery.identity.tables import kinds_fit
from discovery.records import NUMERIC_KINDS, Kind


class Role(NamedTuple):
    id: int
    name: str
    kind: Kind
    patterns: Sequence[str]


def pair_roles(
    source: Sequence[Role], target: Sequence[Role], shared: Mapping[tuple[int, int], int]
) -> dict[int, int]:
    """`shared` counts, for two columns, the stories in which they have the same value."""
    candidates = []
    for old in source:
        for new in target:
            same_kind, same_place = old.kind is new.kind, _place(old) == _place(new)
            signs = (
                shared.get((old.id, new.id), 0),
                same_place and same_kind,
                old.name == new.name,
                same_place and _place(old) in ("subject", "object"),
                same_kind and old.kind in NUMERIC_KINDS,
            )
            if kinds_fit(old.kind, new.kind) and any(signs):
                candidates.append((signs, old.id, new.id))
    return pair_off(candidates)


def _place(role: Role) -> str:
    """Where the commonest pattern has the value: before the verb, after it, or after "for"."""
    before = "".join(role.patterns[:1]).partition("[")[0].split()
    if not before:
        return "subject"
    return before[-1] if before[-1] in PREPOSITIONS else "object"
