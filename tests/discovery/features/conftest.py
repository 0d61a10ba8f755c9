"""Reads invented news with the real model."""

from datetime import UTC, datetime

import pytest

from discovery.analysis import Parser, read
from discovery.records import Article
from discovery.settings import DiscoverySettings

WEDNESDAY = datetime(2024, 3, 13, 12, tzinfo=UTC)


@pytest.fixture(scope="session")
def frame_at(model):
    """The frame of the word marked with *, and its arguments. # opens a headline."""
    parser = Parser(model, DiscoverySettings())

    def find(marked):
        text, word = marked.replace("*", ""), marked.partition("*")[2].split()[0].rstrip(".,?:")
        title, text = (text[1:], "") if text.startswith("#") else ("", text)
        article = Article(title=title, text=text, published_at=WEDNESDAY)
        reading = read(article, parser.parse([article])[0])
        (frame,) = (
            f for f in reading.frames if reading.sentences[f.sentence].startswith(word, f.start)
        )
        return frame, [(a.relation, reading.participants[a.participant]) for a in frame.arguments]

    return find
