"""Both DAGs on real Airflow and PostgreSQL, against local sites, over a fortnight."""

import gzip
import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from broadsheet.home import Home
from broadsheet.local_airflow.installation import prepare
from broadsheet.watching import checking
from storage.watching import routes
from storage.watching.subjects import NewTables
from tests.airflow.newsroom import (
    OUTLETS,
    Newsroom,
    everything_published,
    march,
    published_on,
    rows,
    stored_by_day,
)
from tests.crawler.test_ccnews import FOLDER, archive, warc
from tests.receivers import webhook

RUN = "SELECT kind, first_day, last_day, finished_at IS NOT NULL, error FROM news.runs"


@pytest.fixture(scope="module")
def history(tmp_path_factory, new_database, model, readings):
    """Each run in turn, with what it left behind."""
    home = Home(tmp_path_factory.mktemp("airflow"), url := new_database())
    command = [sys.executable, "-m", "tests.airflow.driver", readings]
    runs = {}

    def run(name, sources, dag, **options):
        sites.subscribe(home, *sources)
        served, known = len(sites.pages_served()), len(rows(url, RUN))
        print(json.dumps({"dag": dag, **options}), file=driver.stdin, flush=True)
        runs[name] = SimpleNamespace(
            **json.loads(driver.stdout.readline()),
            records=rows(url, f"{RUN} ORDER BY run_id")[known:],
            stored=stored_by_day(url),
            published=everything_published(url),
            messages=[message["message"] for message in hook.take()],
            fetched=len(sites.pages_served()) - served,
        )

    def night(name, day, sources=OUTLETS):
        run(name, sources, "nightly", logical_date=f"2024-03-{day + 1:02}T00:00:00+00:00")

    def days(first, last, **more):
        return {"first_day": str(march(first)), "last_day": str(march(last)), **more}

    try:
        with (
            home.connect() as connection,
            webhook() as hook,
            Newsroom() as sites,
            subprocess.Popen(
                command,
                cwd=Path(__file__).parents[2],
                env=prepare(home) | {"BROADSHEET_DATABASE_URL": url},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            ) as driver,
        ):
            with connection.begin():
                watch, _ = checking.start(connection, "fresh", NewTables())
                address_id = routes.keep_address(connection, hook.address, "JSON")
                routes.replace(connection, watch.watch_id, [address_id])
            night("first night", 4, [*OUTLETS, "Gone"])
            run("range", OUTLETS, "backfill", conf=days(4, 15), lose_first_tries=True)
            run("by hand", OUTLETS, "nightly")
            night("rerun", 4, OUTLETS[:1])
            night("no news", 20, OUTLETS[:1])
            night("all gone", 21, ["Gone"])
            run("backwards", OUTLETS, "backfill", conf=days(9, 8))
            packed = warc(25, {f"{sites[name].url}/{n}": 25 for n, name in enumerate(OUTLETS)})
            listing = gzip.compress(archive(25)[1:].encode())
            mirror = sites.add("CC", {archive(25): packed, f"{FOLDER}warc.paths.gz": listing})
            options = days(25, 25, cc_news=True, cc_news_url=mirror.url)
            run("CC-NEWS", OUTLETS, "backfill", conf=options)
            runs["CC-NEWS"].downloads = mirror.paths.count(archive(25))
    finally:
        home.server.stop()
    return runs


def test_one_failed_source_does_not_cost_the_night(history):
    night = history["first night"]
    assert night.state == "success"
    assert night.tasks == {
        "start": "success",
        "list_sources": "success",
        **{f"crawl {name}": "success" for name in OUTLETS},
        "crawl Gone": "failed",
        "comparable_articles": "success",
        "entities_and_weights": "success",
        "features": "success",
        "mappings_and_clustering": "success",
        "publish": "success",
        "record_failure": "skipped",
    }
    assert night.records == [("run", march(4), march(4), True, None)]


def test_a_past_interval_takes_its_own_day_and_no_other(history):
    assert history["first night"].stored == published_on(4)


def test_a_range_is_published_once_though_every_task_is_retried(history):
    done = history["range"]
    assert done.state == "success"
    assert {name for name, tries in done.tries.items() if tries != 2} == {
        "list_sources",
        "record_failure",
    }
    assert done.records == [("backfill", march(4), march(15), True, None)]
    assert done.stored == published_on(*range(4, 16))
    assert done.fetched == sum(published_on(*range(5, 16)).values())
    assert len(done.published["facts"]) > 10
    assert [message[:15] for message in done.messages] == ["A backfill gave"]


def test_a_run_without_a_logical_date_takes_what_is_new(history):
    done = history["by hand"]
    assert done.state == "success"
    assert done.records == [("run", None, None, True, None)]
    assert done.stored == published_on(*range(4, 16), 17)


def test_a_rerun_changes_nothing(history):
    rerun = history["rerun"]
    assert (rerun.state, rerun.fetched, rerun.messages) == ("success", 0, [])
    assert rerun.published == history["by hand"].published


def test_a_night_with_no_news_succeeds(history):
    night = history["no news"]
    assert night.state == "success"
    assert (night.tasks["entities_and_weights"], night.tasks["publish"]) == ("skipped", "success")
    assert night.records == [("run", march(20), march(20), True, None)]


def test_a_night_on_which_every_source_failed_is_a_failure(history):
    night = history["all gone"]
    assert (night.state, night.tasks["publish"]) == ("failed", "upstream_failed")
    ((*_, finished, error),) = night.records
    assert not finished
    assert error.startswith("Failed in Airflow: crawl.")
    assert night.published == history["no news"].published


def test_a_range_that_runs_backwards_fails_at_once(history):
    done = history["backwards"]
    assert (done.state, done.tasks["start"], done.tries["start"]) == ("failed", "failed", 1)
    assert done.records == []


def test_one_pass_over_cc_news_serves_all_sources(history):
    done = history["CC-NEWS"]
    assert (done.state, done.downloads, done.fetched) == ("success", 1, 0)
    assert done.stored[march(25)] == len(OUTLETS)
