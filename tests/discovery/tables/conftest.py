"""Invented news through the whole of discovery, on the real parser."""

from datetime import UTC, datetime, timedelta

import pytest

from discovery.analysis import Parser, read
from discovery.corpus import Corpus, count_features, make_events
from discovery.memory.senses import Senses
from discovery.pipeline import find
from discovery.records import Article
from discovery.settings import DiscoverySettings
from discovery.tallies import Tallies

MONDAY = datetime(2024, 3, 4, 18, tzinfo=UTC)


@pytest.fixture(scope="session")
def read_events(model):
    """Each event is a text, or a list of texts published on successive days."""
    parser = Parser(model, DiscoverySettings())

    def read_events(events):
        events = list(events)
        texts = [[event] if isinstance(event, str) else event for event in events]
        articles = [
            (number, Article(text=text, published_at=MONDAY + timedelta(days=day)))
            for number, own in enumerate(texts)
            for day, text in enumerate(own)
        ]
        parses = parser.parse([article for _, article in articles])
        readings = {number: {} for number in range(len(events))}
        for article_id, ((number, article), parse) in enumerate(zip(articles, parses, strict=True)):
            readings[number][article_id] = read(article, parse)
        return readings

    return read_events


@pytest.fixture(scope="session")
def discover():
    """Gives the tables of some events, with nothing known before."""

    def discover(readings, settings):
        corpus, events = Corpus(settings, Tallies()), make_events(readings, settings)
        count_features(events, corpus.tallies)
        corpus.add(events)
        return find(corpus, Senses({}), next_id=1).discovery

    return discover


@pytest.fixture(scope="session")
def tables(read_events, discover):
    """A few one-sentence articles say little of a table's quality, so none is asked."""

    def tables(events, **settings):
        lenient = {"min_table_quality": 0, "min_confidence": 0.35, **settings}
        found = discover(read_events(events), DiscoverySettings(**lenient))
        return {table.name: table for table in found.tables}

    return tables
