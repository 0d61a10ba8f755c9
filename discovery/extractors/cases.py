"""The case for each head word as a filler: the experts' opinions of it, its article and rivals."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from discovery.entities.mentions import Form
from discovery.extractors.batch import Batch, group_max, group_size, group_sum
from discovery.extractors.context import VECTOR_PARTS
from discovery.extractors.experts import Opinions

_HOPELESS = -4.5
_SUREST = 9
_NO_SENTENCE = -3


class Cases(NamedTuple):
    """For one role. `rows` are phrases: the best one with each head that has any chance."""

    rows: np.ndarray
    strength: np.ndarray
    evidence: np.ndarray


def _of_sentences(batch: Batch, opinions: Opinions, column: int) -> list[np.ndarray]:
    sentences, text = opinions.sentences.clip(-_SUREST, _SUREST), batch.text_of_sentence
    event = sentences[:, -1]
    around = [
        np.where(np.roll(text, step) == text, np.roll(event, step), _NO_SENTENCE)
        for step in (1, -1)
    ]
    around[0][0] = around[1][-1] = _NO_SENTENCE
    share = np.log(group_sum(expit(event), text) / group_size(text))
    columns = [event, sentences[:, column], *around, group_max(event, text), share]
    return [each[batch.sentence] for each in (*columns, np.log(group_size(text)))]


def _of_rivals(batch: Batch, rows: np.ndarray, strength: np.ndarray, own: np.ndarray) -> np.ndarray:
    """How many heads of the article are stronger, and how near in meaning the likeliest is."""
    found = np.zeros((len(rows), 2))
    width = batch.vectors.shape[1] // VECTOR_PARTS
    for same in np.split(np.arange(len(rows)), np.flatnonzero(np.diff(batch.text[rows])) + 1):
        these = rows[same]
        stronger = strength[these] > strength[these, None]
        vectors = batch.vectors[these, :width]
        nearness = vectors @ vectors.T * stronger * expit(own[these])
        found[same] = np.column_stack([np.log1p(stronger.sum(1)), nearness.max(1, initial=0)])
    return found


def cases(batch: Batch, opinions: Opinions, column: int) -> Cases:
    views = [view.clip(-_SUREST, _SUREST) for view in opinions.phrases]
    mean = np.mean(views, axis=0)
    own = mean[:, column]
    other = np.delete(mean, column, axis=1).max(axis=1, initial=-_SUREST)
    sentence = _of_sentences(batch, opinions, column)
    strength = own + sentence[0] / 2
    of_head = group_max(strength, batch.head)
    outdone = group_max(group_max(of_head, batch.entity) - of_head, batch.head)
    position = np.log1p([phrase.sentence for phrase in batch.phrases])
    columns = [
        *(view[:, column] for view in views),
        *(group_max(view[:, column], batch.head) for view in views),
        *sentence,
        *opinions.articles.clip(-_SUREST, _SUREST)[batch.text][:, [column, -1]].T,
        # The same head, entity, coordination, sentence and article, in this role and in others.
        *(group_max(own, each) for each in (batch.entity, batch.place, batch.sentence, batch.text)),
        *(np.log(group_sum(expit(own), each)) for each in (batch.head, batch.text)),
        *(np.log(group_size(each)) for each in (batch.head, batch.place)),
        other,
        *(group_max(other, each) for each in (batch.head, batch.sentence, batch.text)),
        group_sum(own, batch.place) / group_size(batch.place),
        group_max(sentence[0], batch.head),
        strength - group_max(strength, batch.text),
        outdone,
        outdone > 0,
        position,
        -group_max(-position, batch.head),
        [phrase.mention.form is Form.NAME for phrase in batch.phrases],
        [phrase.token.dep in ("compound", "amod", "nmod") for phrase in batch.phrases],
    ]
    rows = np.flatnonzero((strength == of_head) & (own > _HOPELESS))
    evidence = np.column_stack([np.asarray(each, float)[rows] for each in columns])
    return Cases(
        rows, strength[rows], np.hstack([evidence, _of_rivals(batch, rows, strength, own)])
    )
