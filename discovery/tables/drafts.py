"""Each relation's facts and layout, and the tables that they make."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from discovery.mappings.merging import Relation
from discovery.records import Discovery, Entity, Table
from discovery.settings import DiscoverySettings
from discovery.tables.assembly import Layout, lay_out, published, rows_of
from discovery.tables.catalogue import catalogue
from discovery.tables.facts import Fact
from discovery.tables.follow_ups import fold_follow_ups, signatures
from discovery.tables.selection import facts_of, learn_standards, select
from discovery.tallies import Tallies


@dataclass(slots=True)
class Draft:
    relation: Relation
    layout: Layout
    is_new: bool
    # All that the relation states, and those of them that get a row.
    stated: list[Fact]
    selected: list[Fact]
    # Of each stated fact, from before it lost or gained cells, as a later report seeks it so.
    signatures: dict[Fact, list[object]]


def new_draft(relation: Relation, settings: DiscoverySettings) -> Draft | None:
    learnt = learn_standards(relation, settings)
    if learnt is None:
        return None
    standards, stated = learnt
    filed = _signatures(stated)
    selected = select(stated, relation.head.predicate, standards, settings)
    layout = lay_out(relation, standards, selected, settings)
    return Draft(relation, layout, True, stated, selected, filed) if layout else None


def known_draft(relation: Relation, layout: Layout, settings: DiscoverySettings) -> Draft:
    stated = fold_follow_ups(facts_of(relation, layout.standards.roles))
    filed = _signatures(stated)
    selected = select(stated, relation.head.predicate, layout.standards, settings)
    return Draft(relation, layout, False, stated, selected, filed)


def _signatures(facts: Sequence[Fact]) -> dict[Fact, list[object]]:
    return {fact: list(signatures(fact, seeking=False)) for fact in facts}


def file_new_tables(
    drafts: Sequence[Draft],
    standing: Sequence[Table],
    tallies: Tallies,
    settings: DiscoverySettings,
) -> None:
    """Give the new ones their keywords and topics, and names that no other has."""
    new = {draft.layout.table.key: draft for draft in drafts if draft.is_new}
    tables = [
        (d.layout.table, list(dict.fromkeys(f.event for f in published(d.selected, settings))))
        for d in new.values()
    ]
    for table in catalogue(tables, standing, tallies):
        new[table.key].layout = replace(new[table.key].layout, table=table)


def finish(
    drafts: Sequence[Draft],
    standing: Sequence[Table],
    entities: Mapping[str, Entity],
    settings: DiscoverySettings,
) -> Discovery:
    tables = [
        replace(draft.layout.table, rows=rows_of(draft.selected, draft.layout, entities, settings))
        for draft in drafts
    ]
    drafted = {table.key for table in tables}
    tables += (table for table in standing if table.key not in drafted)
    tables.sort(key=lambda table: -sum(row.published for row in table.rows))
    used = {cell.entity_key for table in tables for row in table.rows for cell in row.cells}
    return Discovery(tuple(tables), tuple(entities[key] for key in sorted(filter(None, used))))
