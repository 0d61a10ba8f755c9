"""How articles are grouped into events."""

from msgspec import Struct


class EventSettings(Struct, frozen=True, kw_only=True):
    top_words: int = 12
    open_days: float = 7.0
    link_similarity: float = 0.4


THESIS_EVENTS = EventSettings(top_words=7, open_days=2.0, link_similarity=0.65)
