"""Rows with awkward evidence, in Chromium."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.app.hostile import MARKUP, QUOTES


def row_of(hostile, value):
    cells = hostile.json("sql", "SELECT * FROM news.cells")
    return next(cell for cell in cells if cell["value"] == value)


def test_markup_stays_text_on_every_page(page, hostile):
    marked_up = row_of(hostile, MARKUP)
    for path in [
        "/",
        f"/search?{urlencode({'q': f'attack {MARKUP}'})}",
        f"/search?{urlencode({'topic': MARKUP, 'type': MARKUP})}",
        f"/tables/attack?{urlencode({'name': MARKUP})}",
        f"/tables/attack?{urlencode({'from': MARKUP.replace(chr(39), '')})}",
        "/tables/attack/review",
        f"/rows/{marked_up['row_id']}",
        f"/entities/{marked_up['entity_id']}",
        "/status",
    ]:
        page.goto(hostile.address + path)
        expect(page.locator("main")).to_contain_text("<script>alert(1)</script><img src=x")
        expect(page.locator("body :is(script, img, b), a[href^=javascript]")).to_have_count(0)


def test_copies_are_folded_and_disagreeing_numbers_stand_side_by_side(page, hostile):
    page.goto(f"{hostile.address}/rows/{row_of(hostile, 'Story')['row_id']}")
    expect(page.locator(".card dd")).to_have_text(["Story", "7 reports differ"])
    expect(page.locator(".version .big")).to_have_text(["3", "7 in the table"])
    expect(page.locator(".quote blockquote")).to_have_text(["Story 5.", "It was 3.", "It was 7."])
    expect(page.locator(".quote .support")).to_have_text([f"Named in Before it came {MARKUP}"])
    marks = page.locator(".quote mark")
    assert [mark.get_attribute("data-label") for mark in marks.all()] == ["Who", "Toll", "Toll"]
    colours = marks.evaluate_all("all => all.map(mark => getComputedStyle(mark).backgroundColor)")
    assert colours[0] != colours[1] == colours[2]
    expect(page.get_by_text("Copycat")).to_be_hidden()
    page.get_by_text("1 copy").press("Enter")
    expect(page.get_by_text("Copycat")).to_be_visible()
    expect(page.locator(".quote time").first).to_have_text("5 Mar 2024")
    expect(page.locator("#story")).to_contain_text("Witness")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"name": QUOTES}, QUOTES),
        ({"name": "zoe muller"}, QUOTES),
        ({"name": "bea"}, MARKUP),
        ({"name": "o’neil"}, QUOTES),
        ({"name": "stories"}, "Story"),
        ({"name": "story 5"}, "Story"),
        ({"max.toll": "-1e0"}, "=1+1"),
        ({"status": "denied", "min.toll": "40"}, "Denier"),
        ({"min.independent_reports": "2", "story": "1", "page": "99"}, "Witness"),
    ],
)
def test_a_filter_finds_its_one_row_and_its_sql_runs(page, hostile, query, found):
    page.goto(f"{hostile.address}/tables/attack?{urlencode(query)}")
    expect(page.locator("#rows tbody")).to_contain_text([found])
    expect(page.locator("#rows tbody")).to_have_count(1)
    assert len(hostile.rows(page.locator("#query").text_content())) == 1
