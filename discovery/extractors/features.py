"""The thesis's binary features of phrases and of sentences (3.3, 4.4)."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

import numpy as np

from discovery.english.lexicon import lexicon
from discovery.english.verbs import SPEAKING
from discovery.entities.mentions import Form
from discovery.extractors.text import Phrase, Text, per_text

Rows = list[list[str]]

_SHORT, _LONG = 5, 35
_TENSES = {"VBD": "past", "VBZ": "present", "VBP": "present", "VBN": "participle"}


def _of_phrase(phrase: Phrase) -> Iterator[str]:
    mention, token = phrase.mention, phrase.token
    yield f"head: {phrase.head}"
    yield from (f"class: {name}" for name in phrase.classes)
    yield from (f"pattern: {pattern}" for pattern in phrase.patterns)
    if mention.form in (Form.NAME, Form.QUANTITY):
        yield f"entity: {mention.kind}"
    if mention.is_plural:
        yield "phrase: plural"
    if token.child("nummod"):
        yield "phrase: counted"
    if any(child.word in lexicon().demonyms for child in token.children):
        yield "phrase: nationality"
    if token.dep == "nsubj" and token.head.lemma in SPEAKING:
        yield "phrase: speaker"
    if token.dep in ("compound", "nmod"):
        yield "phrase: modifier"


@per_text
def phrase_features(text: Text) -> Rows:
    return [list(_of_phrase(phrase)) for phrase in text.phrases]


@per_text
def sentence_features(text: Text) -> Rows:
    rows: Rows = []
    for sentence in text.sentences:
        tokens = sentence.tokens
        row = [f"word: {token.lower}" for token in tokens if token.word[0].isalnum()]
        if not _SHORT <= len(row) <= _LONG:
            row.append("length: long" if len(row) > _LONG else "length: short")
        row += [f"tense: {_TENSES[token.tag]}" for token in tokens if token.tag in _TENSES]
        row += ["tense: future" for token in tokens if token.lemma == "will"]
        rows.append(row)
    for phrase, features in zip(text.phrases, phrase_features(text), strict=True):
        rows[phrase.sentence] += features
    return [list(dict.fromkeys(row)) for row in rows]


def of_all(features: Callable[[Text], Rows], texts: Sequence[Text]) -> Rows:
    return [row for text in texts for row in features(text)]


def sentence_rows(texts: Sequence[Text]) -> np.ndarray:
    """For each phrase of the texts, the row of its sentence among all their sentences."""
    firsts = accumulate((len(text.sentences) for text in texts), initial=0)
    pairs = zip(texts, firsts, strict=False)
    return np.array([first + p.sentence for text, first in pairs for p in text.phrases], int)
