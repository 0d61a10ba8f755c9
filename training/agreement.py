"""Whether what was read in a held-out passage agrees with its labels."""

from collections.abc import Iterable
from dataclasses import dataclass

from discovery.reader.passage import Passage, WordSpan
from discovery.reader.reports import Standing
from discovery.reader.weights import KnownNames
from discovery.vectors import Vector
from training.corpus import Line

# The labels' names vary, so a vector need only be this near to the labelled name's.
_LIKE_KIND = 0.55
_LIKE_ROLE = 0.55
_EXTRA_WORDS = 2
ASSERTED = {Standing.HAPPENED, Standing.PLANNED}

Words = set[str]


@dataclass(frozen=True)
class Claim:
    """An argument, as far as it can be checked."""

    words: Words
    role: Vector


def words_of(passage: Passage, span: WordSpan) -> Words:
    return {word for word in passage.lower[span[0] : span[1] + 1] if any(map(str.isalnum, word))}


def _is_like(vector: Vector, name: str, known: KnownNames, least: float) -> bool:
    """A name too rare to be known cannot be held against the vector."""
    return name not in known.names or known.vectors[known.names.index(name)] @ vector >= least


class Key:
    """The labels of one passage."""

    def __init__(
        self, passage: Passage, lines: list[Line], kinds: KnownNames, roles: KnownNames
    ) -> None:
        self._passage, self._lines, self._kinds, self._roles = passage, lines, kinds, roles

    def fills(self, claim: Claim, line: Line) -> int | None:
        """The participant that the claim names, in its role. A name that is cut short is wrong."""
        for at, participant in enumerate(line.participants):
            mentions = (words_of(self._passage, span) for span in participant.mentions)
            if _is_like(claim.role, participant.role, self._roles, _LIKE_ROLE) and any(
                words <= claim.words and len(claim.words - words) <= _EXTRA_WORDS
                for words in mentions
            ):
                return at
        return None

    def line_of(self, triggers: Iterable[int], kind: Vector, claims: list[Claim]) -> Line | None:
        """The labelled event that a report tells of: by a trigger, or else by two participants."""

        def hits(line: Line) -> int:
            return sum(self.fills(claim, line) is not None for claim in claims)

        fitting = [
            line
            for line in self._lines
            if _is_like(kind, line.kind, self._kinds, _LIKE_KIND)
            and (not set(triggers).isdisjoint(line.triggers) or hits(line) > 1)
        ]
        return max(fitting, key=hits, default=None)


def has_status(line: Line, status: Standing) -> bool:
    """The labels draw the line between happened and planned loosely, and both are published."""
    return line.status == status or {line.status, status} <= ASSERTED
