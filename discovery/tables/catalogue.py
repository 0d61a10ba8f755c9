"""Keywords for each table, topics over related tables, and names that tell senses apart."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log

import numpy as np
from msgspec.structs import replace
from sklearn.cluster import AgglomerativeClustering

from discovery.english.lexicon import lexicon
from discovery.english.vectors import direction
from discovery.mappings.tuples import Event
from discovery.records import Table

_KEYWORDS = 12
_TOPIC_DISTANCE = 0.55


def _keywords(events: Sequence[Event], everywhere: Counter[str], total: int) -> list[str]:
    """The topic words that are commoner in these events than in the news at large."""
    counts = Counter(word for event in events for word in event.topic_words)

    def salience(word: str) -> float:
        return (counts[word] - 1) * log(counts[word] / len(events) * total / everywhere[word])

    return [
        w for w in sorted(counts, key=lambda w: (-salience(w), w))[:_KEYWORDS] if salience(w) > 0
    ]


def _groups(keywords: Sequence[Sequence[str]]) -> list[int]:
    if len(keywords) < 2:
        return [0] * len(keywords)
    vectors = np.array([direction(nouns=words) for words in keywords])
    distances = np.clip(1 - vectors @ vectors.T, 0, None)
    clustering = AgglomerativeClustering(
        None, metric="precomputed", linkage="average", distance_threshold=_TOPIC_DISTANCE
    )
    return [int(label) for label in clustering.fit_predict(distances)]


def catalogue(
    tables: Sequence[tuple[Table, Sequence[Event]]], events: Sequence[Event]
) -> list[Table]:
    everywhere = Counter(word for event in events for word in event.topic_words)
    tables = sorted(tables, key=lambda pair: -len(pair[1]))
    keywords = [_keywords(own, everywhere, len(events)) for _, own in tables]
    groups = _groups(keywords)
    members: dict[int, list[Event]] = defaultdict(list)
    for group, (_, own) in zip(groups, tables, strict=True):
        members[group] += own
    topics = {
        group: ", ".join(
            [
                w
                for w in _keywords(list(dict.fromkeys(own)), everywhere, len(events))
                if w in lexicon().nouns
            ][:3]
        )
        for group, own in members.items()
    }
    taken: set[str] = set()
    listed = []
    for (table, _), words, group in zip(tables, keywords, groups, strict=True):
        name, description = table.name, table.description
        telling = [w for w in words if w[:4] not in name and w in lexicon().nouns]
        if name in taken and telling:
            name, description = f"{name}_{telling[0]}", f"{description} ({', '.join(telling[:2])})"
        taken.add(name)
        listed.append(
            replace(
                table,
                name=name,
                description=description,
                keywords=tuple(dict.fromkeys([*table.keywords, *words])),
                topic=topics[group] or "other",
            )
        )
    return listed
