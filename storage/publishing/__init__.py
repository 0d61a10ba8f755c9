"""Turns a run's findings into what users see."""

from storage.publishing.known import number_events
from storage.publishing.publish import publish, refresh_statistics

__all__ = ["number_events", "publish", "refresh_statistics"]
