"""Articles -> wire copies and events (thesis 3.3)."""

from discovery.events.copies import COPY_WINDOW, find_copies
from discovery.events.grouping import group_events
from discovery.events.settings import THESIS_EVENTS, EventSettings
from discovery.events.sketches import Sketch, sketch

__all__ = [
    "COPY_WINDOW",
    "THESIS_EVENTS",
    "EventSettings",
    "Sketch",
    "find_copies",
    "group_events",
    "sketch",
]
