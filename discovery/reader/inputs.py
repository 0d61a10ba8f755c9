"""What the network is told of a passage: its word pieces, and hashed facts of its parse.

Training uses these same functions. Weights go with one `VERSION` of them.
"""

import zlib
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial
from math import log2
from typing import cast

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from discovery.reader.passage import Passage, WordSpan

VERSION = 1
WORD_BUCKETS = 2048
PATH_BUCKETS = 16384
WORD_FEATURES = 7
PATH_FEATURES = 12
MOST_PIECES = 512

Integers = NDArray[np.int64]
Route = tuple[str, ...]

_PIECES_A_WORD = 6
_WORDS_CACHED = 100_000
# Steps within a phrase, which say little about its role.
_MINOR_STEPS = frozenset({"compound", "conj", "appos", "pobj", "amod", "nummod"})
_LONGEST_ROUTE = 8
_STEM = 4


class Pieces:
    """Cuts words into the encoder's pieces."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._opening, self._break, self._unknown = (
            cast(int, tokenizer.token_to_id(mark)) for mark in ("[CLS]", "[SEP]", "[UNK]")
        )
        self._of = lru_cache(_WORDS_CACHED)(self._cut)

    def _cut(self, word: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(word).ids
        return ids[:_PIECES_A_WORD] or [self._unknown]

    def __call__(self, passage: Passage, words: Sequence[str] = ()) -> dict[str, Integers]:
        """The encoder's inputs. `words` may stand in for the passage's own, or hide one as ""."""
        cut = [
            self._of(f" {word}" if word and not passage.is_joined(at) else word)
            for at, word in enumerate(words or passage.words)
        ]
        while sum(map(len, cut)) + 3 > MOST_PIECES:
            longest = max(map(len, cut))
            cut = [pieces[: longest - 1] for pieces in cut]
        ids, owners, edges = [self._opening], [-1], []
        for word, pieces in enumerate(cut):
            if word and passage.in_headline(word - 1) and not passage.in_headline(word):
                ids.append(self._break)
                owners.append(-1)
            edges.append((len(ids), len(ids) + len(pieces) - 1))
            ids += pieces
            owners += [word] * len(pieces)
        features = np.array([*_word_features(passage), [0] * WORD_FEATURES], np.int64)
        return {
            "pieces": np.array([*ids, self._break], np.int64),
            "features": features[[*owners, -1]],
            "edges": np.array(edges, np.int64),
        }


@lru_cache(_WORDS_CACHED)
def _bucket(buckets: int, *parts: object) -> int:
    """Never 0, which stands for no feature."""
    return zlib.crc32(repr(parts).encode()) % (buckets - 1) + 1


def _place_in_list(passage: Passage, word: int) -> tuple[int, bool]:
    """How many conjuncts precede the word's phrase, and whether it is in a list at all."""
    while passage.deps[word] in ("compound", "nummod", "amod", "nmod", "quantmod"):
        word = passage.heads[word]
    before = 0
    is_followed = any(passage.deps[child] == "conj" for child in passage.children[word])
    while passage.deps[word] == "conj" and before < 4:
        before, word = before + 1, passage.heads[word]
    return before, is_followed


def _word_features(passage: Passage) -> list[list[int]]:
    uses = Counter(passage.lower)
    seen: Counter[str] = Counter()
    headline_clauses = sum(sentence.is_headline for sentence in passage.sentences)
    rows = []
    for word, text in enumerate(passage.words):
        lower, tag = passage.lower[word], passage.tags[word]
        sentence = passage.sentence_of[word]
        opens = word == 0 or passage.sentence_of[word - 1] != sentence
        seen[lower] += 1
        rows.append(
            [
                _bucket(WORD_BUCKETS, "case", text[0].isupper(), text.isupper(), opens),
                _bucket(WORD_BUCKETS, "tag", tag),
                _bucket(WORD_BUCKETS, "dep", passage.deps[word]),
                _bucket(WORD_BUCKETS, "name", passage.names[word]),
                _bucket(WORD_BUCKETS, "sentence", max(-1, min(sentence - headline_clauses, 4))),
                _bucket(WORD_BUCKETS, "uses", tag[:3], uses[lower] > 1, seen[lower] > 1),
                _bucket(WORD_BUCKETS, "list", _place_in_list(passage, word)),
            ]
        )
    return rows


