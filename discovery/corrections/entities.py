"""Entities as users have merged and split them."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from discovery.corrections.records import Correction, FixType, MergeEntities, SplitEntity
from discovery.records import Cell, Entity, Kind


def corrected_keys(corrections: Sequence[Correction]) -> set[str]:
    own = (c for c in corrections if isinstance(c, MergeEntities | SplitEntity))
    paired = {key for correction in own for key in (correction.source, correction.target)}
    return paired.union(given_kinds(corrections))


def given_kinds(corrections: Sequence[Correction]) -> dict[str, Kind]:
    return {c.entity: c.kind for c in corrections if isinstance(c, FixType)}


def mergers(corrections: Sequence[Correction]) -> dict[str, str]:
    """The key of each entity that was merged away, with that of the one that stands for it."""
    into: dict[str, str] = {}
    for merger in corrections:
        if isinstance(merger, MergeEntities):
            source, target = (into.get(key, key) for key in (merger.source, merger.target))
            into = {old: target if new == source else new for old, new in into.items()}
            if source != target:
                into[source] = target
    return into


class Entities:
    """`found` must hold those of `corrected_keys`."""

    def __init__(self, corrections: Sequence[Correction], found: Mapping[str, Entity]) -> None:
        self.into = mergers(corrections)
        self._splits = [c for c in corrections if isinstance(c, SplitEntity)]
        self._found = found

    def key(self, key: str) -> str:
        return self.into.get(key, key)

    def merged(self, cell: Cell) -> Cell:
        return self.naming(cell, cell.entity_key) if cell.entity_key in self.into else cell

    def naming(self, cell: Cell, key: str) -> Cell:
        entity = self._found[self.key(key)]
        country = entity.country if entity.kind is Kind.PLACE else cell.country
        return replace(cell, entity_key=entity.key, value=entity.name, country=country)

    def aliases(self, key: str) -> tuple[str, ...]:
        entity = self._found[key]
        joined = [self._found[old] for old, new in self.into.items() if new == key]
        gained = {name for other in joined for name in (other.name, *other.aliases)} - {entity.name}
        parted = (s.target for s in self._splits if self.key(s.source) == key != self.key(s.target))
        lost = {self._found[other].name for other in parted}
        names = (*entity.aliases, *sorted(gained.difference(entity.aliases)))
        return tuple(name for name in names if name not in lost)
