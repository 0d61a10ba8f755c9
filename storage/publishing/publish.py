"""The order of publishing: first what was found, then what users see of it."""

from msgspec import Struct
from sqlalchemy import Connection

from discovery.identity import EventIds, Lineage, identify_tables
from discovery.records import Discovery
from storage import schema
from storage.publishing import catalog, entities, found, known
from storage.publishing.reports import write_memberships
from storage.publishing.showing import Scope, hold_tables, show


class Edition(Struct, frozen=True):
    """Every table, and all the rows of `events`, which replace those that they had.

    `copies` maps each copy of one of their articles to that original.
    """

    discovery: Discovery
    events: EventIds
    copies: dict[int, int]


def publish(connection: Connection, edition: Edition, run_id: int) -> list[str]:
    """Write what changed, within the caller's transaction, and name the new tables."""
    hold_tables(connection)
    events = edition.events
    stored = found.of_events(connection, set().union(*events.ancestors.values()))
    homes = {article: id_ for id_, own in events.articles.items() for article in own}
    identities = identify_tables(
        edition.discovery,
        known.known_tables(connection, found.known_rows(stored)),
        Lineage(events.ancestors, homes),
        found.next_ids(connection),
    )
    write_memberships(connection, events, edition.copies)
    entity_ids = entities.write_entities(connection, edition.discovery.entities)
    new_tables = catalog.write_catalog(connection, identities)
    rows = found.write_rows(connection, identities, stored)
    catalog.withdraw_lost(connection, identities)
    scope = Scope(
        rows=rows,
        events=events.articles.keys(),
        entities=entity_ids,
        renamed_entities=identities.renamed_entities,
    )
    del stored, identities
    show(connection, scope, run_id)
    return new_tables


def refresh_statistics(connection: Connection) -> None:
    """Let the first queries after a bulk load get good plans, without waiting for autovacuum."""
    names = ("memberships", "events", "entities", "tables", "columns", "facts", "cells", "evidence")
    listed = ", ".join(f"{schema.PRIVATE}.{name}" for name in (*names, "changes", "corrections"))
    found_rows = f"{schema.found_rows} (row_id, table_id, event_id, withdrawn, merged_into)"
    connection.exec_driver_sql("SET LOCAL default_statistics_target = 20")
    connection.exec_driver_sql(
        f"ANALYZE {listed}, {found_rows}, {schema.articles} (article_id, published_at)"
    )
