"""Verdicts, from the keyboard to the catalogue."""

import pytest
from playwright.sync_api import expect
from scipy.stats import binomtest

from tests.app.hostile import articles, database
from tests.app.web.visiting import press
from tests.findings import row, table

PRECISION = "SELECT precision, precision_low, precision_high, reviewed FROM news.catalog"


def test_verdicts_by_keyboard_give_the_catalogue_its_precision(page, broadsheet, serving):
    def publish(toll):
        db.publish(table("flood", [row(n, who=f"Town{n}", toll=toll) for n in range(1, 29)]))

    with database(broadsheet.url) as db, serving(broadsheet) as address:
        db.add(*articles(28))
        publish(toll=5)
        page.goto(f"{address}/tables/flood")
        first_page = page.locator("#rows td[data-label=Who]").all_inner_texts()
        page.get_by_role("link", name="Next").click()
        expect(page.locator(".pager")).to_contain_text("Page 2 of 2")
        assert page.url.endswith("#rows")
        towns = first_page + page.locator("#rows td[data-label=Who]").all_inner_texts()
        assert sorted(towns) == sorted(f"Town{n}" for n in range(1, 29))

        with page.expect_navigation():
            page.get_by_role("link", name="Review a sample").press("Enter")
        for key in "ccrvnrucc":
            press(page, key)
        verdicts = broadsheet.rows("SELECT row_id, verdict FROM news.verdicts ORDER BY judged_at")
        ids, given = zip(*verdicts, strict=True)
        wrong = ("wrong relation", "wrong value", "not sure")
        assert given == ("correct", "correct", *wrong, "correct", "correct")
        assert len(set(ids)) == 7
        assert list(ids) not in (sorted(ids), sorted(ids, reverse=True))
        low, high = binomtest(4, 7).proportion_ci(method="wilson")
        assert broadsheet.rows(PRECISION) == [pytest.approx((4 / 7, low, high, 7), abs=0.001)]
        page.goto(f"{address}/search")
        expect(page.locator(".catalogue")).to_contain_text(
            "57% correct (95% interval 25% to 84%, 7 rows reviewed)"
        )

        page.goto(f"{address}/tables/flood/review")
        publish(toll=6)
        press(page, "c")
        expect(page.get_by_role("alert")).to_contain_text("changed while you read it")
        assert broadsheet.rows(PRECISION) == [(None, None, None, 0)]
