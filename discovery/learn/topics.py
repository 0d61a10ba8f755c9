"""Keywords for each table, and topics over related tables."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from math import log

import numpy as np
from msgspec.structs import replace
from scipy.cluster.hierarchy import fcluster, linkage
from wordfreq import word_frequency

from discovery.catalogue import Relation
from discovery.english.lexicon import lexicon
from discovery.english.vectors import direction
from discovery.stories import Story

_KEYWORDS = 12
_WORDS_A_LEAD = 250
_RAREST = 1e-6
_TOPIC_DISTANCE = 0.85
# Grouping takes the square of the number of tables, and the oldest have all the main topics.
_MOST_LENDERS = 1000


def keywords(stories: Collection[Story]) -> tuple[str, ...]:
    """The nouns that are commoner in these stories than in English."""
    counts = Counter(word for story in stories for word in story.topic_words)

    def salience(word: str) -> float:
        expected = _WORDS_A_LEAD * word_frequency(word, "en", minimum=_RAREST)
        return (counts[word] - 1) * log(counts[word] / len(stories) / expected)

    common = (word for word, _ in counts.most_common(10 * _KEYWORDS) if word in lexicon().nouns)
    ranked = sorted((-salience(word), word) for word in common)
    return tuple(word for negated, word in ranked[:_KEYWORDS] if negated < 0)


def _groups(relations: Sequence[Relation]) -> list[int]:
    if len(relations) < 3:
        return list(range(len(relations)))
    vectors = np.array([direction(nouns=each.table.keywords) for each in relations])
    # All news has much in common, which would put every table in one topic.
    tree = linkage(vectors - vectors.mean(0) + 1e-6, "average", "cosine")
    groups: list[int] = fcluster(tree, _TOPIC_DISTANCE, "distance").tolist()
    return groups


def with_topics(new: Sequence[Relation], earlier: Sequence[Relation]) -> list[Relation]:
    """A table joins the topic of earlier ones, or starts one named after its largest two."""
    everyone = [*new, *earlier[:_MOST_LENDERS]]
    groups = _groups(everyone) if new else []
    members = defaultdict(list)
    for group, relation in sorted(zip(groups, everyone, strict=False), key=lambda p: -p[1].stories):
        members[group].append(relation.table)

    def topic(group: int) -> str:
        lent = (table.topic for table in members[group] if table.topic)
        return next(lent, " and ".join(dict.fromkeys(each.name for each in members[group][:2])))

    return [
        replace(relation, table=replace(relation.table, topic=topic(group)))
        for relation, group in zip(new, groups, strict=False)
    ]
