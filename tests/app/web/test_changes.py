"""The pages as later runs revise, add and merge."""

import json
from datetime import UTC, datetime

from playwright.sync_api import expect

from discovery.records import Article, Kind
from tests.app.hostile import articles, database, publish_hostile_news
from tests.app.web.visiting import ask
from tests.findings import row, table


def test_the_pages_follow_the_runs(page, broadsheet, serving):
    def floods(toll):
        return table("flood", [row(1, who="Leeds", toll=toll), row(2, who="Cork")], toll=Kind.COUNT)

    with database(broadsheet.url) as db, serving(broadsheet) as address:
        db.add(*articles(20))
        db.publish(floods(3))
        april = datetime(2024, 4, 20, tzinfo=UTC)
        db.add(*(Article(text=f"Strike {n}.", published_at=april) for n in range(6)))
        strikes = [row(n, who=f"Union{n}") for n in range(21, 27)]
        db.publish(floods(7), table("strike", strikes))

        page.goto(address)
        expect(page.locator(".hit h2")).to_have_text(["Strike"])
        expect(page.locator("#new a")).to_have_text(["Strike"])
        expect(page.locator("#growing li")).to_contain_text(["6 stories in a week"])
        expect(page.locator("#revised li")).to_contain_text(["Toll: 3 → 7"])
        page.locator("#revised a").click()
        expect(page.locator("#history li")).to_contain_text(["Added", "Toll: 3 → 7"])

        db("""INSERT INTO broadsheet_private.last_crawls
            VALUES ('Example Times', now(), true, 'robots.txt forbids it')""")
        page.goto(f"{address}/status")
        expect(page.locator("details")).to_contain_text(["1 source is failing"])
        expect(page.get_by_text("robots.txt forbids it")).to_be_visible()
        page.get_by_role("link", name="The newest articles").click()
        expect(page.locator(".total td").first).to_have_text("6")

        # Two tables turn out to be one, and then so do two stories.
        rows = [row(1, who="Leeds", toll=7), row(2, who="Leeds"), *strikes]
        db.publish(table("strike", rows, ["strike", "flood"], toll=Kind.COUNT))
        page.goto(f"{address}/tables/flood")
        expect(page.locator("h1")).to_have_text("Strike")
        groups = [[1, 2], *([n] for n in range(3, 27))]
        db.publish(table("strike", [rows[0], *strikes], toll=Kind.COUNT), groups=groups)
        ((old, new),) = db("SELECT old_id, new_id FROM news.successors WHERE kind = 'row'")
        page.goto(f"{address}/rows/{old}")
        assert page.url == f"{address}/rows/{new}"


def test_a_saved_download_link_outlasts_a_new_name(broadsheet, serving):
    publish_hostile_news(broadsheet.url)
    broadsheet.ok("correct", "rename-table", "attack", "assault")
    with serving(broadsheet) as address:
        link = f"{address}/tables/attack/download.jsonl?min.toll=5"
        assert [json.loads(line)["who"] for line in ask(link).text.splitlines()] == ["Story"]
