"""Comparable articles."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from discovery.events.settings import EventSettings
from discovery.events.sketches import Sketch


def group_events(sketches: Mapping[int, Sketch], settings: EventSettings) -> list[list[int]]:
    """Put every article in exactly one event."""
    ids = sorted(sketches)
    words = [np.frombuffer(sketches[i].title + sketches[i].body, "<u4") for i in ids]
    if not any(map(len, words)):
        return [[i] for i in ids]
    times = [t.timestamp() / 86400 if (t := sketches[i].published_at) else 0 for i in ids]
    rows = np.repeat(np.arange(len(ids)), [len(w) for w in words])
    weights = np.concatenate([np.exp(-np.arange(len(w)) / 200) for w in words])
    counts = sparse.csr_array((weights, (rows, np.concatenate(words) % 2**22)))
    counts.resize(len(ids), 2**22)
    vectors = sparse.csr_array(TfidfTransformer().fit_transform(counts))
    index: dict[int, list[int]] = defaultdict(list)
    pairs = {(0, 0)}
    for row in np.argsort(times, kind="stable").tolist():
        span = slice(vectors.indptr[row], vectors.indptr[row + 1])
        for word in vectors.indices[span][np.argsort(-vectors.data[span])[: settings.top_words]]:
            recent = index[word][-3:]
            pairs.update((row, o) for o in recent if times[row] - times[o] <= settings.open_days)
            index[word].append(row)
    a, b = np.array(sorted(pairs)).T
    close = vectors[a].multiply(vectors[b]).sum(axis=1) >= settings.link_similarity
    graph = sparse.coo_array((close[close], (a[close], b[close])), shape=(len(ids), len(ids)))
    events = defaultdict(list)
    for id_, label in zip(ids, sparse.csgraph.connected_components(graph)[1], strict=True):
        events[label].append(id_)
    return list(events.values())
