import pytest

from discovery.extractors.examples import Example
from discovery.extractors.text import Text
from discovery.extractors.whole import WholeParser
from discovery.records import Article
from tests.invented_reports import reports


@pytest.fixture(scope="session")
def text_of(model):
    parser = WholeParser(model)
    return lambda text, title="": Text(parser.parse([Article(text=text, title=title)])[0])


def _examples(text_of, count, seed):
    return [
        Example(text_of(text), {role: [[value]] for role, value in answers.items()})
        for _, text, answers in reports(count, seed)
    ]


@pytest.fixture(scope="session")
def training(text_of):
    return _examples(text_of, 80, seed=0)


@pytest.fixture(scope="session")
def held_out(text_of):
    return _examples(text_of, 30, seed=1)
