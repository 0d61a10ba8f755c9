"""How likely a report is to be of the kind that was asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from discovery.asking.passages import Aside
from discovery.asking.question import Question, words_of
from discovery.asking.senses import OF_A_KIND, Sense
from discovery.english.words import FUNCTION_WORDS
from discovery.reader.weights import Judge, KnownNames, log_odds
from discovery.stories import key_of
from discovery.tuples import EntityTuple
from discovery.vectors import unpacked

# Both were set by reading rows of the kinds that benchmarks/questions.toml keeps for development.
# Whether a report is of the kind that was asked for:
RELEVANCE = Judge(
    -1.8,
    {
        "meant kind": 4.8,
        "usual kind": 2.0,
        "trigger": 2.0,
        "of no other kind": 2.5,
        "words together": 0.7,
        "words elsewhere": -1.2,
    },
)
# And if so, whether it was read right. The reader doubts every kind that it has seldom seen.
SOUNDNESS = Judge(0.4, {"report": 10, "trigger": 1.2})
_CLOSE = 2


@dataclass(slots=True, eq=False)
class Candidate:
    """`signals` are for judging its relevance, and `doubts` its soundness."""

    report: EntityTuple
    signals: dict[str, float]
    doubts: dict[str, float]

    @property
    def key(self) -> int:
        report, first = self.report, self.report.statement.arguments[0]
        sentence = report.reading.sentences[first.sentence]
        return key_of((report.article_id, report.statement.trigger, sentence, first.start))


def candidates(
    question: Question, senses: Sequence[Sense], reports: Sequence[EntityTuple], kinds: KnownNames
) -> Iterator[Candidate]:
    """The reports that say each of the question's words, or are of a kind that implies it."""
    if not reports:
        return
    contexts = np.array([each.context for each in reports])
    centres = unpacked([each.centre for each in senses]) if senses else contexts[:0]
    for report, cosines in zip(reports, contexts @ centres.T, strict=True):
        own = [sense for sense, cos in zip(senses, cosines, strict=True) if cos >= OF_A_KIND]
        is_trigger = any(question.held_by(report.statement.trigger))
        if (own or is_trigger) and (signals := _of_words(question, report, own)):
            shares = [(any(sense.implies), sense.share) for sense in own]
            kind = kinds.name_of(report.context)
            signals |= {
                "any report": 0.5,
                "meant kind": max(
                    (share**0.5 for is_meant, share in shares if is_meant), default=0
                ),
                "usual kind": max((share for is_meant, share in shares if not is_meant), default=0),
                "trigger": is_trigger,
                # The reader puts a kind that it has seldom seen between those that it knows.
                "of no other kind": is_trigger and signals["words together"] and not kind,
                f"kind {kind}": 1,
                f"trigger {report.statement.trigger}": 0.7,
            }
            doubts = {
                "any report": 1,
                # Scaled, so that a few marks cannot outweigh the reader.
                "report": log_odds(report.statement.probability) / 10,
                "trigger": is_trigger,
                "aside": isinstance(report.statement, Aside),
            }
            yield Candidate(report, signals, doubts)


def _of_words(question: Question, report: EntityTuple, senses: Sequence[Sense]) -> dict[str, float]:
    reading, statement = report.reading, report.statement
    sentence = reading.sentences[statement.sentence]
    around = {*range(reading.headline_clauses), *(each.sentence for each in statement.arguments)}
    implied = [sense.implies for sense in senses]
    said = list(map(any, zip(question.held_by(sentence), *implied, strict=True)))
    nearby = question.held_by(" ".join(reading.sentences[at] for at in around))
    if not all(map(any, zip(said, nearby, strict=True))):
        return {}
    spread, words = question.spread_in(sentence), set(words_of(sentence)) - FUNCTION_WORDS
    return {
        "words together": spread is not None and spread <= _CLOSE,
        "words elsewhere": not all(said),
        **{f"word {word}": 1.5 / len(words) ** 0.5 for word in words},
    }
