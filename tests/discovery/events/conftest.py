"""Invented news for the tests of copies and events."""

from datetime import UTC, datetime, timedelta

import pytest

from discovery.events.sketches import sketch
from discovery.records import Article

MONDAY = datetime(2024, 3, 4, 9, tzinfo=UTC)


@pytest.fixture(scope="session")
def report():
    """Sketch an article that was published `day` days after MONDAY, or is undated."""

    def make(title, text, day=0):
        published_at = None if day is None else MONDAY + timedelta(days=day)
        return sketch(Article(title=title, text=text, published_at=published_at))

    return make


@pytest.fixture(scope="session")
def random_story():
    """Make up a story, and return a function that tells it in other words each time."""

    def make(rng):
        def word():
            return "".join(rng.choice("bdgkmprtvz") + rng.choice("aiou") for _ in range(4))

        names = [word().title() for _ in range(4)]
        topic = [word() for _ in range(12)]

        def sentence():
            one, other = rng.sample(names, 2)
            words = [*rng.sample(topic, 3), word(), word()]
            rng.shuffle(words)
            return "The {} of {one} {} a {} with {other} in the {} {}.".format(
                *words, one=one, other=other
            )

        return lambda: (
            f"{names[0]} {rng.choice(topic)} {names[1]}",
            " ".join(sentence() for _ in range(5)),
        )

    return make
