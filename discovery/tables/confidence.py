"""The probability that every cell of a row is right."""

from math import exp, log

from discovery.features.reading import Cue
from discovery.records import Kind
from discovery.tables.facts import Fact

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


def signals(fact: Fact) -> dict[str, float]:
    frames = [statement.frame for statement in fact.statements]
    body = [frame for frame in frames if not frame.cues & Cue.HEADLINE.value]
    always, ever = -1, 0
    for frame in frames:
        always &= frame.cues
        ever |= frame.cues
    best = frames[0].cues
    return {
        "bias": 1,
        "headline": len(body) < len(frames),
        "headline_only": not body,
        "first_sentence": bool(ever & Cue.FIRST_SENTENCE.value),
        "depth": min(frame.sentence for frame in frames),
        "reports": log(len({statement.article_id for statement in fact.statements})),
        "subordinate": bool(always & Cue.SUBORDINATE.value),
        "nominal": bool(always & Cue.NOMINAL.value),
        "borrowed_subject": bool(always & Cue.BORROWED_SUBJECT.value),
        "pronoun": bool(always & Cue.PRONOUN.value),
        "quoted": bool(always & Cue.QUOTED.value),
        "habitual": bool(always & Cue.HABITUAL.value),
        "undated_background": bool(always & Cue.EARLIER.value) and not fact.stated_date,
        "incomplete": bool(best & Cue.INCOMPLETE.value),
        "clausal_object": bool(best & Cue.CLAUSAL_OBJECT.value),
        "names": sum(slot.is_core and entity.is_named for slot, entity in fact.slots.items()),
        "fit": fact.fit,
        "gaps": fact.gaps,
        "one_cell": sum(slot.is_own for slot in fact.slots) == 1,
    }


def confidence(fact: Fact) -> float:
    odds = sum(WEIGHTS[name] * value for name, value in signals(fact).items())
    return 1 / (1 + exp(-odds))
