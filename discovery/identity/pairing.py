"""One-to-one matching of new things with old ones."""

from collections.abc import Collection, Iterable, Set

# How alike two things are, the position of the new one, and the id of the old one.
Candidate = tuple[tuple[float, ...], int, int]


def pair_off(candidates: Iterable[Candidate]) -> dict[int, int]:
    """Map new to old, likest pairs first. Ties go to the oldest id, then the first position."""
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for _, new, old in sorted(candidates, key=lambda c: (c[0], -c[2], -c[1]), reverse=True):
        if new not in pairs and old not in taken:
            pairs[new] = old
            taken.add(old)
    return pairs


def overlap(one: Set[object], other: Set[object]) -> float:
    """The share of the smaller set that the larger holds, so that a part is like its whole."""
    return len(one & other) / min(len(one), len(other)) if one and other else 0.0


def is_half(part: int, whole: Collection[object]) -> bool:
    return part > 0 and 2 * part >= len(whole)
