"""Tells each entity of a story in which kinds of column it stands."""

from collections.abc import Iterable

from discovery.catalogue import Catalogue
from discovery.entities.linking import EventEntity
from discovery.entities.shapes import is_known_place
from discovery.records import Kind
from discovery.rows.facts import Fact
from discovery.tuples import Filler

_WITHIN = (" in [_]", " near [_]", " across [_]")


def _is_location(filler: Filler) -> bool:
    """A small table's column of towns may have been taken for one of firms."""
    is_within = any(each.endswith(_WITHIN) for each in filler.argument.wordings)
    return is_within and is_known_place(filler.entity.value)


def note_columns(facts: Iterable[Fact], catalogue: Catalogue) -> set[EventEntity]:
    """Return all that have a role."""
    cast = set()
    for claim in (claim for fact in facts for claim in fact.claims):
        relation = catalogue.by_key.get(claim.table)
        for role, fillers in claim.cast.items():
            for filler in fillers:
                cast.add(filler.entity)
                if relation and filler.is_firm:
                    kind = relation.roles[role].columns[0].kind
                    filler.entity.columns.append(Kind.PLACE if _is_location(filler) else kind)
    return cast
