"""Articles with their answers, and the labels that follow from them (3.2.1, 4.3)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from discovery.extractors.heads import head_word, plain_words
from discovery.extractors.text import Phrase, Text


class Span(NamedTuple):
    """A sentence of the parse, and character offsets in it."""

    sentence: int
    start: int
    end: int


# The mentions of one entity. A string stands for each place where it occurs.
Entity = Sequence[str | Span]
Answers = Mapping[str, Sequence[Entity]]


@dataclass(frozen=True, eq=False)
class Example:
    """`optional` answers count neither as misses nor as errors.

    An article is relevant if it has answers, unless `is_relevant` says otherwise.
    """

    text: Text
    answers: Answers = field(default_factory=dict)
    optional: Answers = field(default_factory=dict)
    is_relevant: bool | None = None

    @property
    def relevant(self) -> bool:
        if self.is_relevant is not None:
            return self.is_relevant
        return any(self.answers.values()) or any(self.optional.values())

    def _string(self, mention: str | Span) -> str:
        if isinstance(mention, str):
            return mention
        return self.text.sentences[mention.sentence].verbatim[mention.start : mention.end]

    def heads(self, role: str) -> set[frozenset[str]]:
        """The head words of each entity that fills the role."""
        entities = self.answers.get(role, ())
        return {frozenset(head_word(self._string(m)) for m in entity) for entity in entities}

    def optional_heads(self, role: str) -> set[str]:
        return {head_word(self._string(m)) for e in self.optional.get(role, ()) for m in e}

    @cached_property
    def _sentence_words(self) -> list[str]:
        return [f" {' '.join(plain_words(s.verbatim))} " for s in self.text.sentences]

    def _marked(self, entities: Sequence[Entity]) -> list[bool]:
        """Whether each phrase heads one of the entities' mentions, in a sentence that holds it."""
        places: set[tuple[int, str]] = set()
        spans = []
        for mention in (mention for entity in entities for mention in entity):
            if isinstance(mention, Span):
                spans.append(mention)
                continue
            words, head = f" {' '.join(plain_words(mention))} ", head_word(mention)
            places |= {(i, head) for i, held in enumerate(self._sentence_words) if words in held}
        spanned = {self._phrase_at(span) for span in spans}
        return [(p.sentence, p.head) in places or p in spanned for p in self.text.phrases]

    def _phrase_at(self, span: Span) -> Phrase | None:
        """The phrase that is headed within the span and fits it best."""
        inside = [
            phrase
            for phrase in self.text.by_sentence[span.sentence]
            if span.start <= phrase.token.start < span.end
        ]
        return min(
            inside,
            key=lambda p: abs(p.start - span.start) + abs(p.end - span.end),
            default=None,
        )

    @cached_property
    def _labels(self) -> dict[str, tuple[list[bool], list[bool]]]:
        return {
            role: (
                self._marked(self.answers.get(role, ())),
                self._marked(self.optional.get(role, ())),
            )
            for role in {*self.answers, *self.optional}
        }

    def phrase_labels(self, roles: Sequence[str], optional: bool = False) -> np.ndarray:
        """Phrases by roles: whether the one is an answer, or else an optional one, to the other."""
        labels = np.zeros((len(self.text.phrases), len(roles)), bool)
        for column, role in enumerate(roles):
            if role in self._labels:
                labels[:, column] = self._labels[role][optional]
        return labels

    def sentence_labels(self, roles: Sequence[str]) -> np.ndarray:
        """Sentences by roles: whether the one holds an answer to the other."""
        labels = np.zeros((len(self.text.sentences), len(roles)), bool)
        rows = np.array([phrase.sentence for phrase in self.text.phrases], int)
        np.logical_or.at(labels, rows, self.phrase_labels(roles))
        return labels