def routes(passage: Passage, origin: int) -> dict[int, Route]:
    """The dependency path from the origin to each word of its sentence."""

    def step(word: int) -> str:
        dep = passage.deps[word]
        return f"{dep}:{passage.lower[word]}" if dep in ("prep", "agent") else dep

    routes: dict[int, Route] = {origin: ()}
    reached = [origin]
    for word in reached:
        route = routes[word][:_LONGEST_ROUTE]
        for child in passage.children[word]:
            if child not in routes:
                routes[child] = (*route, step(child))
                reached.append(child)
        if (head := passage.heads[word]) not in routes:
            routes[head] = (*route, f"^{step(word)}")
            reached.append(head)
    return routes


@lru_cache(_WORDS_CACHED)
def main_steps(route: Route) -> Route:
    return tuple(step for step in route if step not in _MINOR_STEPS)


@lru_cache(_WORDS_CACHED)
def _route_features(route: Route, trigger_tag: str) -> list[int]:
    main = main_steps(route)
    return [
        _bucket(PATH_BUCKETS, "length", min(len(main), 5)),
        _bucket(PATH_BUCKETS, "first", main[:1], trigger_tag, len(main) < 2),
        _bucket(PATH_BUCKETS, "two", main[:2], len(main) < 3),
        _bucket(PATH_BUCKETS, "whole", main) if len(main) < 4 else 0,
        _bucket(PATH_BUCKETS, "last main", main[-1:], min(len(main), 4)),
        _bucket(PATH_BUCKETS, "last", route[-1:], len(main) < 2),
    ]


@lru_cache(2 * MOST_PIECES)
def _distance_feature(distance: int) -> int:
    size = abs(distance)
    coarse = size if size <= 8 else 8 + int(2.5 * log2(size / 8))
    return _bucket(PATH_BUCKETS, "distance", distance > 0, coarse)


def path_features(passage: Passage, trigger: int) -> Integers:
    """For each word, how it is linked to the trigger: itself, or where the word occurs again."""
    own = routes(passage, trigger)
    stem = passage.lower[trigger][:_STEM]
    # The trigger's word in other sentences, as when the lead repeats the headline.
    elsewhere: dict[int, Route] = {}
    alike = [word for word, lower in enumerate(passage.lower) if lower[:_STEM] == stem]
    for word in alike:
        if word not in own and word not in elsewhere:
            elsewhere |= routes(passage, word)
    echoes: dict[str, Route] = {}
    for word, route in (*own.items(), *elsewhere.items()):
        if passage.tags[word].startswith(("NN", "CD")):
            lower, main = passage.lower[word], main_steps(route)
            echoes[lower] = min(echoes.get(lower, main), main, key=len)
    home, from_headline = passage.sentence_of[trigger], passage.in_headline(trigger)
    by_sentence = [
        _bucket(PATH_BUCKETS, "sentences", max(-3, min(sentence - home, 3)), from_headline)
        for sentence in range(len(passage.sentences))
    ]
    by_word = {lower: _bucket(PATH_BUCKETS, "echo", main[:3]) for lower, main in echoes.items()}
    rows = np.zeros((len(passage), PATH_FEATURES), np.int64)
    rows[list(own), :6] = [_route_features(route, passage.tags[trigger]) for route in own.values()]
    rows[:, 6] = list(map(_distance_feature, range(-trigger, len(passage) - trigger)))
    rows[:, 7] = [by_sentence[sentence] for sentence in passage.sentence_of]
    rows[:, 8] = list(map(partial(_bucket, PATH_BUCKETS, "self"), passage.deps, passage.names))
    rows[:, 9] = [by_word.get(lower, 0) for lower in passage.lower]
    again = (main_steps(route)[:3] for route in elsewhere.values())
    rows[list(elsewhere), 10] = [_bucket(PATH_BUCKETS, "again", steps) for steps in again]
    rows[alike, 11] = _bucket(PATH_BUCKETS, "stem")
    return rows


def shared_words(passage: Passage, spans: Sequence[WordSpan]) -> NDArray[np.float32]:
    """For each pair of spans, the share of the shorter's words that the other has too."""
    bags = [set(passage.lower[first : last + 1]) for first, last in spans]
    return np.array([[len(a & b) / min(len(a), len(b)) for b in bags] for a in bags], np.float32)
