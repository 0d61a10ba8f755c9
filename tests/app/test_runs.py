"""The whole job, on the demo's invented news."""

import json
import shlex

import pytest

from broadsheet.cli.jobs import DEMO_NEWS
from broadsheet.steps import analyse, discover
from discovery import rules
from tests.app.test_nights import PLAIN_NEWS, written

LINES = DEMO_NEWS.read_text().splitlines(keepends=True)
PARSES = "SELECT article_id, xmin::text FROM broadsheet_private.parses ORDER BY 1"


def snapshot(command):
    views = ("catalog", "catalog_columns", "facts", "cells", "evidence", "entities", "events")
    return {view: command.rows(f"SELECT * FROM news.{view} v ORDER BY v") for view in views}


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    """For tests that must read everything again, which takes long with the demo."""
    return written(tmp_path_factory.mktemp("news") / "plain.jsonl", PLAIN_NEWS)


@pytest.fixture(scope="module")
def undisturbed(new_command, news):
    (command := new_command()).ok("run", news)
    assert command.facts()
    return snapshot(command)


def test_the_summary_suggests_a_query_that_works(published):
    assert f"Read {len(LINES)} articles: {len(LINES)} new" in published.summary
    assert published.json(*shlex.split(published.summary.splitlines()[-1])[1:])


def test_each_listed_table_shows_its_published_rows(published):
    tables = published.json("tables")
    assert len(tables) >= 4
    shown = []
    for table in tables:
        rows = published.json("show", table["table_name"])
        assert len(rows) == table["row_count"]
        shown += [(row["row_id"],) for row in rows]
    assert sorted(shown) == published.rows(
        "SELECT row_id FROM news.facts WHERE published ORDER BY 1"
    )
    assert len(published.ok("show", tables[0]["table_name"], "--limit", 2).splitlines()) == 4


def test_every_cell_has_evidence_from_its_articles(published):
    assert published.rows("""
        SELECT DISTINCT mention > '' AND (strpos(title, sentence) > 0 OR strpos(text, sentence) > 0)
        FROM news.cells LEFT JOIN news.evidence USING (cell_id)
        LEFT JOIN news.articles USING (article_id)""") == [(True,)]


def test_neither_a_rerun_nor_a_rebuild_changes_or_parses_anything(published):
    before = snapshot(published), published.rows(PARSES)
    again = published("run", DEMO_NEWS)
    assert "0 new" in again.stdout
    assert "Nothing new" in again.stderr
    assert "Publishing" in published("discover", "--rebuild").stderr
    assert (snapshot(published), published.rows(PARSES)) == before


def test_a_rebuild_reads_again_only_under_other_rules(broadsheet, news, undisturbed, monkeypatch):
    broadsheet.ok("run", news)
    assert "Analysing" not in broadsheet("discover", "--rebuild").stderr
    monkeypatch.setattr(rules, "fingerprint", lambda: "of a later release")
    assert "Nothing new" in broadsheet("discover").stderr
    assert "Analysing" in broadsheet("discover", "--rebuild").stderr
    assert snapshot(broadsheet) == undisturbed


