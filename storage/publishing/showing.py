"""Makes what users see from what was found and the corrections, after a run or a correction."""

import logging
from collections.abc import Collection, Mapping
from types import MappingProxyType
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, func, select

from discovery.corrections.entities import Entities, corrected_keys, given_kinds, mergers
from discovery.corrections.records import Correction
from discovery.corrections.rows import Corrector
from storage import bulk
from storage.publishing import arranging, changes, entities, found
from storage.publishing.facts import write_facts
from storage.publishing.fields import write_fields
from storage.publishing.known import events_of
from storage.publishing.lapses import note_lapses
from storage.publishing.reports import Reports, write_events
from storage.publishing.views import write_views
from storage.schema import corrections

log = logging.getLogger(__name__)

_LOCK = 0x62726F_03


class Scope(NamedTuple):
    """What may look different now. Changes to tables and columns are noticed without being told."""

    rows: Collection[int] = ()
    events: Collection[int] = ()
    # With these come the rows that cite or name them.
    articles: Collection[int] = ()
    keys: Collection[str] = ()
    # Entities that were just written, and the new keys of those that are now known by another.
    entities: Collection[int] = ()
    renamed_entities: Mapping[str, str] = MappingProxyType({})


def hold_tables(connection: Connection) -> None:
    """Keep others from publishing or correcting until the transaction ends."""
    if not connection.scalar(select(func.pg_try_advisory_xact_lock(_LOCK))):
        log.info("Waiting for the tables, which are being written")
        connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))


def in_force(connection: Connection) -> dict[int, Correction]:
    """By id, oldest first."""
    c = corrections.c
    query = select(c.correction_id, c.detail).where(c.undone_at.is_(None)).order_by(c.correction_id)
    return msgspec.convert(bulk.mapping(connection, query), dict[int, Correction], str_keys=True)


def show(connection: Connection, scope: Scope, run_id: int) -> None:
    """The transaction must hold the tables."""
    by_id, names_before = in_force(connection), changes.listed_names(connection)
    made = list(by_id.values())
    layout, rearranged = arranging.arrange(connection, made)
    into = mergers(made)
    # Any row of a merged table or entity may be the twin of another, so all are looked at.
    tables, keys = rearranged | layout.merged, {*scope.keys, *into, *into.values()}
    rows = found.live_rows(connection, scope.rows, tables, scope.articles, keys)
    cited = events_of(connection, set().union(*(row.articles for row in rows)))
    reports = Reports(connection, {*scope.events, *cited.values()})
    named = entities.load_entities(connection, {*corrected_keys(made), *scope.keys})
    corrected = Entities(made, named)
    aliases = {key: corrected.aliases(key) for key in named}
    entities.write_corrected(connection, aliases, given_kinds(made))
    to_fold = (key for row in rows if layout.merged or into for key in row.entity_keys)
    people = entities.people_among(connection, {*to_fold, *named})
    shown = Corrector(made, layout, corrected, reports.times).show(rows, people)

    ids = [row.id for row in rows]
    found.mark_twins(connection, ids, shown.twins)
    write_events(connection, scope.events, reports)
    fields = write_fields(connection, layout, shown.rows)
    written = write_facts(connection, shown.rows, {*scope.rows, *ids}, fields, reports)
    touched = written.entities.union(scope.entities)
    entities.keep_those_in_use(connection, touched, {**scope.renamed_entities, **into})
    entities.forward_merged(connection, into)
    arranging.describe(connection, written.tables)
    changes.record_tables(connection, run_id, names_before, changes.listed_names(connection))
    changes.record_rows(connection, run_id, written.before, written.after)
    note_lapses(connection, by_id, layout, run_id)
    write_views(connection, fields)
