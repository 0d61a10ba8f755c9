"""What goes into discovery and what comes out of it."""

from datetime import date, datetime
from enum import StrEnum

from msgspec import Struct


class Article(Struct, frozen=True, kw_only=True):
    """A news text. `published_at` keeps the outlet's UTC offset, which settles "on Tuesday"."""

    text: str
    title: str = ""
    external_id: str | None = None
    url: str | None = None
    source: str | None = None
    published_at: datetime | None = None
    fetched_at: datetime | None = None


class Kind(StrEnum):
    """What an entity, a cell or a column holds."""

    PERSON = "person"
    ORGANIZATION = "organization"
    PLACE = "place"
    THING = "thing"
    POSITION = "position"
    ACT = "act"
    SCORE = "score"
    MONEY = "money"
    COUNT = "count"
    DURATION = "duration"
    AGE = "age"
    PERCENT = "percent"
    MEASURE = "measure"

    @property
    def noun(self) -> str:
        """For a column that has no better name."""
        nouns = {"money": "amount", "count": "number", "thing": "item", "act": "detail"}
        return nouns.get(self, self.value)


# What a name may be.
NAME_KINDS = (Kind.PERSON, Kind.ORGANIZATION, Kind.PLACE, Kind.THING)
# A column of one of these kinds is numeric.
NUMERIC_KINDS = frozenset(
    {Kind.MONEY, Kind.COUNT, Kind.DURATION, Kind.AGE, Kind.PERCENT, Kind.MEASURE}
)


class Status(StrEnum):
    HAPPENED = "happened"
    PLANNED = "planned"
    DENIED = "denied"
    UNCERTAIN = "uncertain"


class DatePrecision(StrEnum):
    DAY = "day"
    MONTH = "month"
    YEAR = "year"


class DateBasis(StrEnum):
    TEXT = "text"
    PUBLICATION = "publication"


class Origin(StrEnum):
    """What gave a cell its value."""

    PATTERN = "pattern"
    # In rows that release 0.1.0 stored.
    FILL = "fill"
    EXTRACTOR = "extractor"
    USER = "user"


class EventDate(Struct, frozen=True, array_like=True):
    """A month or a year is given by its first day."""

    day: date
    precision: DatePrecision
    basis: DateBasis


class Evidence(Struct, frozen=True, gc=False):
    """`sentence` occurs verbatim in the article, and `sentence[start:end]` is the mention."""

    article_id: int
    sentence: str
    start: int
    end: int
    number: float | None = None
    unit: str | None = None
    # Where the mention is a pronoun or a description, the article's sentence that has the name.
    named_in: str | None = None


# In the key of a place that is not where its name alone would put it.
BEFORE_LOCATION = "/"


class Entity(Struct, frozen=True):
    """A named participant. The same entity has the same `key` in every run."""

    key: str
    name: str
    kind: Kind
    aliases: tuple[str, ...]
    country: str | None = None
    region: str | None = None
    latitude: float | None = None
    longitude: float | None = None


class Cell(Struct, frozen=True, kw_only=True):
    """One value of a row, with one piece of evidence from each article that supports it."""

    column: str
    value: str
    evidence: tuple[Evidence, ...]
    entity_key: str | None = None
    number: float | None = None
    unit: str | None = None
    qualifier: str | None = None
    origin: Origin = Origin.PATTERN
    country: str | None = None


class Row(Struct, frozen=True, kw_only=True):
    """One fact. `best_evidence` is the sentence that states most of it."""

    event_id: int
    cells: tuple[Cell, ...]
    status: Status
    date: EventDate | None
    confidence: float
    published: bool
    best_evidence: Evidence

    @property
    def stated_date(self) -> EventDate | None:
        """Its date, unless that is only the day of publication."""
        return self.date if self.date and self.date.basis is DateBasis.TEXT else None


class Column(Struct, frozen=True, kw_only=True):
    """A role. `patterns` are its wordings, commonest first, such as "acquire for [_]"."""

    name: str
    kind: Kind
    patterns: tuple[str, ...]


class Table(Struct, frozen=True, kw_only=True):
    """A kind of event. Its names are proposals: a table published earlier keeps its own.

    `key` stays the same for as long as later runs only add to the table and do not find it anew.
    """

    key: int
    name: str
    description: str
    topic: str
    keywords: tuple[str, ...]
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]


class Discovery(Struct, frozen=True):
    tables: tuple[Table, ...]
    entities: tuple[Entity, ...]
