"""One run of `broadsheet demo`, and the tutorial that goes on from it."""

import re
import shlex
from pathlib import Path

import pytest

from broadsheet.cli.jobs import DEMO_NEWS, MORE_DEMO_NEWS
from broadsheet.home import Home
from tests.app.conftest import Command

TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text()


@pytest.fixture(scope="module")
def demo(new_command):
    """A command on the demo's own home. `user` is the one that ran it."""
    user = new_command()
    printed, home = user.ok("demo"), Home(user.home).demo
    was_left_running = home.server.stop()
    command = Command(home.folder, home.url())
    command.user, command.printed, command.was_left_running = user, printed, was_left_running
    yield command
    home.server.stop()


def test_it_takes_in_every_article_and_keeps_out_of_the_users_database(demo):
    written = sum(file.read_text().count("\n") for file in (DEMO_NEWS, MORE_DEMO_NEWS))
    count = "SELECT count(*) FROM news.articles WHERE published_at < '2024-04-01'"
    assert (demo.rows(count), demo.user.rows(count)) == ([(written,)], [(0,)])
    assert not demo.was_left_running


def test_it_shows_a_dozen_tables_some_rows_an_answer_and_a_watchs_news(demo):
    opening, rows, answer, watch = demo.printed.split("\n$ broadsheet ")
    assert "invented" in opening
    tables = set(re.findall(r"^(\w+) +\d+ ", opening, re.MULTILINE))
    assert len(tables) >= 12
    assert {"acquisitions", "fines", "fires"} <= tables
    assert re.search(r"2024-03-08 +Valparaíso +hostel +3 +11\n", rows)
    assert re.search(r"2024-03-10 +happened +Skegness +3 ", answer)
    assert sorted(re.findall(r"New in fines: ([^,]+)", watch)) == [
        "Kaufhorn",
        "Larkfield Insurance",
    ]


def test_the_table_that_it_points_to_has_places_for_a_map(demo):
    assert "then Fires" in demo.printed
    placed = "SELECT latitude FROM discovered.fires JOIN news.entities ON entity_id = place_id"
    assert len(set(demo.rows(placed)) - {(None,)}) >= 5


@pytest.mark.parametrize("query", re.findall(r"```sql\n(.*?)\n```", TUTORIAL, re.DOTALL))
def test_each_query_of_the_tutorial_gives_the_count_written_under_it(demo, query):
    assert demo.rows(query) == [(int(query.rpartition("-- ")[2]),)]


def test_a_question_with_no_table_ends_as_a_watched_one(demo, tmp_path, monkeypatch):
    part = TUTORIAL.partition("## A question that has no table")[2]
    monkeypatch.chdir(tmp_path)
    printed = ""
    for language, block in re.findall(r"```(sh|text)\n(.*?)```", part, re.DOTALL):
        for name, content in re.findall(r"cat > (\S+) <<'END'\n(.*?)END\n", block, re.DOTALL):
            Path(name).write_text(content)
        for command in re.findall(r"^broadsheet (.*)", block, re.MULTILINE):
            printed = demo.ok(*shlex.split(command))
        if language == "text":
            assert [line for line in block.splitlines() if line not in printed] == [], printed
    assert printed.count("<entry>") == 1
