"""Short ways to write what discovery might find."""

from datetime import date
from itertools import count

from discovery.records import (
    Cell,
    Column,
    DateBasis,
    DatePrecision,
    Discovery,
    Entity,
    EventDate,
    Evidence,
    Kind,
    Row,
    Status,
    Table,
)

KEYS = count(1000)


def cell(column, value, articles=(1,), sentence=None, **more):
    """A capitalised value is an entity, and a number is an amount."""
    if not isinstance(value, str):
        more, value = {"number": value} | more, str(value)
    sentence = sentence or f"It was {value}."
    start = sentence.index(value)
    return Cell(
        column=column,
        value=value,
        entity_key=value.lower() if value[0].isupper() else None,
        evidence=tuple(
            Evidence(id_, sentence, start, start + len(value), more.get("number"), more.get("unit"))
            for id_ in articles
        ),
        **more,
    )


def row(event, *cells, status=Status.HAPPENED, **values):
    cells = (*cells, *(cell(column, value, [event]) for column, value in values.items()))
    return Row(
        event_id=event,
        cells=cells,
        status=status,
        date=EventDate(date(2024, 3, 1 + event % 28), DatePrecision.DAY, DateBasis.TEXT),
        confidence=0.9,
        published=status in (Status.HAPPENED, Status.PLANNED),
        best_evidence=cells[0].evidence[0],
    )


def table(name, rows, verbs=None, keywords=(), roles=None, key=None, **kinds):
    """Each column has a pattern a verb. `roles` maps a column to the role in its patterns."""
    names = dict.fromkeys(c.column for r in rows for c in r.cells)
    columns = tuple(
        Column(
            name=column,
            kind=kinds.get(column, Kind.PERSON),
            patterns=tuple(
                f"{verb} [{(roles or {}).get(column, column)}]" for verb in verbs or [name]
            ),
        )
        for column in names
    )
    return Table(
        key=key or next(KEYS),
        name=name,
        description=f"Who did {name}",
        topic="news",
        keywords=tuple(keywords),
        columns=columns,
        rows=tuple(rows),
    )


def findings(*tables):
    named = {c.entity_key: c.value for t in tables for r in t.rows for c in r.cells if c.entity_key}
    entities = (Entity(key, name, Kind.PERSON, (name,)) for key, name in named.items())
    return Discovery(tables, tuple(entities))
