"""From the readings of each event's articles to tables."""

from collections.abc import Mapping

from discovery.entities.linking import link_entities
from discovery.entities.registry import settle_entities
from discovery.features.reading import Reading
from discovery.features.usage import Usage
from discovery.mappings.clustering import cluster_tuples
from discovery.mappings.features import topic_words
from discovery.mappings.linked import linked_tuples
from discovery.mappings.merging import merge_clusters
from discovery.mappings.paraphrase import paraphrase_score
from discovery.mappings.thesis import overlap_score, weighted_tuples
from discovery.mappings.tuples import EntityTuple, Event
from discovery.records import Discovery
from discovery.settings import DiscoverySettings
from discovery.tables.assembly import assemble
from discovery.tables.catalogue import catalogue


def _tuples(events: list[Event], settings: DiscoverySettings) -> list[EntityTuple]:
    if settings.tuples == "weighted":
        return [found for event in events for found in weighted_tuples(event)]
    usage = Usage(reading for event in events for reading in event.readings.values())
    return [found for event in events for found in linked_tuples(event, usage)]


def discover(
    readings: Mapping[int, Mapping[int, Reading]], settings: DiscoverySettings
) -> Discovery:
    """`readings` has, for each event's id, the reading of each of its articles by id."""
    events = [
        Event(event_id, own, link_entities(own), topic_words(own.values()))
        for event_id, found in sorted(readings.items())
        if len(own := dict(sorted(found.items()))) >= settings.min_articles
    ]
    entities = settle_entities({event.id: event.named_entities() for event in events})
    score = paraphrase_score if settings.merging == "paraphrases" else overlap_score
    relations = merge_clusters(cluster_tuples(_tuples(events, settings), settings), score)
    assembled = filter(None, (assemble(relation, entities, settings) for relation in relations))
    tables = catalogue(list(assembled), events)
    used = {cell.entity_key for table in tables for row in table.rows for cell in row.cells}
    return Discovery(
        tuple(tables), tuple(entity for key, entity in entities.items() if key in used)
    )
