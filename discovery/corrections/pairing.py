"""Proposes which columns of two tables hold the same role."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from discovery.identity.pairing import pair_off
from discovery.identity.tables import kinds_fit
from discovery.records import Kind


class Role(NamedTuple):
    id: int
    name: str
    kind: Kind


def pair_roles(
    source: Sequence[Role], target: Sequence[Role], shared: Mapping[tuple[int, int], int]
) -> dict[int, int]:
    """`shared` counts, for two columns, the stories in which they have the same value.

    A like type or place in the sentence is no sign: it would add the injured to the killed.
    """
    candidates = []
    for old in source:
        for new in target:
            signs = shared.get((old.id, new.id), 0), old.name == new.name
            if kinds_fit(old.kind, new.kind) and any(signs):
                candidates.append((signs, old.id, new.id))
    return pair_off(candidates)
