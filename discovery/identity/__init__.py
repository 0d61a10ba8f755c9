"""Gives each run's events, tables, columns, rows and cells the ids that they had before."""

from discovery.identity.assign import NextIds, identify_entities, identify_tables
from discovery.identity.events import EventIds, identify_events
from discovery.identity.names import Namespace
from discovery.identity.numbered import NumberedCell, NumberedRow, number_rows
from discovery.identity.records import (
    Identities,
    KnownCell,
    KnownColumn,
    KnownRow,
    KnownTable,
    Lineage,
    PlacedRow,
    PlacedTable,
)

__all__ = [
    "EventIds",
    "Identities",
    "KnownCell",
    "KnownColumn",
    "KnownRow",
    "KnownTable",
    "Lineage",
    "Namespace",
    "NextIds",
    "NumberedCell",
    "NumberedRow",
    "PlacedRow",
    "PlacedTable",
    "identify_entities",
    "identify_events",
    "identify_tables",
    "number_rows",
]
