"""What can be set, and the two profiles."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from discovery.events.settings import THESIS_EVENTS, EventSettings


class DiscoverySettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    # Words of each article's text that are parsed, besides its headline.
    lead_words: Annotated[int, Meta(ge=20, le=5000)] = 100
    coreference: Literal["rules", "coreferee"] = "rules"
    # A kind of event gets a table once this many events have a row to publish in it.
    min_rows: Annotated[int, Meta(ge=2)] = 5
    min_confidence: Annotated[float, Meta(ge=0, le=1)] = 0.6
    events: EventSettings = EventSettings()


PROFILES = {
    "default": DiscoverySettings(),
    "thesis": DiscoverySettings(lead_words=500, events=THESIS_EVENTS),
}
