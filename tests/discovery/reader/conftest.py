import pytest

from discovery.parsing.parser import SentenceParser
from discovery.reader.articles import read_articles
from discovery.reader.reading import Reader


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture(scope="session")
def read(model, reader):
    """Reads articles with the real parser and the shipped weights."""
    parser = SentenceParser(model)
    return lambda *articles, words=100: read_articles(parser, reader, articles, words)
