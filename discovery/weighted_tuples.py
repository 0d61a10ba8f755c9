"""The thesis's own tuples (3.5): any two or three of a story's five weightiest entities."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np
from msgspec.structs import replace

from discovery.entities.linking import EventEntity
from discovery.reading.records import Argument, Statement
from discovery.records import Status
from discovery.stories import Story
from discovery.tuples import EntityTuple, Filler, blend
from discovery.vectors import Vector, unit

# Features are hashed, the topic words into the first half and the paths into the second.
_HALF = 2048
_ENTITIES = 5
_SIZES = (2, 3)
_SIGNIFICANT_SHARE = 0.1
_WEIGHT_OF_PATHS = 1.5
# The thesis's M, which it leaves open: the discount on a path that many entities of a story have.
_AMBIGUITY_EXPONENT = 2

_Mentions = list[tuple[int, Argument]]


def _counted(bag: Mapping[str, int], offset: int) -> Vector:
    vector = np.zeros(2 * _HALF, np.float32)
    for feature, count in bag.items():
        vector[offset + zlib.crc32(feature.encode()) % _HALF] += count
    return vector


def _significant(mentions: _Mentions) -> dict[str, int]:
    counts = Counter(path for _, mention in mentions for path in mention.wordings)
    floor = _SIGNIFICANT_SHARE * max(counts.values())
    return {path: count for path, count in counts.most_common() if count > floor}


def _weightiest(story: Story) -> dict[EventEntity, _Mentions]:
    found: dict[EventEntity, _Mentions] = defaultdict(list)
    for article_id, reading in story.readings.items():
        for mention in (each for each in reading.mentions if each.wordings):
            found[story.entities[article_id][mention.participant]].append((article_id, mention))
    return dict(sorted(found.items(), key=lambda pair: -pair[0].weight)[:_ENTITIES])


def _features(story: Story, entities: Iterable[_Mentions]) -> Vector:
    """The global features' counts, and then each entity's."""
    paths = (_counted(_significant(mentions), _HALF) for mentions in entities)
    return np.stack([_counted(dict.fromkeys(story.topic_words, 1), 0), *paths])


def inverse_cluster_frequency(stories: Sequence[Story]) -> list[float]:
    """Each feature's weight (3.6.2). A word has one holder a story, so one formula serves both."""
    holders, having = np.ones((2, 2 * _HALF))
    for story in stories:
        present = _features(story, _weightiest(story).values()) > 0
        holders += present.sum(0)
        having += present.any(0)
    frequency = having * (holders / having) ** _AMBIGUITY_EXPONENT
    weights: list[float] = np.maximum(np.log((2 + len(stories)) / frequency), 0.1).tolist()
    return weights


def weighted_tuples(story: Story, weights: Vector) -> Iterator[EntityTuple]:
    """The thesis knows neither status nor dates, so each tuple is taken to have happened."""
    entities = _weightiest(story)
    topic, *roles = unit(_features(story, entities.values()) * weights)
    fillers = []
    for (entity, mentions), role in zip(entities.items(), roles, strict=True):
        paths = tuple(_significant(mentions))
        article_id, mention = next(own for own in mentions if paths[0] in own[1].wordings)
        fillers.append(Filler(entity, role, article_id, replace(mention, wordings=paths)))
    for chosen in (list(each) for size in _SIZES for each in combinations(fillers, size)):
        first = chosen[0]
        trigger = first.argument.wordings[0].partition(" +")[0].rpartition(":")[2]
        statement = Statement(trigger, first.argument.sentence, b"", 1, Status.HAPPENED, None, ())
        signature = blend(topic, np.stack([each.role for each in chosen]), _WEIGHT_OF_PATHS)
        yield EntityTuple(story, first.article_id, statement, topic, chosen, signature)
