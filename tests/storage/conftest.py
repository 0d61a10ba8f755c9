from datetime import UTC, datetime

import psycopg
import pytest

from discovery.records import Article
from storage import corrections, publishing, runs
from storage.database import connect
from storage.intake.articles import add_articles
from tests.findings import findings


class Database:
    """Publishes on the product's connection, and queries as a user on another."""

    def __init__(self, url, connection, user):
        self.url, self.connection, self.user = url, connection, user
        self.articles = 0

    def add(self, *articles):
        with self.connection.begin():
            self.articles += add_articles(self.connection, articles)

    def write(self, *tables, groups=None, copies=None):
        """Unless told otherwise, article N makes event N."""
        groups = groups or [[id_] for id_ in range(1, self.articles + 1)]
        earlier = publishing.events_of(self.connection, range(1, self.articles + 1))
        ids = publishing.number_events(self.connection, groups, earlier)
        edition = publishing.Edition(findings(*tables), ids, copies or {})
        return publishing.publish(self.connection, edition, runs.start(self.connection, "run"))

    def publish(self, *tables, **options):
        with self.connection.begin():
            return self.write(*tables, **options)

    def __call__(self, query):
        cursor = self.user.execute(query)
        return cursor.fetchall() if cursor.description else None

    def columns(self, view):
        return [c.name for c in self.user.execute(f"TABLE discovered.{view}").description][10:]


@pytest.fixture
def empty(new_database, migrated):
    url = new_database(migrated)
    with connect(url) as own, psycopg.connect(url, autocommit=True) as user:
        yield Database(url, own, user)


@pytest.fixture
def db(empty):
    empty.add(
        *(
            Article(
                text=f"Story {n}.",
                title=f"Title {n}",
                url=f"https://outlet{n}.example/",
                published_at=datetime(2024, 3, n, tzinfo=UTC),
            )
            for n in range(1, 13)
        )
    )
    return empty


@pytest.fixture
def correct(db):
    def correct(action, *arguments):
        with db.connection.begin():
            return corrections.make(db.connection, lambda c: action(c, *arguments)).correction_id

    return correct


@pytest.fixture
def undo(db):
    def undo(correction_id):
        with db.connection.begin():
            corrections.undo(db.connection, correction_id)

    return undo