def test_a_rebuild_does_not_load_spacy(published, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    output = published.start("discover", "--rebuild").communicate()[0]
    imported = {line.rpartition("|")[2].strip() for line in output.splitlines()}
    assert ("Publishing" in output, "sqlalchemy" in imported) == (True, True)
    assert "spacy" not in imported


def test_two_runs_started_together_end_as_one_does(broadsheet, news, undisturbed):
    runs = [broadsheet.start("run", news) for _ in range(2)]
    outputs = [run.communicate()[0] for run in runs]
    assert [run.returncode for run in runs] == [0, 0], outputs
    assert sum("Nothing new" in output for output in outputs) == 1
    assert snapshot(broadsheet) == undisturbed


def test_two_workers_end_as_one_does(broadsheet, news, undisturbed, monkeypatch):
    for step in (analyse, discover):
        monkeypatch.setattr(step, "BATCH", 4)
    monkeypatch.setattr(analyse, "parser_of", None)  # Only another process can parse.
    (broadsheet.home / "settings.toml").write_text("workers = 2")
    broadsheet.ok("run", news)
    assert snapshot(broadsheet) == undisturbed


def test_an_interrupted_run_keeps_its_parses(broadsheet, news, undisturbed, monkeypatch):
    save = analyse.analyses.save_readings

    def interrupt_second_batch(connection, packed, recipe):
        if min(packed) > 7:
            raise KeyboardInterrupt
        save(connection, packed, recipe)

    with monkeypatch.context() as patch:
        patch.setattr(analyse, "BATCH", 7)
        patch.setattr(analyse.analyses, "save_readings", interrupt_second_batch)
        assert broadsheet("run", news).returncode == 130
    kept = broadsheet.rows(PARSES)
    assert (len(kept), broadsheet.json("tables")) == (7, [])
    broadsheet.ok("discover")
    assert broadsheet.rows(PARSES)[:7] == kept
    assert snapshot(broadsheet) == undisturbed


def failing_on(monkeypatch, titles):
    def read(article, parse, *others, real=analyse.read):
        if article.title in titles and parse.sentences:
            raise IndexError("an odd name")
        return real(article, parse, *others)

    monkeypatch.setattr(analyse, "read", read)


def test_one_unreadable_article_is_passed_over_but_two_stop_a_run(broadsheet, monkeypatch, caplog):
    (broadsheet.home / "settings.toml").write_text("workers = 1")
    first, second = (json.loads(line)["title"] for line in (LINES[0], LINES[20]))
    failing_on(monkeypatch, unreadable := {first, second})
    with pytest.raises(IndexError):
        broadsheet("run", DEMO_NEWS)
    unreadable.remove(second)
    told = broadsheet("run", DEMO_NEWS)
    assert told.returncode == 0 and "Article 1 could not be read" in told.stderr + caplog.text
    cited = {title for _, titles, _ in broadsheet.facts() for title in titles}
    assert cited and first not in cited


def test_later_articles_and_changed_settings_are_picked_up(broadsheet, published, tmp_path):
    copies = "SELECT external_id, copy_of IS NULL, event_id > 0 FROM news.articles"
    wired = f"""{copies} WHERE event_id IN (
        SELECT event_id FROM news.articles WHERE copy_of > 0) ORDER BY 1"""
    ids = {id_ for id_, *_ in published.rows(wired)}
    records = [record for record in map(json.loads, LINES) if record["id"] in ids]
    broadsheet.ok("run", written(tmp_path / "news.jsonl", records[::2]))
    early = broadsheet.rows(PARSES)
    broadsheet.ok("run", written(tmp_path / "news.jsonl", records))
    (broadsheet.home / "settings.toml").write_text("events.top_words = 11")
    assert "Publishing" in broadsheet("discover").stderr
    assert set(broadsheet.rows(PARSES)) > set(early) != set()
    assert broadsheet.rows(f"{copies} ORDER BY 1") == published.rows(wired)


def test_bad_lines_are_counted_and_never_stop_a_run(broadsheet, tmp_path):
    good = json.loads(LINES[0])
    records = [good | {"text": ""}, good | {"published": "soon", "text": good["text"] + "\0"}]
    path = tmp_path / "news.jsonl"
    path.write_text("\n".join(["{broken", *map(json.dumps, records)]))
    done = broadsheet("run", path)
    assert "Skipped 2:" in done.stdout
    assert f"{path}, line 1" in done.stderr
    broadsheet.ok("ingest", path)
    assert broadsheet.rows("SELECT line FROM news.problems WHERE NOT kept ORDER BY 1") == [
        (1,),
        (2,),
    ]
    assert broadsheet.rows("SELECT published_at, event_id FROM news.articles") == [(None, 1)]


def test_a_useless_file_is_an_error_that_loses_no_other_file(broadsheet, tmp_path):
    (tmp_path / "empty.jsonl").touch()
    done = broadsheet("ingest", DEMO_NEWS, tmp_path / "empty.jsonl")
    assert (done.returncode, "No usable article" in done.stderr) == (1, True)
    assert broadsheet.rows("SELECT count(*) FROM news.articles") == [(len(LINES),)]
