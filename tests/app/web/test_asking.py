"""From the search box to articles, and to a table on request. All news is invented."""

from playwright.sync_api import expect

from tests.app import breaches
from tests.app.web.visiting import click, enter


def test_a_question_is_asked_marked_and_saved(page, broadsheet, serving):
    # With no deep passage among them, the process that reads on need not load the models.
    news = breaches.FIRST[:4]
    with serving(breaches.run(broadsheet, news)) as address:
        page.set_viewport_size({"width": 360, "height": 700})
        page.goto(f"{address}/search/articles?q=hacker")
        expect(page.locator(".excerpt mark")).to_have_text(["Hackers"])
        page.goto(f"{address}/search?q=data+breach")
        expect(page.locator("#articles .excerpt")).to_have_count(len(news))
        enter(page, "Columns", "victim, records")
        rows = page.locator("tbody")
        expect(rows).to_have_count(len(news))
        expect(page.locator("#reading")).to_have_count(0, timeout=120e3)
        expect(page.get_by_role("button", name="Read on")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") == 360

        for victim, verdict in [("Belmar Bank", "Wrong value"), ("Castor Air", "Not this kind")]:
            with page.expect_navigation():
                rows.filter(has_text=victim).get_by_role("button", name=verdict).press("Enter")
            expect(rows.filter(has_text=victim)).to_have_count(0)
        click(page, "Marked (2)", "link")
        with page.expect_navigation():
            rows.filter(has_text="Castor Air").get_by_role("button", name="Undo").press("Enter")

        enter(page, "Table name", "<b>")
        expect(page.get_by_role("alert")).to_contain_text("'<b>' cannot name a table")
        enter(page, "Table name", "breaches")
        page.get_by_role("link", name="Breaches", exact=True).click(timeout=120e3)
        expect(page.locator("#rows")).to_contain_text("Castor Air")
        expect(page.locator("#rows")).not_to_contain_text("Belmar Bank")
