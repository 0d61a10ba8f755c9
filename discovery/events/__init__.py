"""Articles -> wire copies and events (thesis 3.3)."""

from importlib import import_module
from typing import TYPE_CHECKING

from discovery.events.settings import THESIS_EVENTS, EventSettings

if TYPE_CHECKING:
    from discovery.events.copies import COPY_WINDOW, find_copies
    from discovery.events.grouping import group_events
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

# Every command reads the settings, so NumPy and SciPy load only when one of these is asked for.
_MODULES = {
    "COPY_WINDOW": "copies",
    "find_copies": "copies",
    "group_events": "grouping",
    "Sketch": "sketches",
    "sketch": "sketches",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
