"""From the search box to articles, and to a table on request. All news is invented."""

from playwright.sync_api import expect


def test_a_search_shows_the_articles_that_no_table_has(page, demo):
    page.goto(f"{demo}/search?q=fermenting+teas")
    expect(page.locator("#articles h3")).to_have_text(
        ["How Leeds acquired a taste for fermented tea"]
    )
    page.goto(f"{demo}/search?q=court")
    page.get_by_role("link", name="More articles").click()
    expect(page.locator(".excerpt").nth(5).locator("mark").first).to_have_text(
        "court", ignore_case=True
    )
