"""Readings of invented news, written out in full. Each kind and role has a random direction."""

from datetime import UTC, date, datetime, timedelta
from itertools import product
from typing import NamedTuple
from zlib import crc32

import numpy as np

from discovery.catalogue import Catalogue, Relation, Role
from discovery.reading.records import Argument, Participant, Reading, Statement
from discovery.records import Column, DateBasis, DatePrecision, EventDate, Kind, Status, Table
from discovery.rows.apply import apply
from discovery.rows.facts import facts_of
from discovery.rows.fold import fold
from discovery.rows.rows import tables_of
from discovery.settings import DiscoverySettings
from discovery.stories import Story
from discovery.tuples import reported_tuples
from discovery.vectors import packed, unit

MONDAY = datetime(2024, 3, 4, 18, tzinfo=UTC)
SURE = 0.98


def direction(name):
    return unit(np.random.default_rng(crc32(name.encode())).normal(size=128).astype(np.float32))


def near(name, seed):
    return unit(direction(name) + 0.15 * direction(f"{name} {seed}"))


def named(name, kind=Kind.PERSON, nouns=()):
    return Participant(name, kind, True, (name,), nouns)


def firm(name):
    return named(name, Kind.ORGANIZATION, ("company",))


def place(name):
    return named(name, Kind.PLACE)


def described(words, kind=Kind.PERSON):
    return Participant(words, kind, False, nouns=(words.split()[-1],))


def amount(number, unit=None):
    kinds = {None: Kind.COUNT, "$": Kind.MONEY, "year": Kind.DURATION, "month": Kind.DURATION}
    words = f"{number} {unit or ''}".strip()
    return Participant(words, kinds[unit], False, number=number, unit=unit)


_SYLLABLES = ["ka", "lo", "mi", "ne", "ru", "sa", "to", "vi"]
_NAMES = ["".join(parts).title() for parts in product(_SYLLABLES, repeat=3)]
PEOPLE = [named(f"{name} {name}sen") for name in _NAMES]
FIRMS = [firm(f"{name}x") for name in _NAMES]
TOWNS = [place(f"{name}by") for name in _NAMES]


class Mention(NamedTuple):
    participant: Participant
    probability: float = SURE
    is_resolved: bool = False


class Told(NamedTuple):
    """`on` counts days from MONDAY."""

    kind: str
    trigger: str
    roles: dict
    status: Status
    probability: float
    on: int | None


def told(kind, trigger=None, status=Status.HAPPENED, probability=SURE, on=None, **roles):
    """A role has a Participant or a Mention, or a list of them."""
    lists = {role: own if isinstance(own, list) else [own] for role, own in roles.items()}
    mentions = {
        role: [each if isinstance(each, Mention) else Mention(each) for each in own]
        for role, own in lists.items()
    }
    return Told(kind, trigger or kind, mentions, status, probability, on)


def day_of(days) -> date:
    return MONDAY.date() + timedelta(days)


def article(*reports, day=0, topic=(), more=()):
    """One sentence for each report, and then those in `more`. With no day it is undated."""
    numbers, sentences, statements = {}, [], []
    for at, report in enumerate(reports):
        sentence, arguments = f"Day {day}, {report.trigger}:", []
        for role, mentions in report.roles.items():
            for who, probability, is_resolved in mentions:
                start = len(sentence) + 1
                sentence += " the suspect" if is_resolved else f" {who.value}"
                where = numbers.setdefault(who, len(numbers)), at, start, len(sentence)
                wordings, vector = (f"{report.trigger} {role} [_]",), packed(near(role, sentence))
                arguments.append(Argument(*where, wordings, vector, probability, is_resolved))
        on = None
        if report.on is not None:
            on = EventDate(day_of(report.on), DatePrecision.DAY, DateBasis.TEXT)
        said = report.trigger, at, packed(near(report.kind, sentence)), report.probability
        statements.append(Statement(*said, report.status, on, tuple(arguments)))
        sentences.append(sentence)
    published = None if day is None else MONDAY + timedelta(day)
    return Reading(published, (*sentences, *more), 0, tuple(numbers), tuple(statements), topic)


def stories(events, first=0):
    """An event is a report, an article, or a list of them. Listed reports come a day apart."""

    def story(id_, event):
        own = event if isinstance(event, list) else [event]
        readings = (article(e, day=n) if isinstance(e, Told) else e for n, e in enumerate(own))
        return Story.of(id_, dict(enumerate(readings, 1000 * id_)))

    return [story(id_, event) for id_, event in enumerate(events, first)]


def tuples(events, first=0):
    return [each for story in stories(events, first) for each in reported_tuples(story)]


def catalogue(joint=(), once=(), **tables):
    """Each table is the kinds of its roles by name. The roles in `joint` have two columns.

    The names in the roles in `once` do not recur.
    """

    def role(name, kind):
        names = [name, f"{name} 2"] if name in joint else [name]
        return Role(
            centre=packed(direction(name)),
            columns=tuple(Column(name=each, kind=kind, patterns=()) for each in names),
            is_usual=kind is not Kind.PLACE,
            is_joint=name in joint,
            is_unrepeated=name in once,
            period="year" if kind is Kind.DURATION else None,
        )

    def relation(key, name, kinds):
        roles = tuple(role(*each) for each in kinds.items())
        columns = tuple(column for each in roles for column in each.columns)
        table = Table(
            key=key, name=name, description="", topic="", keywords=(), columns=columns, rows=()
        )
        return Relation(table=table, centre=packed(direction(name)), roles=roles, stories=10)

    listed = enumerate(tables.items(), 1)
    return Catalogue(relations=tuple(relation(key, *table) for key, table in listed))


def tabulate(found, known, min_confidence=None):
    """The tables that the catalogue makes of these tuples."""
    least = DiscoverySettings().min_confidence if min_confidence is None else min_confidence
    return tables_of(fold(facts_of(apply(found, known).claims)), known, least)


def values(row):
    return {cell.column: cell.value for cell in row.cells}
