"""Invented news that tries to be more than text, with the tables that might come of it."""

from contextlib import contextmanager
from datetime import UTC, datetime

import psycopg
from msgspec.structs import replace

from discovery.records import Article, Kind, Status
from storage.database import connect
from tests.findings import cell, row, table
from tests.storage.conftest import Database

MARKUP = "A<script>alert(1)</script><img src=x onerror=alert(2)>\"'{{7*7}}"
FORMULA = "=1+1"
RICH_TEXT = "<r><t>x</r>"
QUOTES = "O'Neil \\ 100% (:b) {c}"
SECRET = "Only the whole text has this."


@contextmanager
def database(url):
    with connect(url) as own, psycopg.connect(url, autocommit=True) as user:
        yield Database(url, own, user)


def articles(number):
    """Article N is of N March 2024."""
    for n in range(1, number + 1):
        yield Article(
            title=f"{MARKUP} {n}",
            text=f"Story {n}. {SECRET}",
            source=f"{MARKUP}{n}",
            url="javascript:alert(3)" if n == 1 else f'https://outlet{n}.example/"><b>',
            published_at=datetime(2024, 3, n, tzinfo=UTC),
        )


def publish_hostile_news(url):
    """Row N is of event N. Article 12 is a copy of article 5, and reports differ on its toll."""
    earlier, later = (cell("toll", toll, [id_]) for toll, id_ in ((3, 5), (7, 6)))
    named = replace(later.evidence[0], named_in=f"Before it came {MARKUP}")
    disputed = replace(later, evidence=(*earlier.evidence, named))
    rows = [
        row(1, who=MARKUP, whom="Bea"),
        row(2, who=FORMULA, whom=RICH_TEXT, toll=-2.5),
        row(3, who=QUOTES, whom="Zoë Müller"),
        row(4, who="Denier", toll=40, status=Status.DENIED),
        row(5, cell("who", "Story", [5], "Story 5."), disputed),
    ]
    *usual, _ = articles(12)
    with database(url) as db:
        db.add(*usual, replace(usual[4], source="Copycat", url="https://copycat.example/"))
        db.publish(
            table("attack", rows, keywords=[MARKUP], toll=Kind.COUNT),
            table("evidence", [row(7, who="Ada"), row(5, who="Witness")]),
            groups=[[n] for n in range(1, 12)],
            copies={12: 5},
        )
