"""Checks the labels before they are trained on."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from discovery.cleaning.lead import lead
from discovery.records import Article
from training.corpus import Example
from training.news import json_lines

# Low enough that most articles so near are of other stories, and none of the same one is missed.
_SAME_STORY = 0.16
_LEAD_WORDS = 100
_MOST_FAULTS = 0.02


def scored_ids(data: Path) -> set[str]:
    files = (*data.glob("gold/**/answers.jsonl.xz"), *data.glob("cases/answers.jsonl"))
    return {answer["id"] for path in files for answer in json_lines(path)}


def near_scored(news: Mapping[str, Article], scored: set[str]) -> set[str]:
    """The scored articles, and the others of their collection that may report the same stories."""
    ids = list(news)
    rows = [at for at, id_ in enumerate(ids) if id_ in scored]
    if not rows:
        return scored
    texts = (
        " ".join([article.title, *(each.readable for each in lead(article, _LEAD_WORDS))])
        for article in news.values()
    )
    vectorizer = TfidfVectorizer(
        sublinear_tf=True, stop_words="english", max_df=0.05, dtype=np.float32
    )
    vectors = vectorizer.fit_transform(texts)
    nearest = (vectors @ vectors[rows].T).max(1).toarray().ravel()
    collections = {_collection(ids[at]) for at in rows}
    near = (id_ for id_, cosine in zip(ids, nearest, strict=True) if cosine >= _SAME_STORY)
    return scored | {id_ for id_ in near if _collection(id_) in collections}


def _collection(id_: str) -> str:
    return id_.partition("-")[0]


def problems(examples: Sequence[Example], barred: set[str], faults: Counter[str]) -> Iterable[str]:
    if leaks := sorted({example.label.id for example in examples} & barred):
        yield f"{len(leaks)} labelled articles are scored or near a scored story, as {leaks[0]}."
    if repeats := [key for key, uses in Counter(e.key for e in examples).items() if uses > 1]:
        yield f"{len(repeats)} passages are labelled twice, as {repeats[0]}."
    events = sum(len(example.label.events) for example in examples)
    if (lost := faults["events outside their passage"]) > _MOST_FAULTS * events:
        yield f"{lost} of {events} events lie outside their passage: the news or cleaning differs."


def summary(examples: Sequence[Example]) -> dict[str, int]:
    lines = [line for example in examples for line in example.lines]
    return {
        "passages": len(examples),
        **Counter(example.label.part for example in examples),
        "held out": sum(example.label.is_held_out for example in examples),
        "events": len(lines),
        "kinds": len({line.kind for line in lines}),
        "arguments": sum(len(line.participants) for line in lines),
        "roles": len({each.role for line in lines for each in line.participants}),
    }
