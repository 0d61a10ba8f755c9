"""The buttons that watch, the page of a watch, and its feed."""

import feedparser
import pytest
from playwright.sync_api import expect

from broadsheet.steps.notify import notify
from tests.app.hostile import MARKUP, database
from tests.app.web.visiting import ask, click
from tests.receivers import SECRET, webhook


@pytest.fixture
def site(court):
    yield court
    for line in court.json("watch", "list"):
        court.ok("watch", "remove", line["name"])


def test_one_button_watches_a_filtered_table_an_entity_or_new_tables(page, site):
    ((ada,),) = site.rows("SELECT entity_id FROM news.entities WHERE name = 'Ada Lind'")
    for path, button in [
        *[("tables/sentenced?name=Roy&min.age=30&sort=age", "Watch these rows")] * 2,
        (f"tables/sentenced?is.who_id={ada}&is.term_unit=year&without.age=1", "Watch these rows"),
        (f"entities/{ada}", "Watch for new rows"),
        ("search", "Watch for new tables"),
    ]:
        page.goto(f"{site.address}/{path}")
        click(page, button)
    assert {line["name"]: line["watching"] for line in site.json("watch", "list")} == {
        "sentenced-roy": "sentenced, with “Roy”, age at least 30",
        "sentenced": "sentenced, term_unit is year, who is Ada Lind, no number for age",
        "ada-lind": "rows about Ada Lind",
        "new-tables": "new tables",
    }
    click(page, "Stop watching")
    expect(page.get_by_role("main").get_by_role("listitem")).to_have_count(3)


def test_a_watch_is_sent_to_a_known_address_and_its_feed_needs_only_its_link(page, site):
    with webhook() as hook, database(site.url) as db:
        site.ok("watch", "add", "other", "--new-tables", "--notify", hook.address)
        site.ok("watch", "add", "mine", "jailed")
        page.goto(f"{site.address}/watches/mine")
        page.get_by_label("JSON").check()
        click(page, "Send to these")
        ((row_id,),) = site.rows("SELECT row_id FROM discovered.jailed WHERE age = 20")
        site.ok("correct", "fix-cell", row_id, "convict", MARKUP)
        notify(db.connection, "run")
        assert [message["title"] for message in hook.take()] == ["mine: 1 revised row"]
    page.reload()
    expect(page.locator("#entries")).to_contain_text(f"Convict: {MARKUP} (was Dee Orr)")
    assert SECRET not in page.content()

    link = site.address + page.get_by_role("link", name="Atom feed").get_attribute("href")
    (entry,) = feedparser.parse(ask(link, Cookie="").text).entries
    assert f"{site.address}/rows/{row_id}" in [each.href for each in entry.links]
    assert ask(link.replace(".atom", "x.atom"), Cookie="").text == "There is no such feed."
    assert ask(f"{site.address}/watches/mine", Cookie="").status == 403
