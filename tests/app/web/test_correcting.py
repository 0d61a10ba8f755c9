"""Each correction, made and undone in the browser."""

import pytest
from playwright.sync_api import expect

from tests.app.hostile import MARKUP
from tests.app.test_corrections import FIRST_NIGHT, everything, write_night
from tests.app.web.visiting import ask, click, enter, field


@pytest.fixture(scope="module")
def served(new_command, serving, tmp_path_factory):
    command = new_command()
    command.ok("run", write_night(tmp_path_factory.mktemp("news"), 1, FIRST_NIGHT))
    with serving(command) as command.address:
        yield command


@pytest.fixture
def site(served, page):
    """Afterwards the page of corrections undoes them all, which must leave no trace."""
    before = everything(served)
    yield served
    page.goto(f"{served.address}/corrections")
    while (buttons := page.locator(".log").get_by_role("button", name="Undo")).count():
        with page.expect_navigation():
            buttons.first.click()
        expect(page.get_by_role("status")).to_contain_text("Undone:")
    assert everything(served) == before


def test_a_row_is_fixed_and_rejected(page, site):
    page.goto(f"{site.address}/rows/2")
    click(page, "Correct this row", "link")
    field(page, "Buyer").fill(MARKUP)
    field(page, "Date").fill("2023-11")
    page.get_by_role("combobox", name="Status").select_option("planned")
    expect(enter(page, "Price", "a lot")).to_have_value("a lot")
    expect(page.get_by_role("alert")).to_contain_text("price: This money column needs a number")
    assert site.json("correct", "list") == []
    enter(page, "Price", "$3.5 million")
    expect(page.get_by_role("status")).to_contain_text(MARKUP)
    fixed = "SELECT buyer, price, event_date, status FROM discovered.acquisitions WHERE row_id = 2"
    assert site.rows(fixed) == [(MARKUP, 3_500_000, "2023-11-01", "planned")]
    click(page, "Back to the row and all its evidence", "link")
    expect(page.locator(".card .badge", has_text="corrected")).to_have_count(2)
    expect(page.locator(".card .meta")).to_contain_text("Nov 2023 (corrected)")

    click(page, "Correct this row", "link")
    enter(page, "Reason", MARKUP)
    expect(page.locator("#rows h2")).to_have_text("7 rows")
    assert site.rows(fixed) == []
    assert page.goto(f"{site.address}/rows/2").status == 404
    expect(page.locator(".log")).to_contain_text(["Rejected row 2"])
    click(page, f"Undo correction {site.json('correct', 'list')[0]['correction_id']}")
    assert len(site.rows(fixed)) == 1
    expect(page.locator(".log > li").first).to_contain_text(MARKUP)


def test_tables_and_columns_are_renamed_hidden_and_merged(page, site):
    page.goto(f"{site.address}/tables/acquisitions")
    click(page, "Rename, merge or hide", "link")
    field(page, "Price").fill("cost")
    enter(page, "Table name", "big deals")
    expect(page.get_by_role("alert")).to_contain_text("such as big_deals")
    enter(page, "Table name", "Deals")
    click(page, "Hide target", "link")
    click(page, "Hide the column")
    page.goto(f"{site.address}/tables/acquisitions")
    expect(page.locator("h1")).to_have_text("Deals")
    expect(page.locator("#rows th.role")).to_have_text(["Buyer", "Cost"])
    click(page, "Rename, merge or hide", "link")
    click(page, "Hide the table")
    assert "was hidden or withdrawn" in site("show", "acquisitions").stderr

    page.goto(f"{site.address}/tables/arrests/correct")
    enter(page, "Other table", "nothing")
    expect(page.get_by_role("alert")).to_contain_text("no table named 'nothing'")
    enter(page, "Other table", "deaths")
    ((dead,),) = site.rows("""SELECT column_name FROM news.cells
        WHERE table_name = 'deaths' AND value = 'Ben Cole'""")
    expect(page.get_by_label("suspect goes into")).to_have_value(dead)
    page.get_by_label("place goes into").select_option("")
    click(page, "Merge the tables")
    expect(page.locator("#rows th.role")).to_have_count(3)
    expect(page.get_by_role("status")).to_contain_text("1 row was folded")
    assert site.rows("SELECT table_name, row_count FROM news.catalog") == [("deaths", 11)]


def test_entities_are_split_and_merged(page, site):
    annas = "SELECT count(DISTINCT entity_id) FROM news.cells WHERE value LIKE 'Anna%'"
    page.goto(f"{site.address}/rows/9")
    page.locator(".card").get_by_role("link", name="Anna Berg").click()
    click(page, "Merge, split or correct", "link")
    click(page, "Split off")
    expect(page.get_by_role("alert")).to_contain_text("Choose the rows")
    page.get_by_role("checkbox", name="died").check()
    enter(page, "Its name", "Anna K. Berg")
    assert site.rows(annas) == [(2,)]
    page.get_by_role("link", name="See the entity").first.click()
    click(page, "Merge, split or correct", "link")
    enter(page, "Other name", "berg")
    page.get_by_label("The name that stays").select_option(index=1)
    click(page, "Merge")
    expect(page.locator("#aliases")).to_contain_text("Anna K. Berg")
    assert site.rows(annas) == [(1,)]


def test_a_removal_starts_the_run_that_brings_back_what_others_support(page, served):
    first = "SELECT price FROM discovered.acquisitions WHERE row_id = 1"

    def wait_for(price):
        for _ in range(600):
            if served.rows(first) == [(price,)]:
                return
            page.wait_for_timeout(200)
        pytest.fail(f"The row never came to {price}.")

    page.goto(f"{served.address}/rows/1/correct")
    click(page, "Remove article 13", "link")
    click(page, "Remove the article")
    wait_for(2_000_000)
    page.get_by_role("status").get_by_role("button").click()
    wait_for(9_000_000)

    page.goto(f"{served.address}/rows/1/correct")
    page.get_by_role("link", name="remove this source").first.click()
    click(page, "Remove the source")
    assert served.rows("SELECT 1 FROM news.articles WHERE source = 'Ledger'") == []
    served.ok("correct", "undo", served.json("correct", "list")[0]["correction_id"])


@pytest.mark.parametrize(
    "path", ["rows/1/correct", "tables/x/correct", "entities/1/correct", "corrections/undo"]
)
def test_no_correction_is_made_without_the_token(served, path):
    refusal = ask(f"{served.address}/{path}", {"action": "reject"})
    assert (refusal.status, "not from here" in refusal.text) == (403, True)
