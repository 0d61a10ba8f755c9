"""Backfills, failures and backups, on invented news."""

import json
import stat
import time

import psycopg
import pytest

from tests.app.test_extractor import labelled
from tests.app.test_nights import NEW_DEAL, PLAIN_NEWS, written
from tests.invented_reports import reports

DAYS = "SELECT published_at::date::text, count(*) FROM news.articles GROUP BY 1 ORDER BY 1"


@pytest.fixture
def news(tmp_path):
    later = {"text": NEW_DEAL, "published": "2024-03-20T12:00:00Z"}
    return written(tmp_path / "plain.jsonl", [*PLAIN_NEWS, later])


def test_a_backfill_takes_its_utc_days_and_lists_those_it_lacks(broadsheet, tmp_path):
    times = ["2024-03-01T23:30:00-05:00", "2024-03-05T10:00:00Z", "2024-03-07T00:00:00Z", None]
    path = tmp_path / "news.jsonl"
    path.write_text("\n".join(json.dumps({"text": f"It is {t}.", "published": t}) for t in times))
    said = broadsheet.ok("backfill", "2024-03-01", "2024-03-06", path)
    assert broadsheet.rows(DAYS) == [("2024-03-02", 1), ("2024-03-05", 1)]
    assert "Left out 1 article of other days." in said
    assert "Left out 1 article with no date" in said
    assert "for 4 days: 2024-03-01, 2024-03-03 to 2024-03-04, 2024-03-06." in said
    assert broadsheet.rows(
        "SELECT kind, first_day, last_day, articles, finished_at > started_at FROM news.runs"
    ) == [("backfill", "2024-03-01", "2024-03-06", 2, True)]


@pytest.mark.parametrize(
    "arguments",
    [
        ("2024-03-02", "2024-03-01"),
        ("2024-03-01", "March"),
        ("2024-03-01", "2024-03-02", "news.csv", "--cc-news"),
    ],
)
def test_a_backfill_that_makes_no_sense_is_refused(broadsheet, arguments):
    with pytest.raises(SystemExit, match="2"):
        broadsheet("backfill", *arguments)


def test_a_range_out_of_reach_is_refused_by_its_wrong_end(broadsheet):
    assert "ends on 2999-03-01" in broadsheet("backfill", "2024-03-01", "2999-03-01").stderr
    assert "starts on 1024-03-01" in broadsheet("backfill", "1024-03-01", "2024-03-01").stderr


def test_a_failed_run_says_why_in_the_record(broadsheet, tmp_path):
    (tmp_path / "empty.jsonl").touch()
    assert broadsheet("run", tmp_path / "empty.jsonl").returncode == 1
    ((finished, error),) = broadsheet.rows("SELECT finished_at, error FROM news.runs")
    assert (finished, "No usable article" in error) == (None, True)


@pytest.mark.parametrize("victim", ["process", "connection"])
def test_a_run_cut_off_in_mid_write_leaves_nothing_to_clear_up(
    broadsheet, new_command, news, victim
):
    broadsheet.ok("ingest", news)
    with psycopg.connect(broadsheet.url) as blocker:
        blocker.execute("LOCK broadsheet_private.evidence IN SHARE MODE")
        run = broadsheet.start("discover")
        blocked = (
            "SELECT pid FROM pg_locks WHERE pg_backend_pid() = ANY (pg_blocking_pids(pid)) LIMIT 1"
        )
        while not (backend := blocker.execute(blocked).fetchone()):
            assert run.poll() is None
            time.sleep(0.05)
        if victim == "process":
            run.kill()
        else:
            blocker.execute("SELECT pg_terminate_backend(%s)", backend)
        assert "Traceback" not in run.communicate()[0]
    assert broadsheet.rows("SELECT count(*) FROM news.facts") == [(0,)]
    broadsheet.ok("discover")
    (undisturbed := new_command()).ok("run", news)
    assert broadsheet.facts() == undisturbed.facts() != []


@pytest.mark.usefixtures("client_tools")
def test_a_backup_replaces_only_a_backup(broadsheet, published, tmp_path):
    backup, link, notes = (tmp_path / name for name in ("-a b'%.dump", "latest", "notes.txt"))
    notes.write_text("Mine")
    link.symlink_to(backup)
    for path in (backup, link):
        published.ok("db", "backup", path)
    saved = backup.read_bytes()
    for command, path, said in (
        (published, notes, "is not a backup"),
        (published, tmp_path, "is not a backup"),
        (published, tmp_path / "lost" / "news.dump", f"There is no folder {tmp_path}/lost."),
        (broadsheet, backup, "This database is empty"),
    ):
        assert said in command("db", "backup", path).stderr
    assert (link.is_symlink(), notes.read_text(), backup.read_bytes()) == (True, "Mine", saved)


@pytest.mark.usefixtures("client_tools")
def test_a_restore_costs_no_trained_extractor(broadsheet, published, tmp_path):
    published.ok("db", "backup", tmp_path / "news.dump")
    training = *labelled(tmp_path, reports(30)), "--method", "glacier-nb"
    broadsheet.ok("extractor", "train", "thefts", *training)
    assert "already holds" in broadsheet("db", "restore", tmp_path / "news.dump").stderr


@pytest.mark.usefixtures("client_tools")
def test_a_backup_restores_into_a_new_home_and_carries_on(broadsheet, new_command, news, tmp_path):
    backup, restored = tmp_path / "news.dump", new_command()
    restored.environment["BROADSHEET_DATABASE_URL"] = ""
    broadsheet.ok("backfill", "2024-03-01", "2024-03-12", news)
    (table, *_), *_ = broadsheet.rows("TABLE news.catalog")
    with psycopg.connect(broadsheet.url) as connection:
        connection.execute(f"CREATE VIEW discovered.mine AS SELECT row_id FROM discovered.{table}")
    broadsheet.ok("db", "backup", backup)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "already holds articles" in broadsheet("db", "restore", backup).stderr
    (tmp_path / "cut.dump").write_bytes(backup.read_bytes()[:-500])
    try:
        assert "pg_restore: error" in restored("db", "restore", tmp_path / "cut.dump").stderr
        restored.ok("db", "restore", backup)
        for command in (broadsheet, restored):
            command.ok("run", news)
        for view in ("news.facts", "news.cells", "news.changes", "discovered.mine"):
            query = f"SELECT * FROM {view} v ORDER BY v"
            assert restored.rows(query) == broadsheet.rows(query) != []
    finally:
        restored.ok("db", "stop")
