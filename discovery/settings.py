"""What can be set, and the two profiles."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from discovery.events.settings import THESIS_EVENTS, EventSettings


class DiscoverySettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    # Words of each article's text that are parsed, besides its headline.
    lead_words: Annotated[int, Meta(ge=20, le=5000)] = 100
    coreference: Literal["rules", "coreferee"] = "rules"
    events: EventSettings = EventSettings()


PROFILES = {
    "default": DiscoverySettings(),
    "thesis": DiscoverySettings(lead_words=500, events=THESIS_EVENTS),
}
