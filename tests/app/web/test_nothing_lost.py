"""Rows that are left out, what was read in an article, the map and grouping, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.app.web.visiting import ask, click


def test_a_doubtful_row_is_reached_from_its_table_and_its_entity_and_accepted(court, page):
    ((entity, row),) = court.rows("SELECT entity_id, row_id FROM news.cells WHERE value = 'Cy Vo'")
    page.goto(f"{court.address}/entities/{entity}")
    click(page, "1 doubtful row", "link")
    expect(page.get_by_role("button", name=f"Accept row {row}")).to_be_visible()
    page.goto(f"{court.address}/tables/sentenced?name=Ada")
    expect(page.locator("#left-out")).to_contain_text("no doubtful row")
    page.goto(f"{court.address}/tables/sentenced")
    click(page, "1 doubtful row", "link")
    click(page, f"Accept row {row}")
    expect(page.locator("main")).to_contain_text(f"Accepted row {row} of sentenced")
    expect(page.locator("#rows h2")).to_have_text("0 rows")
    assert court.rows(f"SELECT who FROM discovered.sentenced WHERE row_id = {row}") == [("Cy Vo",)]


def test_an_articles_page_tells_what_became_of_each_report(published, demo, page):
    def visit(query):
        page.goto(f"{demo}/articles/{published.rows(query)[0][0]}")
        return page.locator("#reports")

    cited = """SELECT article_id FROM news.facts JOIN news.cells USING (row_id)
        JOIN news.evidence USING (cell_id) JOIN news.articles USING (article_id)
        WHERE copy_of IS NULL AND {} ORDER BY 1"""
    reports = visit(cited.format("value = 'Keystrand'")).locator(".report")
    expect(reports.filter(has_text="Keystrand").first).to_contain_text("Published in Acquisitions")
    expect(page.locator("#read")).to_contain_text("acquired the Austin security startup")
    expect(visit(cited.format("status = 'denied'"))).to_contain_text("as denied")
    expect(visit("SELECT max(article_id) FROM news.articles WHERE copy_of > 0")).to_contain_text(
        "a copy"
    )
    uncited = published.rows("""SELECT article_id FROM news.articles WHERE copy_of IS NULL
        EXCEPT SELECT article_id FROM news.evidence ORDER BY 1 LIMIT 12""")
    texts = [ask(f"{demo}/articles/{id_}").text for (id_,) in uncited]
    assert all("Not published." in text or "No event was found" in text for text in texts)
    assert any("No table holds this kind of event" in text for text in texts)


def test_the_map_and_the_groups_lead_to_their_rows(published, demo, page):
    ((table, country, rows), *_) = published.rows("""SELECT table_name, country, count(*)
        FROM news.cells JOIN news.facts USING (row_id, table_name)
        WHERE published AND column_name = 'place' AND country IS NOT NULL
        GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2""")
    page.goto(f"{demo}/tables/{table}?group=place_country")
    shaded = page.locator(f"#map a[href*='place_country={country}']")
    expect(shaded.locator("title")).to_contain_text(f": {rows} ")
    expect(shaded.locator("path.shade4")).to_be_visible()
    assert published.rows(page.locator("#query").inner_text())[0][:2] == (country, rows)
    for by in ("place_country", "place", "Month"):
        page.goto(f"{demo}/tables/{table}?group={by}")
        first = page.locator("#groups tbody:has(a)").first
        counts = (first.locator(f"[data-label={of}]") for of in ("Happened", "Planned"))
        total = sum(int(each.inner_text()) for each in counts)
        with page.expect_navigation():
            first.get_by_role("link").click()
        expect(page.locator("table.full tbody")).to_have_count(total)


def test_planned_rows_are_counted_apart(published, demo):
    ((table, rows, planned), *_) = published.rows("""SELECT table_name, row_count, planned_count
        FROM news.catalog WHERE planned_count BETWEEN 1 AND row_count - 1 ORDER BY 1""")
    counted = f"{rows} rows ({rows - planned} happened, {planned} planned)"
    assert all(
        counted in ask(demo + path).text for path in (f"/tables/{table}", f"/search?q={table}")
    )
    ((planned,),) = published.rows("SELECT sum(planned_count) FROM news.catalog")
    assert published.summary.count(f"happened, {planned} planned)") >= 2


@pytest.mark.parametrize("query", ["group=age", "is.who_id=Ada", "without.who=1"])
def test_what_cannot_be_grouped_or_filtered_is_refused(court, query):
    assert ask(f"{court.address}/tables/sentenced?{query}").status == 400
