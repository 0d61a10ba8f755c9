"""The order of publishing."""

from msgspec import Struct
from sqlalchemy import Connection

from discovery.identity import EventIds, NextIds, identify_tables
from discovery.records import Discovery
from storage import bulk, schema
from storage.publishing import catalog, changes, entities, known
from storage.publishing.facts import write_facts
from storage.publishing.reports import Reports, write_events
from storage.publishing.views import write_views


class Edition(Struct, frozen=True):
    """Every table, and all the rows of `events`, which replace those that they had.

    `copies` maps each copy of one of their articles to that original.
    """

    discovery: Discovery
    events: EventIds
    copies: dict[int, int]


def publish(connection: Connection, edition: Edition, run_id: int) -> list[str]:
    """Write what changed, within the caller's transaction, and name the new tables."""
    events = edition.events
    in_hand = set().union(*events.ancestors.values())
    identities = identify_tables(
        edition.discovery,
        known.known_tables(connection, in_hand),
        events.ancestors,
        NextIds(
            row=bulk.next_id(connection, schema.facts.c.row_id),
            cell=bulk.next_id(connection, schema.cells.c.cell_id),
        ),
    )
    reports = Reports(connection, events, edition.copies)
    write_events(connection, events, reports)
    entity_ids = entities.write_entities(connection, edition.discovery.entities)
    listed_before = catalog.listed(connection)
    new_tables = catalog.write_catalog(connection, identities)
    written = write_facts(connection, identities, in_hand, entity_ids, reports)
    entities.withdraw_unused(connection, written.released_entities, identities.renamed_entities)
    catalog.close_catalog(connection, identities, written.tables)
    changes.record_tables(connection, run_id, listed_before, catalog.listed(connection))
    changes.record_rows(connection, run_id, written.before, written.after)
    write_views(connection)
    return new_tables


def refresh_statistics(connection: Connection) -> None:
    """Let the first queries after a bulk load get good plans, without waiting for autovacuum."""
    names = ("memberships", "events", "entities", "tables", "columns", "facts", "cells", "evidence")
    listed = ", ".join(f"{schema.PRIVATE}.{name}" for name in (*names, "changes"))
    connection.exec_driver_sql("SET LOCAL default_statistics_target = 20")
    connection.exec_driver_sql(f"ANALYZE {listed}, {schema.articles} (article_id, published_at)")
