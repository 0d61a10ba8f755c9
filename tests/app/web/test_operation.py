"""The pages while runs go on, fail and come round again. All names and events are invented."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from broadsheet.steps import update
from tests.app.test_corrections import (
    FIRST_NIGHT,
    SECOND_NIGHT,
    assert_sound,
    write_night,
)
from tests.app.web.visiting import click, enter, press
from tests.crawler.sites import Sites, feed, reply, story

RUNS = "SELECT count(finished_at) FROM news.runs WHERE kind <> 'correction'"


@pytest.fixture
def site(broadsheet, tmp_path):
    broadsheet.ok("run", write_night(tmp_path, 2, FIRST_NIGHT))
    return broadsheet


def wait_until(page, holds):
    for _ in range(1200):
        if holds():
            return
        page.wait_for_timeout(200)
    pytest.fail("It never came to that.")


def test_what_is_done_during_a_run_lasts_through_a_night_a_backfill_and_a_rebuild(
    page, site, serving, tmp_path, monkeypatch
):
    tabulate = update.Update.tabulate

    def tabulate_then_correct(self):
        """The run has read all that it goes by, and has yet to publish."""
        outcome = tabulate(self)
        page.goto(f"{address}/tables/arrests/review")
        for key in "ccv":
            press(page, key)
        page.goto(f"{address}/rows/2/correct")
        enter(page, "Price", "$3.5 million")
        page.goto(f"{address}/rows/4/correct")
        click(page, "Reject the row")
        page.goto(f"{address}/tables/deaths/correct")
        enter(page, "Table name", "obituaries")
        return outcome

    third = [("Post", "Wexley Corp bought Yarrow Inc for $14 million, the company said.")]
    earlier = [("Post", "Noah Oakes was arrested in Graz.")]
    with serving(site) as address:
        with monkeypatch.context() as patch:
            patch.setattr(update.Update, "tabulate", tabulate_then_correct)
            site.ok("run", write_night(tmp_path, 3, SECOND_NIGHT))
        for step in (
            ["status"],
            ["run", write_night(tmp_path, 4, third)],
            ["backfill", "2024-03-01", "2024-03-01", write_night(tmp_path, 1, earlier)],
            ["discover", "--rebuild"],
        ):
            site.ok(*step)
            deals = "SELECT row_id, price FROM discovered.acquisitions WHERE row_id IN (2, 4)"
            assert site.rows(deals) == [(2, 3_500_000)], step
            page.goto(f"{address}/tables/arrests")
            expect(page.locator("#precision")).to_contain_text("67% correct")
            expect(page.locator("#precision")).to_contain_text("3 rows reviewed")
            page.goto(f"{address}/tables/deaths")
            expect(page.locator("h1")).to_have_text("Obituaries")
            assert_sound(site)
    assert site.rows("SELECT count(*) FROM news.cells WHERE value ~ 'Wexley|Oakes'") == [(2,)]


def test_the_largest_source_is_removed_though_the_first_update_fails(page, site, serving):
    settings = site.home / "settings.toml"
    with serving(site, log="The update failed: .*\n") as address:
        page.goto(f"{address}/corrections")
        page.get_by_role("combobox", name="Source").select_option(label="Herald (12)")
        click(page, "See what would go")
        expect(page.locator("#loss")).to_contain_text("12 articles will go")
        expect(page.locator("#loss")).to_contain_text("So will 12 rows")
        assert site.json("correct", "list") == []
        settings.write_text("no_such_setting = 1")
        click(page, "Remove the source")
        wait_until(page, lambda: page.reload() and page.get_by_role("alert").count())
        expect(page.get_by_role("alert")).to_contain_text("no_such_setting")

        settings.unlink()
        click(page, "Try again")
        wait_until(page, lambda: site.rows(RUNS) == [(2,)])
        page.goto(f"{address}/search")
        expect(page.get_by_role("alert")).to_have_count(0)
        assert site.rows("SELECT DISTINCT table_name FROM news.facts") == [("acquisitions",)]
        assert_sound(site)
        assert page.goto(f"{address}/rows/9").status == 404
        expect(page.locator(".log")).to_contain_text("Removed the source Herald")


def test_status_after_failed_crawls(page, broadsheet, serving):
    routes = {"/feed": feed("/a", "/lost"), "/a": story("a", datetime.now(UTC))}
    with Sites() as sites, serving(broadsheet) as address:

        def add(name, site):
            broadsheet.ok(
                "sources", "add", site.url, "--name", name, "--delay", 0, "--feed", "/feed"
            )

        add("down", sites.add("down", {"*": reply(500)}))
        assert broadsheet("run").returncode == 1
        page.goto(f"{address}/status")
        expect(page.locator("details")).to_contain_text(["1 source is failing"])
        expect(page.locator("details")).to_contain_text(["no article yet"])

        add("shaky", sites.add("shaky", routes))
        broadsheet.ok("crawl")
        page.reload()
        expect(page.locator("#newest")).to_contain_text("within the last hour")
        expect(page.locator("details")).to_contain_text(["robots.txt unreachable"])
        today = page.locator(".coverage tr:not(.total) td:first-of-type")
        expect(today).to_have_text(["✕", "1!"])
