"""Keywords for each table, topics over related tables, and names that tell senses apart."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import log

import numpy as np
from msgspec.structs import replace
from sklearn.cluster import AgglomerativeClustering
from sklearn.preprocessing import normalize

from discovery.english.lexicon import lexicon
from discovery.english.vectors import direction
from discovery.mappings.tuples import Event
from discovery.records import Table
from discovery.tallies import Tallies

_KEYWORDS = 12
_TOPIC_DISTANCE = 0.8
# Grouping takes the square of the number of tables, and the oldest have all the main topics.
_MOST_LENDERS = 1000
_WORDS, _ANY_WORD = "words", ""


def count_words(events: Sequence[Event], tallies: Tallies, sign: int = 1) -> None:
    words = (word for event in events for word in (_ANY_WORD, *event.topic_words))
    tallies.add(Counter((_WORDS, word) for word in words), sign)


def _keywords(events: Sequence[Event], tallies: Tallies) -> list[str]:
    """The topic words that are commoner in these events than in the news at large."""
    counts = Counter(word for event in events for word in event.topic_words)
    everywhere = tallies[_WORDS]
    total = everywhere[_ANY_WORD]

    def salience(word: str) -> float:
        return (counts[word] - 1) * log(counts[word] / len(events) * total / everywhere[word])

    return [
        w for w in sorted(counts, key=lambda w: (-salience(w), w))[:_KEYWORDS] if salience(w) > 0
    ]


def _groups(keywords: Sequence[Sequence[str]]) -> list[int]:
    if len(keywords) < 2:
        return [0] * len(keywords)
    vectors = np.array([direction(nouns=words) for words in keywords])
    # All news has much in common, which would put every table in one topic.
    vectors = normalize(vectors - vectors.mean(axis=0))
    distances = np.clip(1 - vectors @ vectors.T, 0, None)
    clustering = AgglomerativeClustering(
        None, metric="precomputed", linkage="average", distance_threshold=_TOPIC_DISTANCE
    )
    return [int(label) for label in clustering.fit_predict(distances)]


def _nouns(words: Iterable[str]) -> list[str]:
    return [word for word in words if word in lexicon().nouns]


def _told_apart(table: Table, keywords: Sequence[str]) -> Table:
    """A second sense of a verb takes its topic into its name."""
    telling = _nouns(word for word in keywords if word[:4] not in table.name)[:2]
    if not telling:
        return table
    description = f"{table.description} ({', '.join(telling)})"
    return replace(table, name=f"{table.name}_{telling[0]}", description=description)


def catalogue(
    tables: Sequence[tuple[Table, Sequence[Event]]], earlier: Sequence[Table], tallies: Tallies
) -> list[Table]:
    """Each table comes with the events of its published rows. `earlier` ones lend their topics."""
    if not tables:
        return []
    lenders = earlier[:_MOST_LENDERS]
    tables = sorted(tables, key=lambda pair: -len(pair[1]))
    keywords = [_keywords(own, tallies) for _, own in tables]
    groups = _groups([*keywords, *(table.keywords for table in lenders)])
    groups, earlier_groups = groups[: len(tables)], groups[len(tables) :]
    members: dict[int, dict[Event, None]] = defaultdict(dict)
    for group, (_, own) in zip(groups, tables, strict=True):
        members[group].update(dict.fromkeys(own))
    topics = {
        group: ", ".join(_nouns(_keywords(list(own), tallies))[:3]) or "other"
        for group, own in members.items()
    }
    lent = Counter(zip(earlier_groups, (table.topic for table in lenders), strict=True))
    topics |= {group: topic for (group, topic), _ in reversed(lent.most_common())}
    listed: list[Table] = []
    taken = {table.name for table in earlier}
    for (table, _), words, group in zip(tables, keywords, groups, strict=True):
        named = _told_apart(table, words) if table.name in taken else table
        taken.add(named.name)
        all_words = tuple(dict.fromkeys([*table.keywords, *words]))
        listed.append(replace(named, keywords=all_words, topic=topics[group]))
    return listed
