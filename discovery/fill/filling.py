"""Add the rows that the patterns could not vouch for, and fill empty cells."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit, logit

from discovery.features.reading import PROMINENT
from discovery.fill.candidates import Candidates
from discovery.fill.features import context_features, phrase_features, sentence_features
from discovery.fill.model import FillModel, stating
from discovery.mappings.tuples import Slot, Statement
from discovery.tables.facts import Fact
from discovery.tables.selection import ASSERTED

# What the model's margins add to a row's log odds. The first two are from a logistic regression on
# 1,218 model-labelled rows that were held back; the third sets how many are added.
_OF_SENTENCE, _OF_WORST_FILLER, _SHIFT = 0.28, 0.07, -0.1
_LIKELY, _MOST_RIVALS = 0.4, 2
# A filler must fit its column this much better, in log odds, than an average phrase does.
_PLAUSIBLE = 2


def _is_leading_news(fact: Fact) -> bool:
    """The model cannot tell that a row says nothing, or that it is background."""
    is_whole = not fact.gaps and sum(slot.is_own for slot in fact.slots) > 1
    return is_whole and fact.status in ASSERTED and fact.has_cue(PROMINENT)


def add_rows(facts: Sequence[Fact], model: FillModel, min_confidence: float) -> None:
    """Raise the confidence of those that, with the model's opinion, reach `min_confidence`."""
    doubtful = [f for f in facts if f.confidence < min_confidence and _is_leading_news(f)]
    cells = [
        (number, model.slots.index(slot), phrase_features(best.reading, argument, entity))
        for number, fact in enumerate(doubtful)
        for best in fact.statements[:1]
        for slot, (entity, argument) in best.fillers.items()
        if slot in fact.slots and slot in model.slots
    ]
    if not cells:
        return
    worst = np.full(len(doubtful), np.inf)
    margins = model.fillers.margins(features for _, _, features in cells)
    for (number, column, _), row in zip(cells, margins, strict=True):
        worst[number] = min(worst[number], row[column])
    odds = (
        logit([fact.confidence for fact in doubtful])
        + _OF_SENTENCE * model.sentences.margins(map(stating, doubtful))[:, 0]
        + _OF_WORST_FILLER * np.where(np.isfinite(worst), worst, -np.inf)
        + _SHIFT
    )
    for fact, confidence in zip(doubtful, expit(odds).tolist(), strict=True):
        if confidence >= min_confidence:
            fact.confidence, fact.filled = confidence, frozenset(fact.slots)


def fill_cells(facts: Sequence[Fact], model: FillModel, candidates: Candidates) -> None:
    for slot in model.unlinked:
        for fact in facts:
            # Of two rows of one event, there is no telling which an unlinked phrase belongs to.
            if slot not in fact.slots and len(candidates.facts[fact.event]) == 1:
                _fill(fact, slot, model, candidates)


def _fill(fact: Fact, slot: Slot, model: FillModel, candidates: Candidates) -> None:
    taken = set(fact.slots.values())
    free = [m for m in candidates.for_slot(fact.event, slot) if m.entity not in taken]
    # With a rival, or only beside a noun ("an Iowa man"), the guess is wrong too often.
    free = [m for m in free if m.paths] if len({m.entity for m in free}) <= _MOST_RIVALS else []
    if not free:
        return
    phrases = (phrase_features(m.reading, m.argument, m.entity) for m in free)
    sentences = (sentence_features(m.reading, m.argument.sentence) for m in free)
    scores = (
        (model.fillers.margins(phrases)[:, model.slots.index(slot)] >= _PLAUSIBLE)
        * expit(model.sentences.margins(sentences)[:, 0])
        * expit(model.unlinked[slot].margins(map(context_features, free))[:, 0])
    )
    if scores.max() >= _LIKELY:
        best = free[int(scores.argmax())]
        entities, frame = fact.event.entities[best.article_id], fact.statements[0].frame
        fact.unlinked[slot] = Statement(
            best.article_id, best.reading, entities, frame, {slot: (best.entity, best.argument)}
        )
        fact.slots[slot] = best.entity
        fact.filled |= {slot}
