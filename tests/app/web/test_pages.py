"""Each page in Chromium, on the demo's news."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.app.web.visiting import click, press


def shown_rows(page):
    links = page.locator("#rows a.date").all()
    return [int(link.get_attribute("href").rpartition("/")[2]) for link in links]


def apply(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Apply").click()


def test_the_front_page_shows_the_newest_row_and_leads_to_every_table(page, demo, published):
    ((newest,),) = published.rows("""SELECT row_id FROM news.facts JOIN news.events USING (event_id)
        WHERE published ORDER BY first_published_at DESC, confidence DESC LIMIT 1""")
    page.goto(demo)
    expect(page.locator(f'.hit a.more[href="/rows/{newest}"]')).to_have_text("Evidence")
    found = []
    for topic in [a.get_attribute("href") for a in page.locator(".topics h3 a").all()]:
        page.goto(demo + topic)
        found += [a.get_attribute("href") for a in page.locator(".catalogue h2 a").all()]
    assert sorted(found) == sorted(f"/tables/{t['table_name']}" for t in published.json("tables"))


def test_a_pasted_article_shows_its_row_beside_events_like_it(page, demo, published):
    before = published.rows("SELECT count(*) FROM news.articles")
    page.goto(demo)
    page.get_by_label("Paste an article").fill(
        "Brantwell Corp acquired Osprey Labs Inc for $12 million on Monday. "
        "Mara Quill married Tom Ash in Leeds on Sunday."
    )
    page.get_by_role("button", name="Read it").click(timeout=60e3)
    expect(page.locator(".hit h2")).to_have_text(["Acquisitions"], timeout=60e3)
    expect(page.locator(".yours dd")).to_contain_text(["Brantwell", "Osprey Labs", "12 million"])
    expect(page.locator(".hit tbody")).to_have_count(3)
    expect(page.locator(".report", has_text="married")).to_contain_text("No table holds")
    assert published.rows("SELECT count(*) FROM news.articles") == before

    ((url,),) = published.rows("SELECT url FROM discovered.acquisitions WHERE target = 'Keystrand'")
    for spelling in (url, url.replace("https://", "www.") + "?utm_source=mail#top"):
        page.get_by_label("Paste an article").fill(spelling)
        click(page, "Read it")
        expect(page.locator(".yours").first).to_contain_text("Orrery")

    for firm in ("Keystrand", "Tessaly"):
        text = f"Brantwell Corp acquired {firm} Inc for $12 million on Monday."
        page.get_by_label("Paste an article").fill(text)
        click(page, "Read it")
        expect(page.locator(".hit tbody").first).to_contain_text(firm)

    page.get_by_label("Paste an article").fill("?!")
    page.get_by_role("button", name="Read it").click()
    expect(page.locator(".notice")).to_contain_text("Nothing at the start")


@pytest.mark.parametrize("query", ["takeover", "aquires", "Keystrand"])
def test_search_works_by_keyboard_and_agrees_with_the_command(page, demo, published, query):
    page.goto(demo)
    page.keyboard.press("/")
    page.keyboard.type(query)
    press(page, "Enter")
    hits = [a.get_attribute("href").partition("?")[0] for a in page.locator(".hit h2 a").all()]
    assert hits == [f"/tables/{line['table_name']}" for line in published.json("tables", query)]
    assert hits[0] == "/tables/acquisitions"
    samples = page.locator(".hit").first.locator("tbody")
    expect(samples).to_have_count(1 if query == "Keystrand" else 3)


def test_search_by_column_type(page, demo, published):
    page.goto(f"{demo}/search")
    page.get_by_label("With a column of").select_option("money")
    apply(page)
    names = published.rows(
        "SELECT DISTINCT table_name FROM news.catalog_columns WHERE type='money'"
    )
    found = {link.get_attribute("href") for link in page.locator(".catalogue h2 a").all()}
    assert found == {f"/tables/{name}" for (name,) in names} != set()


def test_a_view_its_sql_and_its_download_hold_the_same_rows(page, demo, published):
    page.goto(f"{demo}/tables/acquisitions")
    everything = shown_rows(page)
    page.get_by_label("Price at least").fill("50000000")
    page.get_by_label("From").fill("2024-03")
    page.get_by_label("To", exact=True).fill("2024")
    page.get_by_role("combobox", name="Status").select_option("happened")
    page.get_by_role("combobox", name="Lowest confidence").select_option("0.8")
    apply(page)
    with page.expect_navigation():
        page.locator("th").get_by_role("link", name="Price").click()
    wanted = published.rows("""SELECT row_id FROM discovered.acquisitions WHERE price >= 50e6
        AND event_date BETWEEN '2024-03-01' AND '2024-12-31' AND status = 'happened'
        AND confidence >= 0.8 ORDER BY price DESC, row_id""")
    assert shown_rows(page) == [row_id for (row_id,) in wanted]
    assert 1 < len(wanted) < len(everything)

    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert [line["row_id"] for line in published.json("sql", copied)] == shown_rows(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="csv").click()
    with download.value.path().open(encoding="utf-8") as file:
        assert file.read(1) == "\ufeff"
        assert [int(line["row_id"]) for line in csv.DictReader(file)] == shown_rows(page)


def test_a_table_shows_its_patterns_and_its_rows_over_time(page, demo, published):
    page.goto(f"{demo}/tables/acquisitions")
    expect(page.locator("#columns")).to_contain_text("acquire for …")
    page.get_by_text("The numbers").click()
    lines = [line.split("\t") for line in page.locator(".plain tr").all_inner_texts()[1:]]
    rows, articles = (sum(int(line[i]) for line in lines) for i in (1, 3))
    # A planned deal may be dated after the last day that was read.
    not_drawn = re.findall(r"Not drawn: (\d+)", page.locator(".timeline figcaption").inner_text())
    assert rows > 5
    assert [(rows + sum(map(int, not_drawn)), articles)] == published.rows(
        "SELECT count(*), (SELECT count(*) FROM news.articles) FROM discovered.acquisitions"
    )


def test_from_a_table_to_a_row_to_an_entity_and_along_its_graph(page, demo):
    page.goto(f"{demo}/tables/acquisitions?name=keystrand")
    page.get_by_role("link", name="Evidence").click()
    expect(page.locator(".quote").first.locator("mark")).to_contain_text(["Orrery", "Keystrand"])
    expect(page.locator(".quote figcaption").first).to_contain_text("Mar 2024")
    page.locator(".card").get_by_role("link", name="Keystrand").click()
    expect(page.locator("h1")).to_have_text("Keystrand")
    expect(page.locator(".history")).to_contain_text("Acquisitions")
    page.locator(".graph a", has_text="Orrery").focus()
    press(page, "Enter")
    expect(page.locator("h1")).to_contain_text("Orrery")


def test_status_shows_the_run_and_what_was_read(page, demo, published):
    page.goto(f"{demo}/status")
    expect(page.locator("#runs tbody")).to_contain_text(["Finished"])
    stored = published.rows("""SELECT sum(stored) FROM news.coverage
        WHERE day > (SELECT max(day) FROM news.coverage) - 14""")
    assert [(sum(map(int, page.locator(".total td").all_inner_texts())),)] == stored


def test_every_page_fits_a_phone_and_labels_its_controls(page, demo):
    page.set_viewport_size({"width": 360, "height": 700})
    table = "/tables/acquisitions"
    searches = ["/search", "/search?q=sue"]
    things = [table, "/rows/1", "/entities/1"]
    forms = [*(f"{path}/correct" for path in things), f"{table}/correct?into=lawsuits"]
    forms += ["/corrections/remove?article_id=1", "/about", "/watches"]
    for path in ["/", *searches, *things, *forms, f"{table}/review", "/corrections", "/status"]:
        assert page.goto(demo + path).ok, path
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
        unlabelled = page.locator("input:not([type=hidden]), select, textarea").evaluate_all(
            "all => all.filter(e => !e.labels.length && !e.ariaLabel).map(e => e.name)"
        )
        assert unlabelled == [], path
        page.keyboard.press("Tab")
        expect(page.get_by_role("link", name="Skip to the content")).to_be_focused()


def test_an_empty_database_says_what_to_do(page, broadsheet, serving):
    with serving(broadsheet) as address:
        for path, status, words in [
            ("/", 200, "broadsheet run"),
            ("/search", 200, "No tables yet"),
            ("/search?q=takeovr", 200, "No table matches"),
            ("/status", 200, "Nothing has run yet"),
            ("/corrections?corrected=1", 200, "None yet"),
            ("/rows/1/correct", 404, "no row 1"),
            ("/tables/none", 404, "no table named none"),
            ("/tables/none/review", 404, "no table named none"),
            ("/rows/1", 404, "no row 1"),
            ("/entities/1", 404, "no entity 1"),
        ]:
            assert page.goto(address + path).status == status
            expect(page.locator("main")).to_contain_text(re.compile(words))
