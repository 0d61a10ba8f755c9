"""The probability that every cell of a row is right."""

from collections import Counter
from collections.abc import Sequence
from math import exp, log

from discovery.english.lexicon import is_common_word
from discovery.entities.linking import EventEntity
from discovery.entities.names import name_words
from discovery.features.reading import SETTING, Cue, Predicate
from discovery.mappings.tuples import Family, Slot
from discovery.records import Kind, Status
from discovery.tables.facts import Fact
from discovery.tables.quality import smoothed_share, table_signals

WEIGHTS = {
    "bias": 0.3,
    "headline": 0.9,
    "headline_only": -1.3,
    "first_sentence": 0.9,
    "depth": -0.25,
    "reports": 0.6,
    "subordinate": -0.6,
    "nominal": -1.0,
    "borrowed_subject": -0.4,
    "pronoun": -0.4,
    "quoted": -1.5,
    "habitual": -1.5,
    "undated_background": -1.0,
    "incomplete": -1.0,
    "clausal_object": -0.5,
    "names": 0.5,
    "fit": 1.0,
    "gaps": -1.2,
    "one_cell": -0.3,
}
_HEADLINE, _FIRST = Cue.HEADLINE.value, Cue.FIRST_SENTENCE.value
_ALWAYS = {
    "headline_only": Cue.HEADLINE,
    "subordinate": Cue.SUBORDINATE,
    "nominal": Cue.NOMINAL,
    "borrowed_subject": Cue.BORROWED_SUBJECT,
    "pronoun": Cue.PRONOUN,
    "progressive": Cue.PROGRESSIVE,
    "run_on": Cue.RUN_ON,
    "reduced": Cue.REDUCED,
    "loose_ends": Cue.LOOSE_ENDS,
    "incomplete": Cue.INCOMPLETE,
    "clausal_object": Cue.CLAUSAL_OBJECT,
}


def _sort(entity: EventEntity) -> Kind:
    return Kind.PERSON if entity.kind is Kind.COUNT else entity.kind


class Assessor:
    """Judges the facts of one table, each by its sentences and by the company that it keeps."""

    def __init__(self, predicate: Predicate, facts: Sequence[Fact]) -> None:
        self._predicate = predicate
        cores = [(slot, entity) for fact in facts for slot, entity in fact.slots.items() if slot.is_core]
        self._sorts = Counter((slot, _sort(entity)) for slot, entity in cores)
        self._filled = Counter(slot for slot, _ in cores)
        self._table = {f"table_{k}": v for k, v in table_signals(predicate, facts).items()}

    def _usualness(self, slot: Slot, entity: EventEntity) -> float:
        return smoothed_share(self._sorts[slot, _sort(entity)], self._filled[slot], 0.4)

    def signals(self, fact: Fact) -> dict[str, float]:
        frames = [statement.frame for statement in fact.statements]
        best = fact.statements[0]
        always, ever = -1, 0
        for frame in frames:
            always &= frame.cues
            ever |= frame.cues
        cores = [(slot, entity) for slot, entity in fact.slots.items() if slot.is_core]
        sentence = best.reading.sentences[best.frame.sentence]
        stated = [entity for slot, entity in cores if not set(name_words(entity.value)).isdisjoint(name_words(sentence))]
        return {
            "bias": 1,
            **self._table,
            **{name: bool(always & cue.value) for name, cue in _ALWAYS.items()},
            "headline": bool(ever & _HEADLINE),
            "first_sentence": bool(ever & _FIRST),
            "depth": log(1 + min(frame.sentence for frame in frames)),
            "length": log(len(sentence)) - 5,
            "reports": log(len({statement.article_id for statement in fact.statements})),
            "statements": log(len(frames)),
            "undated_background": bool(always & Cue.EARLIER.value) and not fact.stated_date,
            "dated": bool(fact.stated_date),
            "planned": fact.status is Status.PLANNED,
            "reworded": all(frame.predicate != self._predicate for frame in frames),
            "fit": fact.fit,
            "gaps": fact.gaps,
            "one_cell": sum(slot.is_own for slot in fact.slots) == 1,
            "names": sum(entity.is_named for _, entity in cores),
            "named_once": sum(e.is_named and sum(m.mentions for m in e.members) == 1 for _, e in cores),
            "matter_acts": any(e.kind in (Kind.ACT, Kind.THING) and not e.is_named and s.relation == "subject" for s, e in cores),
            "long_names": sum(e.is_named and len(e.value.split()) > 2 for _, e in cores),
            "odd_names": sum(e.is_named and any(is_common_word(w) for w in name_words(e.value)) and e.kind is not Kind.ORGANIZATION for _, e in cores),
            "bare_nouns": sum(not e.is_specific and " " not in e.value for _, e in cores),
            "other_sentences": sum(slot not in best.fillers for slot in fact.slots),
            "confirmed": min((sum(slot in s.fillers for s in fact.statements) for slot, _ in cores), default=1) > 1,
            "from_elsewhere": len(cores) - len(stated),
            "usual_kinds": min((self._usualness(*core) for core in cores), default=0.5),
            "loose_cells": sum(not s.is_core and s.family in (Family.ENTITY, Family.MATTER) and s.relation != "object" for s in fact.slots),
            "places": sum(slot.family is Family.PLACE for slot in fact.slots),
            "setting": any(a.relation == SETTING for s in fact.statements for _, a in s.fillers.values()),
        }

    def confidence(self, fact: Fact) -> float:
        odds = sum(WEIGHTS.get(name, 0) * value for name, value in self.signals(fact).items())
        return 1 / (1 + exp(-odds))
