"""Seeded sequences of odd news, crashes, removals and new settings. All news is invented."""

import json
import random
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import count

import pytest
from sqlalchemy import Engine, event

from broadsheet import tasks
from broadsheet.cli.jobs import DEMO_NEWS
from broadsheet.home import Home
from broadsheet.steps.analyse import method_of
from broadsheet.steps.stories import load_stories
from discovery.entities.census import count_names
from discovery.tallies import Tallies
from storage import bulk
from storage.database import connect
from tests.app.test_nights import assert_consistent, tallies

SETTINGS = [
    "",
    "min_rows = 2\nevents.open_days = 0.5",
    "min_rows = 2\nmin_articles = 2",
    'profile = "thesis"\nlead_words = 100\nmin_articles = 2',
]
MISQUOTED = """SELECT cell_id FROM news.cells LEFT JOIN news.evidence USING (cell_id)
    LEFT JOIN news.articles USING (article_id)
    WHERE (substr(sentence, start_char + 1, end_char - start_char) = mention
        AND strpos(concat(title, text), sentence) > 0) IS NOT TRUE"""


class Crash(Exception):
    pass


def odd_news(chance):
    """Some of the demo's articles, with copies, excerpts, other dates and none, and junk."""
    news = chance.sample([json.loads(line) for line in DEMO_NEWS.open()], 60)
    for number, article in enumerate(chance.sample(news, 30)):
        moved = datetime.fromisoformat(article["published"]) + timedelta(chance.randint(-6, 6))
        sentences = article["text"].split(". ")
        excerpt = ". ".join(chance.sample(sentences, min(2, len(sentences))))
        news.append(
            {
                "url": f"https://other.example/{number}",
                "title": chance.choice([article["title"], ""]),
                "text": chance.choice([f"{article['text']} More soon.", excerpt, f"*** {number}"]),
                "published": chance.choice([moved.isoformat(), article["published"], None]),
            }
        )
    return chance.sample(news, len(news))


def crash(command, transactions):
    commits = count()

    def stop(connection):
        if next(commits) == transactions:
            connection.connection.driver_connection.rollback()
            raise Crash

    event.listen(Engine, "commit", stop)
    with suppress(Crash):
        command("discover")
    event.remove(Engine, "commit", stop)


def assert_memory_is_that_of_the_events(command):
    originals = "SELECT event_id, array_agg(article_id) FROM news.articles WHERE copy_of IS NULL"
    members = dict(command.rows(f"{originals} GROUP BY 1"))
    min_articles = method_of(Home(command.home)).settings.min_articles
    with connect(command.url) as connection:
        stories = load_stories(connection, members, min_articles)
    count_names((e for story in stories for e in story.named_entities()), expected := Tallies())
    assert tallies(command) == {bulk.digest(s): own for s, own in expected.changed.items() if own}
    ties = dict(command.rows("SELECT event_id, ties FROM broadsheet_private.traces"))
    assert ties.keys() >= {story.id for story in stories}
    assert all(id_ in ties[other] for id_, own in ties.items() for other in own)
    remembered = command.rows("""SELECT event_id FROM broadsheet_private.strays
        UNION SELECT event_id FROM broadsheet_private.traces WHERE tables <> '{}'""")
    assert {id_ for (id_,) in remembered} <= members.keys()


@pytest.mark.parametrize("seed", [10, 18])
def test_any_sequence_of_nights_ends_consistent(broadsheet, tmp_path, monkeypatch, seed):
    chance, home = random.Random(seed), Home(broadsheet.home, broadsheet.url)
    monkeypatch.setattr("broadsheet.steps.update.ARTICLES_AT_ONCE", 20)

    def change_settings():
        home.settings_file.write_text(chance.choice(SETTINGS))

    def remove_or_bring_back():
        ids = broadsheet.rows("SELECT article_id FROM news.articles ORDER BY copy_of, 1 LIMIT 9")
        made = broadsheet.rows("SELECT correction_id FROM news.corrections WHERE undone_at IS NULL")
        originals = broadsheet.rows(
            "SELECT copy_of FROM news.articles WHERE copy_of > 0 ORDER BY 1"
        )
        if made and chance.random() < 0.5:
            broadsheet.ok("correct", "undo", *min(made))
        elif ids:
            broadsheet.ok("correct", "remove-article", *chance.choice(ids + originals))

    mishaps = [
        remove_or_bring_back,
        change_settings,
        lambda: crash(broadsheet, chance.randrange(3, 25)),
        lambda: tasks.find_comparable_articles(home),
        lambda: tasks.find_features(home),
        lambda: tasks.cluster(home),
        lambda: chance.random() < 0.3 and broadsheet.ok("discover", "--rebuild"),
    ]
    change_settings()
    news = odd_news(chance)
    while news:
        size = chance.choice([1, 5, 12, 30])
        (tmp_path / "night.jsonl").write_text("\n".join(map(json.dumps, news[:size])))
        del news[:size]
        broadsheet("ingest", tmp_path / "night.jsonl")
        for mishap in chance.sample(mishaps, 2):
            mishap()
        broadsheet.ok("discover")
        assert_consistent(broadsheet)
        assert_memory_is_that_of_the_events(broadsheet)
        assert broadsheet.rows(MISQUOTED) == []
