"""The pages say what they left out, and what they did not read."""

import csv
from datetime import UTC, date, datetime

import pytest
from playwright.sync_api import expect

from tests.app.web.court import MAIN_PERSON
from tests.app.web.visiting import click, enter


@pytest.mark.parametrize(
    ("query", "unread", "days"),
    [
        ("from=2023-10&to=2024-03", 155, 183),
        ("from=2023-01&to=2023-06", 181, 181),
        ("from=2024-06&to=2024-08", 92, 92),
        ("to=2023", 365, 365),
    ],
)
def test_time_that_was_not_read_does_not_look_calm(page, court, query, unread, days):
    page.goto(f"{court.address}/tables/sentenced?{query}")
    expect(page.locator(".timeline figcaption")).to_contain_text(f"Hatched: {unread} days")
    expect(page.locator("#unread-days")).to_contain_text(f"{unread} of these {days} days")
    expect(page.locator(".timeline .gap").first).to_be_visible()


def test_status_lists_the_gaps_and_takes_a_date(page, court):
    page.goto(f"{court.address}/status")
    since = (datetime.now(UTC).date() - date(2024, 3, 28)).days
    expect(page.locator("#newest")).to_contain_text(f"28 Mar 2024, {since:,} days ago")
    expect(page.locator("#gaps li a")).to_contain_text(["29 Mar 2024 to"])
    enter(page, "Up to", "2024-03-03")
    assert page.locator(".total td").all_inner_texts()[:4] == ["1", "1", "1", "0"]
    expect(enter(page, "Up to", "2024-13")).to_have_value("2024-13")
    expect(page.get_by_role("alert")).to_contain_text("is not a date")


def test_a_surname_finds_its_main_bearer_and_opens_a_table_on_it(page, court):
    page.goto(f"{court.address}/search?q=stone")
    expect(page.locator("#names a").first).to_have_text(MAIN_PERSON)
    page.goto(f"{court.address}/search?q=roy+2024+zzqqxx")
    expect(page.locator(".notice")).to_contain_text(["its rows of 2024", "zzqqxx"])
    expect(page.locator(".narrowed")).to_have_text(["3 rows with “roy” of 2024"])
    click(page, "Sentenced", "link")
    expect(page.locator("#rows h2")).to_have_text("3 rows of 4")
    page.goto(f"{court.address}/search?q=jailed+2019")
    expect(page.locator(".narrowed").first).to_have_text("0 rows of 2019")


def test_a_download_of_doubtful_rows_says_so(page, court):
    page.goto(f"{court.address}/tables/sentenced?status=doubtful")
    with page.expect_download() as download:
        page.get_by_role("link", name="csv").click()
    assert download.value.suggested_filename == "sentenced-doubtful-not-for-counting.csv"
    with download.value.path().open(encoding="utf-8-sig") as file:
        assert [(r["who"], r["left_out_as"]) for r in csv.DictReader(file)] == [
            ("Cy Vo", "doubtful")
        ]


def test_a_wrong_filter_keeps_its_form_and_shows_no_rows(page, court):
    page.goto(f"{court.address}/tables/sentenced?name=roy")
    expect(page.locator("legend", has_text="Term")).to_have_text("Term in years")
    page.get_by_label("Independent reports at most").fill("1")
    expect(enter(page, "From", "2024-02-30")).to_have_value("2024-02-30")
    expect(page.get_by_role("alert")).to_contain_text("'2024-02-30' is not a date")
    expect(page.locator("#rows tbody, .downloads")).to_have_count(0)
    enter(page, "From", "2024-03-04")
    expect(page.locator("#rows td[data-label=Who]")).to_have_text(["Benny Roy", "B Roy"])
    expect(page.locator("#query")).to_contain_text("independent_reports <= 1")


def test_the_front_page_says_what_it_is_and_leads_on(page, court):
    page.goto(court.address)
    expect(page.locator("#about")).to_contain_text("Broadsheet reads the news")
    click(page, "and 2 more", "link")
    expect(page.locator(".catalogue tbody")).to_have_count(8)
    page.go_back()
    page.get_by_role("link", name="Evidence").first.click()
    click(page, "confidence", "link")
    expect(page.locator(":target")).to_have_text("Confidence")
    expect(page.locator("h2")).to_contain_text(["Independent report", "Precision"])
