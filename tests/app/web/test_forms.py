"""Forms that are stale, sent twice or filled in wrongly, and what they say beforehand."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.app.web.visiting import ask, click, enter, field, press

VERDICTS = "SELECT verdict FROM news.verdicts WHERE is_current ORDER BY judged_at"


def actions(command):
    return [line["action"] for line in command.json("correct", "list")]


def entity_id(command, name):
    ((id_,),) = command.rows(f"SELECT entity_id FROM news.entities WHERE name = '{name}'")
    return id_


def send_twice(page, button):
    """As a double click does, and then once more when both are through. Shows the last answer."""
    url, form = page.get_by_role("button", name=button).first.evaluate("""button =>
        [button.form.getAttribute("action"), [...new FormData(button.form, button)]]""")
    url = page.evaluate("url => new URL(url, location).href", url)
    with ThreadPoolExecutor() as threads:
        answers = [*threads.map(ask, [url] * 2, [list(map(tuple, form))] * 2)]
    assert [(answer.status, answer.url) for answer in answers] == [(200, answers[0].url)] * 2
    with page.expect_navigation():
        page.get_by_role("button", name=button).first.click()
    assert page.url == answers[0].url


@pytest.mark.parametrize(
    ("path", "button"),
    [
        ("/rows/2/correct", "Save the row"),
        ("/rows/2/correct", "Reject the row"),
        ("/tables/jailed/correct", "Hide the table"),
        ("/tables/jailed/correct?into=sentenced", "Merge the tables"),
    ],
)
def test_a_repeated_submission_shows_the_result_of_the_first(page, court, path, button):
    page.goto(court.address + path)
    if button == "Save the row":
        field(page, "Age").fill("33")
    send_twice(page, button)
    assert len(actions(court)) == 1
    expect(page.get_by_role("status")).to_be_visible()
    send_twice(page, "Undo")
    expect(page.get_by_role("status")).to_contain_text("Undone:")
    assert actions(court) == []


@pytest.mark.parametrize("table", ["jailed", "sentenced"])
def test_a_form_opened_before_a_merger_hides_nothing(page, court, table):
    page.goto(f"{court.address}/tables/{table}/correct")
    court.ok("correct", "merge-tables", "jailed", "sentenced")
    enter(page, "Reason", "Not needed")
    expect(page.get_by_role("alert")).to_contain_text("The table has changed")
    expect(page.get_by_role("alert")).to_contain_text("Not needed")
    assert actions(court) == ["merge-tables"]


def test_a_stale_row_keeps_what_was_typed_and_overwrites_nothing(page, court):
    page.goto(f"{court.address}/rows/2/correct")
    court.ok("correct", "fix-cell", 2, "age", "35")
    enter(page, "Who", "Ben K. Roy")
    expect(page.get_by_role("alert")).to_contain_text("The row has changed")
    click(page, "Save the row")
    assert court.rows("SELECT who, age FROM discovered.sentenced WHERE row_id = 2") == [
        ("Ben K. Roy", 35)
    ]
    court.ok("correct", "reject-row", 2)
    enter(page, "Age", "36")
    expect(page.get_by_role("alert")).to_contain_text("You typed for age: 36")


def test_a_second_tab_neither_overwrites_a_verdict_nor_undoes_an_older_one(page, court):
    review, second, third = (
        f"{court.address}/tables/sentenced/review",
        *(page.context.new_page() for _ in range(2)),
    )
    page.goto(review)
    send_twice(page, "Not sure")
    for tab in (second, third):
        tab.goto(review)
    press(page, "c")
    press(second, "v")
    expect(second.get_by_role("alert")).to_contain_text("judged meanwhile: correct")
    press(third, "u")
    expect(third.get_by_role("alert")).to_contain_text("no longer the last verdict")
    assert court.rows(VERDICTS) == [("not sure",), ("correct",)]
    send_twice(page, "Undo the last verdict")
    assert court.rows(VERDICTS) == [("not sure",)]
    click(page, "Correct this row", "link")
    expect(page.locator("h1")).to_contain_text("Correct row")


def test_a_row_is_saved_whole_or_not_at_all(page, court):
    page.goto(f"{court.address}/rows/1/correct")
    good = {"Who": "Ada K. Lind", "Term": "31 months", "Age": "48", "Date": "2020-02"}
    for label, value in good.items():
        field(page, label).fill(value)
    for label, value, complaint in [
        ("Term", "31", "31 months or 31 years"),
        ("Age", "-4", "below 0"),
        ("Age", "490", "over 130"),
        ("Date", "0202", "not from 1000"),
        ("Who", "x" * 501, "501 characters"),
    ]:
        enter(page, label, value)
        expect(page.get_by_role("alert")).to_contain_text(complaint)
        assert {name: field(page, name).input_value() for name in good} == good | {label: value}
        field(page, label).fill(good[label])
    assert actions(court) == []
    click(page, "Save the row")
    assert court.rows("""SELECT who, round(12 * term), age, event_date FROM discovered.sentenced
        WHERE row_id = 1""") == [("Ada K. Lind", 31, 48, "2020-02-01")]
    with page.expect_navigation():
        page.get_by_role("status").get_by_role("button").click()
    assert actions(court) == []


def test_a_row_can_trade_its_only_cell_for_another(page, court):
    page.goto(f"{court.address}/rows/3/correct")
    enter(page, "Who", "")
    expect(page.get_by_role("alert")).to_contain_text("no cell left")
    enter(page, "Age", "30")
    assert court.rows("SELECT value FROM news.cells WHERE row_id = 3") == [("30",)]


def test_hiding_a_column_says_what_goes(page, court):
    page.goto(f"{court.address}/tables/sentenced/review")
    for _ in range(4):
        press(page, "c")
    page.goto(f"{court.address}/tables/sentenced/correct")
    click(page, "Hide who", "link")
    for words in ("Its 4 values will go", "So will 1 row", "4 verdicts will stop"):
        expect(page.locator("#loss")).to_contain_text(words)
    assert actions(court) == []
    click(page, "Hide the column")
    left = "SELECT row_count, reviewed FROM news.catalog WHERE table_name = 'sentenced'"
    assert court.rows(left) == [(3, 0)]


def test_entities_are_merged_at_once_retyped_and_split_to_a_known_name(page, court):
    ben, benny = entity_id(court, "Ben Roy"), entity_id(court, "Benny Roy")
    page.goto(f"{court.address}/entities/{ben}/correct?like=roy")
    for name in ("B Roy", "Benny Roy"):
        page.locator("#merge").get_by_role("checkbox", name=name).check()
    click(page, "Merge")
    expect(page.locator("#aliases span")).to_have_text(["B Roy", "Benny Roy"])
    page.goto(f"{court.address}/tables/sentenced?entity={benny}")
    expect(page.locator("#rows h2")).to_contain_text("about Ben Roy")
    expect(page.locator("#rows tbody")).not_to_have_count(0)

    page.goto(f"{court.address}/entities/{ben}/correct")
    page.get_by_role("combobox", name="Type").select_option("organization")
    click(page, "Save the type")
    expect(page.locator(".kicker")).to_contain_text("organization")
    page.goto(f"{court.address}/entities/{ben}/correct")
    page.locator("#split").get_by_role("checkbox").first.check()
    enter(page, "Its name", "ada lind")
    ada = entity_id(court, "Ada Lind")
    assert court.rows(f"SELECT count(*) FROM discovered.sentenced WHERE who_id = {ada}") == [(2,)]
    court.ok("correct", "undo", court.json("correct", "list")[1]["correction_id"])
    assert court.rows(f"SELECT type FROM news.entities WHERE entity_id = {ben}") == [("person",)]


def test_saved_links_outlast_new_names_and_mergers(page, court):
    court.ok("correct", "rename-column", "sentenced", "age", "years")
    page.goto(f"{court.address}/tables/sentenced?min.age=31&sort=-age")
    expect(page.locator("td[data-label=Years]")).to_have_text(["49", "31"])
    pairs = "--column", "convict=who", "--column", "age=years"
    court.ok("correct", "merge-tables", "jailed", "sentenced", *pairs)
    download = ask(f"{court.address}/tables/jailed/download.csv?max.age=30&sort=-convict").text
    assert 0 < download.index("Dee Orr") < download.index("Ben Roy")
    assert "Ada Lind" not in download
