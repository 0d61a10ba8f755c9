"""The order of publishing."""

from collections.abc import Mapping

from sqlalchemy import Connection

from discovery.identity import EventIds, identify_entities, identify_tables
from discovery.records import Discovery
from storage import bulk, schema
from storage.publishing import known
from storage.publishing.catalog import write_catalog
from storage.publishing.facts import write_facts
from storage.publishing.reports import Reports, write_events
from storage.publishing.views import write_views


def publish(
    connection: Connection, discovery: Discovery, events: EventIds, copies: Mapping[int, int]
) -> list[str]:
    """Write what changed, within the caller's transaction, and name the new tables."""
    identities = identify_tables(
        discovery,
        known.known_tables(connection),
        events.ancestors,
        known.next_id(connection, schema.cells.c.cell_id),
    )
    reports = Reports(connection, copies)
    write_events(connection, events, reports)
    entity_ids = _write_entities(connection, discovery)
    new_tables = write_catalog(connection, identities)
    write_facts(connection, identities.tables, entity_ids, reports)
    write_views(connection)
    return new_tables


def refresh_statistics(connection: Connection) -> None:
    """Let the first queries after a bulk load get good plans, without waiting for autovacuum."""
    names = ("memberships", "events", "entities", "tables", "columns", "facts", "cells", "evidence")
    listed = ", ".join(f"{schema.PRIVATE}.{name}" for name in names)
    connection.exec_driver_sql("SET LOCAL default_statistics_target = 20")
    connection.exec_driver_sql(f"ANALYZE {listed}, {schema.articles} (article_id, published_at)")


def _write_entities(connection: Connection, discovery: Discovery) -> dict[str, int]:
    ids = identify_entities(discovery.entities, known.known_entities(connection))
    rows = (
        (ids[entity.key], entity.key, entity.name, entity.kind.value, list(entity.aliases), False)
        for entity in discovery.entities
    )
    bulk.upsert(connection, schema.entities, schema.entities.c.keys(), rows)
    bulk.withdraw_others(connection, schema.entities, ids.values())
    return ids
