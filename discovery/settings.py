"""What can be set, and the two profiles."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from discovery.events.settings import THESIS_EVENTS, EventSettings

Share = Annotated[float, Meta(ge=0, le=1)]

# More than this are worked off in parts, oldest first, which bounds a run's memory.
ARTICLES_AT_ONCE = 60_000
# Parts that build on an archive are smaller, as they also load its events and layouts.
ADDED_AT_ONCE = 20_000


class DiscoverySettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    # Words of each article's text that are parsed, besides its headline.
    lead_words: Annotated[int, Meta(ge=20, le=5000)] = 100
    coreference: Literal["rules", "coreferee"] = "rules"
    events: EventSettings = EventSettings()
    # Events with fewer articles give no rows.
    min_articles: Annotated[int, Meta(ge=1)] = 1
    # The participants of one predicate, or any two of an event's five weightiest entities.
    tuples: Literal["linked", "weighted"] = "linked"
    split_senses: bool = True
    # By the lexicon, vectors and shared rows, or by the thesis's overlap of rows and features.
    merging: Literal["paraphrases", "overlap"] = "paraphrases"
    # A kind of event gets a table once this many events have a row to publish in it.
    min_rows: Annotated[int, Meta(ge=2)] = 5
    min_table_quality: Share = 0.7
    min_confidence: Share = 0.72
    # Whether each table trains a model on its rows, to add rows and cells that its patterns miss.
    fill: bool = True
    # The names of trained extractors, each of which publishes a table.
    extractors: tuple[str, ...] = ()
    # With no more articles than this, one night still changes much, so each run starts afresh.
    small_archive: Annotated[int, Meta(ge=0, le=ARTICLES_AT_ONCE)] = 15_000


PROFILES = {
    "default": DiscoverySettings(),
    "thesis": DiscoverySettings(
        lead_words=500,
        events=THESIS_EVENTS,
        min_articles=5,
        tuples="weighted",
        split_senses=False,
        merging="overlap",
        min_rows=2,
        min_table_quality=0,
        min_confidence=0,
        fill=False,
    ),
}
