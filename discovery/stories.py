"""A story is the comparable articles of one event, with their entities joined (3.3, 3.4)."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b

import msgspec

from discovery.entities.linking import EventEntity, link_entities
from discovery.reading.records import Reading

_TOPIC_SHARE = 0.3


def key_of(value: object) -> int:
    """64 bits that are the same in every process."""
    digest = blake2b(msgspec.msgpack.encode(value), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


@dataclass(eq=False)
class Story:
    """`readings` are by article id, the earliest first, and `entities` run parallel to theirs."""

    id: int
    readings: Mapping[int, Reading]
    entities: Mapping[int, list[EventEntity]]

    @classmethod
    def of(cls, id_: int, readings: Mapping[int, Reading]) -> "Story":
        ordered = dict(sorted(readings.items(), key=lambda own: (own[1].time, own[1].sentences)))
        return cls(id_, ordered, link_entities(ordered))

    @cached_property
    def rank(self) -> tuple[float, int]:
        """By time and then by lot, so that it does not matter which articles came in first."""
        first = next(iter(self.readings.values()))
        return first.time, key_of(first.sentences)

    @cached_property
    def topic_words(self) -> list[str]:
        """The words in at least 30% of its articles (3.5.2)."""
        counts = Counter(word for each in self.readings.values() for word in each.topic_words)
        return [word for word, n in counts.items() if n >= _TOPIC_SHARE * len(self.readings)]

    def named_entities(self) -> list[EventEntity]:
        everyone = (entity for entities in self.entities.values() for entity in entities)
        return list(dict.fromkeys(entity for entity in everyone if entity.is_named))
