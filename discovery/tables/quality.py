"""The signs that a table holds one meaningful kind of event, or that it does not."""

from collections import Counter
from collections.abc import Sequence
from math import log

from discovery.english.lexicon import NounClass, lexicon, noun
from discovery.english.verbs import REPORTING, VAGUE
from discovery.features.reading import Cue, Predicate
from discovery.mappings.tuples import OBJECT_SLOT, SUBJECT_SLOT, Family
from discovery.records import Kind
from discovery.tables.facts import Fact
from discovery.tables.fillers import smoothed_share

# WordNet's fields for verbs of saying, thinking, feeling and being.
_INNER_FIELDS = ("communication", "cognition", "emotion", "perception", "stative")


def _word_signals(predicate: Predicate) -> dict[str, float]:
    verb = lexicon().verbs.get(predicate.verb) or lexicon().verbs.get(
        predicate.verb.partition("_")[0]
    )
    thing = noun(predicate.complement) if predicate.complement else None
    alone = verb is not None and not predicate.complement
    return {
        "noun": not predicate.verb,
        "complement": bool(predicate.verb and predicate.complement),
        "abstract_complement": bool(thing and thing.noun_class is NounClass.ABSTRACT),
        "light_verb": predicate.verb.partition("_")[0] in VAGUE | REPORTING,
        "phrasal": "_" in predicate.verb,
        "inner_verb": bool(verb and verb.field in _INNER_FIELDS),
        "social_verb": bool(verb and verb.field in ("social", "competition", "possession")),
        "polysemy": log(len(verb.senses)) if verb and alone else 0,
        "everyday_verb": log(1 + verb.uses) / 3 if verb and alone else 0,
    }


def table_signals(predicate: Predicate, facts: Sequence[Fact]) -> dict[str, float]:
    def share(count: float, usual: float) -> float:
        return smoothed_share(count, len(facts), usual)

    def with_cue(cue: Cue) -> int:
        return sum(fact.statements[0].frame.has(cue) for fact in facts)

    cores = [(slot, e) for fact in facts for slot, e in fact.slots.items() if slot.is_core]
    commonest = sum(
        max(Counter(e.kind for slot, e in cores if slot == core).values(), default=0)
        for core in (SUBJECT_SLOT, OBJECT_SLOT)
    )
    subjects = [entity for slot, entity in cores if slot == SUBJECT_SLOT]
    inanimate = sum(e.kind in (Kind.ACT, Kind.THING) for e in subjects)
    objects = len(cores) - len(subjects)
    sentences = {
        s.reading.sentences[s.frame.sentence][:40] for f in facts for s in f.statements[:1]
    }
    worded = (Family.ENTITY, Family.MATTER, Family.PLACE)
    return {
        **_word_signals(predicate),
        "size": log(1 + len(facts)),
        "headlines": share(sum(fact.has_cue(Cue.HEADLINE) for fact in facts), 0.25),
        "first_sentences": share(sum(fact.has_cue(Cue.FIRST_SENTENCE) for fact in facts), 0.35),
        "restated": share(sum(len(fact.statements) > 1 for fact in facts), 0.15),
        "dates": share(sum(bool(fact.stated_date) for fact in facts), 0.15),
        "topic": share(sum(fact.fit for fact in facts), 0.25),
        "borrowed_subjects": share(with_cue(Cue.BORROWED_SUBJECT), 0.3),
        "progressive": share(with_cue(Cue.PROGRESSIVE), 0.2),
        "amounts": share(sum(any(s.family not in worded for s in f.slots) for f in facts), 0.1),
        "objects": share(objects, 0.5),
        "names": smoothed_share(sum(e.is_named for _, e in cores), len(cores), 0.5),
        "purity": smoothed_share(commonest, len(cores), 0.5),
        "inanimate_subjects": smoothed_share(inanimate, len(subjects), 0.15),
        "distinct_sentences": len(sentences) / len(facts),
    }
