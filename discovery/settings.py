"""What can be set, and the two profiles."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from discovery.events.settings import THESIS_EVENTS, EventSettings

Share = Annotated[float, Meta(ge=0, le=1)]

# More than this are worked off in parts, oldest first, which bounds a run's memory.
ARTICLES_AT_ONCE = 60_000


class DiscoverySettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    # Words of each article's text that are parsed, besides its headline.
    lead_words: Annotated[int, Meta(ge=20, le=5000)] = 100
    # Pass over those of its sentences, and of their events, that are unlikely to give a row.
    skim: bool = True
    coreference: Literal["rules", "coreferee"] = "rules"
    events: EventSettings = EventSettings()
    # Events with fewer articles give no rows.
    min_articles: Annotated[int, Meta(ge=1)] = 1
    # The participants of one report, or any two or three of an event's five weightiest entities.
    tuples: Literal["linked", "weighted"] = "linked"
    # A kind of event gets a table once this many events report it.
    min_rows: Annotated[int, Meta(ge=2)] = 5
    min_confidence: Share = 0.74
    # The names of trained extractors, each of which publishes a table.
    extractors: tuple[str, ...] = ()

    @property
    def skims(self) -> bool:
        """Extractors read the stored parses too, and the skimmer cannot tell what they seek."""
        return self.skim and not self.extractors


PROFILES = {
    "default": DiscoverySettings(),
    "thesis": DiscoverySettings(
        lead_words=500,
        skim=False,
        events=THESIS_EVENTS,
        min_articles=5,
        tuples="weighted",
        min_rows=2,
        min_confidence=0,
    ),
}
