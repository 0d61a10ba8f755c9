"""The pure parts of the pages."""

from datetime import date, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from broadsheet.web.charts import timeline, unread_spans
from broadsheet.web.marking import marked
from broadsheet.web.wording import amount, web_address
from storage.browsing.facts import Cell

MARCH = date(2024, 3, 1)
days = st.integers(0, 900).map(lambda n: MARCH + timedelta(n))


def mention(column, start, end):
    return Cell(column, "", None, None, None, None, start, end)


@given(st.text(max_size=20), st.lists(st.tuples(st.integers(0, 25), st.integers(0, 25))))
def test_marking_keeps_the_sentence_whole(sentence, spans):
    mentions = [mention(str(place), *span) for place, span in enumerate(spans)]
    assert "".join(piece.text for piece in marked(sentence, mentions)) == sentence


def test_a_mention_inside_another_still_shows():
    pieces = marked("a man, 44, ran", [mention("age", 7, 9), mention("who", 0, 10)])
    assert pieces == [("a man, ", "who"), ("44", "age"), (",", "who"), (" ran", None)]


def test_a_day_unread_differs_from_a_calm_one():
    read = {MARCH: 10, date(2024, 3, 2): 10, date(2024, 3, 4): 5}
    chart = timeline([(MARCH, "day", 2, 1), (MARCH, "month", 1, 0), (None, None, 3, 0)], read)
    bars = [(bar.rows, bar.articles, bool(bar.gaps)) for bar in chart.bars]
    assert bars == [(2, 10, False), (0, 10, False), (0, 0, True), (0, 5, False)]
    assert (chart.left_out, chart.bars[0].planned) == (4, 1)


@given(st.sets(days, min_size=1), days, days)
def test_the_gaps_and_the_chart_count_the_same_days(read, one, other):
    first, last = sorted((one, other))
    chart = timeline([], dict.fromkeys(read, 1), first, last)
    unread = {first + timedelta(n) for n in range((last - first).days + 1)} - read
    assert chart.unread_days == len(unread) == sum(bar.unread_days for bar in chart.bars)
    spans = unread_spans({first - timedelta(1), *read}, last)
    listed = {start + timedelta(n) for start, end in spans for n in range((end - start).days + 1)}
    assert {day for day in listed if day >= first} == unread


@given(st.lists(days), st.dictionaries(days, st.integers(1, 9), min_size=1))
def test_a_chart_accounts_for_every_row_and_article(dated, read):
    chart = timeline([(day, "day", 1, 0) for day in dated], read)
    assert sum(bar.rows for bar in chart.bars) + chart.left_out == len(dated)
    assert sum(bar.articles for bar in chart.bars) == sum(read.values())
    assert len(chart.bars) < 125


@pytest.mark.parametrize(
    ("number", "unit", "shown"),
    [
        ("58000000", "USD", "USD 58 million"),
        ("58000001", "$", "$58,000,001"),
        ("6.10", "magnitude", "6.1"),
        ("2", "year", "2 years"),
        ("0", None, "0"),
    ],
)
def test_amounts_are_never_rounded(number, unit, shown):
    assert amount(Cell("", "", None, Decimal(number), unit, None, None, None)) == shown


@pytest.mark.parametrize("url", ["javascript:alert(1)", " data:text/html,x", "//a.example", None])
def test_only_web_addresses_become_links(url):
    assert web_address(url) is None
    assert web_address("HTTPS://a.example/?b") == "HTTPS://a.example/?b"
