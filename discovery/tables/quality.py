"""The signs that a table holds one meaningful kind of event, or that it does not."""

from collections.abc import Callable, Sequence
from math import log

from discovery.english.lexicon import NounClass, lexicon, noun_class
from discovery.features.reading import Cue, Predicate
from discovery.mappings.tuples import OBJECT_SLOT, SUBJECT_SLOT, Family
from discovery.records import Kind
from discovery.tables.facts import Fact
from discovery.tables.fillers import ColumnProfile, fillers_in, smoothed_share
from discovery.tables.regression import Signals

_WORDED = (Family.ENTITY, Family.MATTER, Family.PLACE)


def _word_signals(predicate: Predicate) -> Signals:
    verb = None if predicate.complement else lexicon().verbs.get(predicate.verb)
    return {
        "noun": not predicate.verb,
        "abstract_complement": noun_class(predicate.complement) is NounClass.ABSTRACT,
        "phrasal": "_" in predicate.verb,
        "polysemy": log(len(verb.senses)) if verb else 0,
    }


def table_signals(predicate: Predicate, facts: Sequence[Fact]) -> Signals:
    def share(holds: Callable[[Fact], float], usual: float) -> float:
        return smoothed_share(sum(map(holds, facts)), len(facts), usual)

    subjects = fillers_in(facts, SUBJECT_SLOT)
    cores = subjects + fillers_in(facts, OBJECT_SLOT)
    columns = (ColumnProfile.of(facts, slot) for slot in (SUBJECT_SLOT, OBJECT_SLOT))
    of_commonest_kind = sum(column.purity * column.size for column in columns)
    inanimate = sum(entity.kind in (Kind.ACT, Kind.THING) for entity in subjects)
    return {
        **_word_signals(predicate),
        "size": log(1 + len(facts)),
        "headlines": share(lambda fact: fact.has_cue(Cue.HEADLINE), 0.25),
        "restated": share(lambda fact: len(fact.statements) > 1, 0.15),
        "dates": share(lambda fact: bool(fact.stated_date), 0.15),
        "topic": share(lambda fact: fact.fit, 0.25),
        "progressive": share(lambda fact: fact.statements[0].frame.has(Cue.PROGRESSIVE), 0.2),
        "amounts": share(lambda fact: any(s.family not in _WORDED for s in fact.slots), 0.1),
        "objects": share(lambda fact: OBJECT_SLOT in fact.slots, 0.5),
        "names": smoothed_share(sum(entity.is_named for entity in cores), len(cores), 0.5),
        "purity": smoothed_share(of_commonest_kind, len(cores), 0.5),
        "inanimate_subjects": smoothed_share(inanimate, len(subjects), 0.15),
    }
