"""The stored result of reading one article: who is in it, and what happened to them."""

from datetime import date, datetime
from math import inf

from msgspec import Struct

from discovery.records import DateBasis, DatePrecision, EventDate, Kind, Status


class Participant(Struct, frozen=True, array_like=True, gc=False):
    """An entity within one article. `nouns` are the heads of the phrases that describe it."""

    value: str
    kind: Kind
    is_named: bool
    aliases: tuple[str, ...] = ()
    nouns: tuple[str, ...] = ()
    mentions: int = 1
    first_sentence: int = 0
    number: float | None = None
    unit: str | None = None
    qualifier: str | None = None
    # The text gives it an age, a "he" or "she", or a noun that only people bear.
    is_personal: bool = False

    @property
    def is_specific(self) -> bool:
        """Whether it is a name or an amount, and so can tell one happening from another."""
        return self.is_named or self.number is not None or self.kind is Kind.SCORE


class Argument(Struct, frozen=True, array_like=True, gc=False):
    """A participant's mention. A wording has [_] in its place: "acquire for [_]"."""

    participant: int
    sentence: int
    start: int
    end: int
    wordings: tuple[str, ...]
    role: bytes = b""
    probability: float = 1
    # The mention is a description, and coreference has given it the participant's name.
    is_resolved: bool = False


class Statement(Struct, frozen=True, array_like=True, gc=False):
    """One of the reader's reports. `trigger` is a base form, and stands in `sentence`."""

    trigger: str
    sentence: int
    kind: bytes
    probability: float
    status: Status
    date: EventDate | None
    arguments: tuple[Argument, ...]
    kind_clarity: float = 1
    status_probability: float = 1
    # It happened well before the article, whose day then says nothing of its own.
    is_recalled: bool = False


class Reading(Struct, frozen=True, array_like=True, gc=False):
    published_at: datetime | None
    sentences: tuple[str, ...]
    headline_clauses: int
    participants: tuple[Participant, ...]
    statements: tuple[Statement, ...]
    topic_words: tuple[str, ...]
    # For the thesis's tuples alone: each mention of a name, with its paths as wordings.
    mentions: tuple[Argument, ...] = ()
    # By the outlet's own clock, which a stored `published_at` no longer shows.
    day: date | None = None

    @property
    def time(self) -> float:
        """The undated come last."""
        return self.published_at.timestamp() if self.published_at else inf

    @property
    def publication(self) -> EventDate | None:
        if self.published_at is None:
            return None
        day = self.day or self.published_at.date()
        return EventDate(day, DatePrecision.DAY, DateBasis.PUBLICATION)
