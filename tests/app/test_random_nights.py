"""Seeded sequences of odd news, crashes, removals and new settings. All news is invented."""

import json
import random
from collections import Counter
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import chain, count

import msgspec
import pytest
from sqlalchemy import Engine, event

from broadsheet import tasks
from broadsheet.cli.jobs import DEMO_NEWS
from broadsheet.home import Home
from broadsheet.steps.analyse import method_of
from discovery.analysis import Reading
from discovery.corpus import count_features, make_events
from discovery.tallies import Tallies
from storage import bulk
from storage.database import connect
from storage.work import analyses
from tests.app.test_nights import LARGE, LENIENT, assert_consistent, tallies

SETTINGS = [
    LENIENT,
    f"{LENIENT}min_rows = 2\nevents.open_days = 0.5",
    f"{LENIENT}min_rows = 2\nmin_articles = 2",
    'profile = "thesis"\nlead_words = 100\nmin_articles = 2',
]
MISQUOTED = """SELECT cell_id FROM news.cells LEFT JOIN news.evidence USING (cell_id)
    LEFT JOIN news.articles USING (article_id)
    WHERE (substr(sentence, start_char + 1, end_char - start_char) = mention
        AND strpos(concat(title, text), sentence) > 0) IS NOT TRUE"""


class Crash(Exception):
    pass


def odd_news(chance):
    """The demo's articles in any order, with copies, excerpts, other dates and none, and junk."""
    news = [json.loads(line) for line in DEMO_NEWS.open()]
    for number, article in enumerate(chance.sample(news, 50)):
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


def assert_tallies_are_those_of_the_events(command):
    originals = "SELECT event_id, array_agg(article_id) FROM news.articles WHERE copy_of IS NULL"
    members = dict(command.rows(f"{originals} GROUP BY 1"))
    with connect(command.url) as connection:
        packed = dict(analyses.load_readings(connection, chain(*members.values())))
    readings = {
        id_: {article: msgspec.msgpack.decode(packed[article], type=Reading) for article in own}
        for id_, own in members.items()
    }
    events = make_events(readings, method_of(Home(command.home)).settings)
    count_features(events, expected := Tallies())
    traces = dict(command.rows("SELECT event_id, anchors FROM broadsheet_private.traces"))
    assert traces.keys() == {found.id for found in events}
    expected.add(Counter(("anchors", str(key)) for keys in traces.values() for key in keys))
    assert tallies(command) == {bulk.digest(s): own for s, own in expected.changed.items() if own}


@pytest.mark.parametrize("seed", [10, 18])
def test_any_sequence_of_nights_ends_consistent(broadsheet, tmp_path, monkeypatch, seed):
    chance, home = random.Random(seed), Home(broadsheet.home, broadsheet.url)
    for module in ("discover", "update"):
        monkeypatch.setattr(f"broadsheet.steps.{module}.ARTICLES_AT_ONCE", 30)
    monkeypatch.setattr("broadsheet.steps.update.ADDED_AT_ONCE", 30)
    monkeypatch.setattr("broadsheet.steps.recall._FEWEST_REVIEWED", chance.choice([0, 1000]))
    monkeypatch.setattr("broadsheet.steps.recall._REVIEWED_AN_EVENT", chance.choice([0, 1]))

    def change_settings():
        home.settings_file.write_text(f"workers = 1\n{LARGE}{chance.choice(SETTINGS)}")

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
        size = chance.choice([1, 5, 20, 45])
        (tmp_path / "night.jsonl").write_text("\n".join(map(json.dumps, news[:size])))
        del news[:size]
        broadsheet("ingest", tmp_path / "night.jsonl")
        for mishap in chance.sample(mishaps, 2):
            mishap()
        broadsheet.ok("discover")
        assert_consistent(broadsheet)
        assert_tallies_are_those_of_the_events(broadsheet)
        assert broadsheet.rows(MISQUOTED) == []
