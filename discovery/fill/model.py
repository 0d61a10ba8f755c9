"""A table's model, trained on its confident rows with no other labels."""

from collections.abc import Iterator, Sequence, Set
from typing import TypeVar

import numpy as np
from msgspec import Struct
from scipy.special import logit

from discovery.extractors.linear import Linear, logistic
from discovery.fill.candidates import Candidates
from discovery.fill.features import context_features, phrase_features, sentence_features
from discovery.mappings.tuples import Event, Family, Slot
from discovery.tables.facts import Fact

# Articles and sentences from which users have rejected a row or replaced a cell.
Rejected = Set[tuple[int, str]]

Item = TypeVar("Item")

_FEWEST_ROWS, _MOST_ROWS = 5, 300
_FEWEST_OTHER_MENTIONS = 10
_OTHER_SENTENCES = 400
_LEAST_COUNT = 2


class FillModel(Struct, frozen=True):
    """The margins of the first two are log odds against those of an average instance."""

    # Whether a sentence tells of the table's kind of event.
    sentences: Linear
    # Whether a phrase that a pattern links is a plausible filler, for each of `slots`.
    fillers: Linear
    slots: list[Slot]
    # Whether a phrase that no pattern links is the filler.
    unlinked: dict[Slot, Linear]


def other_sentences(events: Sequence[Event]) -> list[list[str]]:
    """The opening sentences of news at large."""
    readings = (next(iter(event.readings.values())) for event in _spread(events, _OTHER_SENTENCES))
    return [sentence_features(r, min(1, len(r.sentences) - 1)) for r in readings if r.sentences]


def train(
    confident: Sequence[Fact],
    slots: list[Slot],
    candidates: Candidates,
    others: list[list[str]],
    rejected: Rejected,
) -> FillModel | None:
    wrong = {fact for fact in confident if _is_rejected(fact, rejected)}
    key = _spread([fact for fact in confident if fact not in wrong], _MOST_ROWS)
    if len(key) < _FEWEST_ROWS:
        return None
    negatives = others + [stating(fact) for fact in confident if fact in wrong]
    is_event = np.arange(len(key) + len(negatives))[:, None] < len(key)
    sentences = _against_average([*map(stating, key), *negatives], is_event, cost=0.1)
    rows, labels = zip(*(found for fact in key for found in _phrases(fact, slots)), strict=True)
    fillers = _against_average(rows, np.array(labels), cost=1)
    models = ((slot, _unlinked(key, slot, candidates)) for slot in slots if _is_fillable(slot))
    return FillModel(sentences, fillers, slots, {slot: model for slot, model in models if model})


def stating(fact: Fact) -> list[str]:
    """The features of a fact's most trusted sentence."""
    best = fact.statements[0]
    return sentence_features(best.reading, best.frame.sentence)


def _is_rejected(fact: Fact, rejected: Rejected) -> bool:
    said = ((s.article_id, s.reading.sentences[s.frame.sentence]) for s in fact.statements)
    return bool(rejected) and not rejected.isdisjoint(said)


def _is_fillable(slot: Slot) -> bool:
    """Where, when and how much, but never who: a guess there would accuse the wrong person."""
    return not slot.attribute and slot.family not in (Family.ENTITY, Family.MATTER)


def _spread(items: Sequence[Item], most: int) -> Sequence[Item]:
    return items[:: -(-len(items) // most) or 1]


def _against_average(rows: Sequence[list[str]], labels: np.ndarray, cost: float) -> Linear:
    model = Linear.fit(rows, labels, logistic(cost), _LEAST_COUNT)
    usual = logit(np.clip(labels.mean(axis=0), 1e-3, 1 - 1e-3))
    return Linear(model.vocabulary, model.weights, (model.bias - usual).astype(np.float32))


def _phrases(fact: Fact, slots: Sequence[Slot]) -> Iterator[tuple[list[str], list[bool]]]:
    """A fact's fillers and the other things near them, and whether each fills each slot."""
    best = fact.statements[0]
    fillers = {argument: slot for slot, (_, argument) in best.fillers.items()}
    participants = {argument.participant for argument in fillers}
    others = (
        argument
        for frame in best.reading.frames
        if frame.sentence <= best.frame.sentence + 1
        for argument in frame.arguments
        if argument.participant not in participants
    )
    for argument in dict.fromkeys([*fillers, *others]):
        features = phrase_features(best.reading, argument, best.entities[argument.participant])
        yield features, [fillers.get(argument) == slot for slot in slots]


def _unlinked(key: Sequence[Fact], slot: Slot, candidates: Candidates) -> Linear | None:
    """Learn from the fillers' other mentions. Their linked ones would only teach the patterns."""
    rows, labels = [], []
    for event in dict.fromkeys(fact.event for fact in key if slot in fact.slots):
        answers = {fact.slots[slot] for fact in candidates.facts[event] if slot in fact.slots}
        numbers = {answer.first.number for answer in answers} - {None}
        for mention in candidates.for_slot(event, slot):
            rows.append(context_features(mention))
            labels.append(mention.entity in answers or mention.entity.first.number in numbers)
    if not _FEWEST_OTHER_MENTIONS <= sum(labels) < len(labels):
        return None
    return Linear.fit(rows, np.array(labels)[:, None], logistic(0.5), _LEAST_COUNT)
