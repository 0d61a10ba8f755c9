from typing import NamedTuple

import pytest

from discovery.analysis import Parser
from discovery.reader.reading import Reader
from discovery.settings import DiscoverySettings


class Read(NamedTuple):
    sentences: list
    reports: list

    def sentence(self, span):
        return self.sentences[span.sentence].verbatim


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture(scope="session")
def read(model, reader):
    """Reads articles with the real parser and the shipped weights."""
    parsers = {}

    def read(*articles, words=100):
        if words not in parsers:
            parsers[words] = Parser(model, DiscoverySettings(lead_words=words))
        parses = parsers[words].parse(articles)
        return [Read(parse.sentences, reader.read(parse.sentences)) for parse in parses]

    return read
