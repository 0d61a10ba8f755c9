"""Turns a run's findings into what users see."""

from storage.publishing.known import Member, events_naming, events_of, members_of, number_events
from storage.publishing.publish import Edition, publish, refresh_statistics
from storage.publishing.showing import hold_tables

__all__ = [
    "Edition",
    "Member",
    "events_naming",
    "events_of",
    "hold_tables",
    "members_of",
    "number_events",
    "publish",
    "refresh_statistics",
]
