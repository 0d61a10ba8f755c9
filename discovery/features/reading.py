"""The stored result of reading one article: who is in it, and what they did."""

from datetime import datetime
from enum import IntFlag, auto
from math import inf

from msgspec import Struct

from discovery.records import EventDate, Kind, Status


class Cue(IntFlag):
    """Where and how a predicate was found, which tells how far to trust it."""

    HEADLINE = auto()
    FIRST_SENTENCE = auto()
    SUBORDINATE = auto()
    NOMINAL = auto()
    BORROWED_SUBJECT = auto()
    PRONOUN = auto()
    QUOTED = auto()
    HABITUAL = auto()
    EARLIER = auto()
    ALLEGED = auto()
    # "Police said that", "according to the complaint"
    FROM_ACCUSER = auto()
    CLAUSAL_OBJECT = auto()
    INCOMPLETE = auto()
    PURPOSE = auto()
    PROGRESSIVE = auto()
    # A participle that leans on a noun: "the man arrested on Friday".
    REDUCED = auto()
    # The sentence looks like several run together, or like prose with furniture in it.
    RUN_ON = auto()


PROMINENT = Cue.HEADLINE | Cue.FIRST_SENTENCE


class Predicate(Struct, frozen=True, array_like=True, order=True, gc=False, cache_hash=True):
    """A verb ("lay_off"), a verb with its complement ("cut", "job") or a noun ("", "flood")."""

    verb: str
    complement: str = ""

    def __str__(self) -> str:
        return f"{self.verb} {self.complement}".strip().replace("_", " ")


class Participant(Struct, frozen=True, array_like=True, gc=False):
    """An entity within one article. `nouns` are the heads of the phrases that describe it."""

    value: str
    kind: Kind
    is_named: bool
    is_plural: bool
    aliases: tuple[str, ...]
    nouns: tuple[str, ...]
    mentions: int
    first_sentence: int
    number: float | None = None
    unit: str | None = None
    qualifier: str | None = None


class Argument(Struct, frozen=True, array_like=True, gc=False):
    """`relation` is the path from the predicate: "subject", "for", "object.age"."""

    relation: str
    participant: int
    sentence: int
    start: int
    end: int


class Frame(Struct, frozen=True, array_like=True, gc=False):
    predicate: Predicate
    arguments: tuple[Argument, ...]
    sentence: int
    start: int
    status: Status
    date: EventDate | None
    cues: int

    def has(self, cues: Cue) -> bool:
        # Arithmetic on the flag itself is several times slower.
        return bool(self.cues & cues._value_)


class Reading(Struct, frozen=True, array_like=True, gc=False):
    published_at: datetime | None
    publication: EventDate | None
    sentences: tuple[str, ...]
    participants: tuple[Participant, ...]
    frames: tuple[Frame, ...]
    setting: Argument | None
    topic_words: tuple[str, ...]

    @property
    def rank(self) -> tuple[float, tuple[str, ...]]:
        """By time, with the undated last, and then by wording."""
        return self.published_at.timestamp() if self.published_at else inf, self.sentences


SUBJECT = "subject"
OBJECT = "object"
# The object of a verb that takes one, else its subject: "Lee's arrest", "Lee's resignation".
THEME = "theme"
# The subject in "Acme announced the purchase of Globex", but not where it announced a resignation.
ANNOUNCER = "announcer"
# The place that the article is about, for a predicate that has none of its own.
SETTING = "setting"
# A name or amount in front of a noun: "the Palu quake", "a 7-year sentence".
MODIFIER = "modifier"
# An amount that follows the verb with no preposition: "won 3-0", "fined him $50".
EXTENT = "extent"
