"""The news here is invented."""

from datetime import date

import pytest
from currency_converter import CurrencyConverter

from discovery.entities.quantities import find_quantities
from discovery.money.currencies import settle
from discovery.money.rates import in_dollars
from discovery.places.setting import Cues, Setting
from discovery.records import Article, DateBasis, DatePrecision, EventDate, Evidence


@pytest.mark.parametrize(
    ("text", "source", "unit"),
    [
        ("It paid $5m in Ohio.", None, "USD"),
        ("It paid $5 per share in Ohio.", None, "USD per share"),
        ("It paid $5m in Kenya.", "courier.example.ke", "USD"),
        ("It paid $5m.", None, "$"),
        ("It paid $5m in Sydney.", "courier.example.au", "AUD"),
        ("It paid $5m in Ohio.", "courier.example.au", "$"),
        ("It paid $5m in Toronto.", "courier.example", "$"),
        ("It paid $5m in Ohio. All amounts are in Canadian dollars.", None, "CAD"),
        ("It paid $5m USD in Toronto.", "courier.example.ca", "USD"),
        ("It paid Rs 5 crore in Mumbai.", None, "INR"),
        ("It paid Rs 5 crore.", "courier.example.pk", "PKR"),
        ("It paid Rs 5 crore in Karachi.", "courier.example.in", "rupee"),
        ("It paid ¥5m in Shanghai.", None, "CNY"),
        ("It paid 5m yen in Shanghai.", None, "JPY"),
    ],
)
def test_a_currency_is_settled_by_story_and_outlet_or_left(text, source, unit):
    article, found = Article(text=text, source=source), next(find_quantities(text))
    amount = Evidence(1, text, found.start, found.end, found.number, found.unit)
    assert settle(amount, article, Setting([Cues.of(article)])) == unit


def on(*day, precision=DatePrecision.DAY):
    return EventDate(date(*day), precision, DateBasis.TEXT)


def test_a_sum_is_converted_at_the_last_rate_fixed_or_a_months_mean():
    bank = CurrencyConverter()
    days = (date(2024, 2, n) for n in range(1, 30))
    rates = {d.day: bank.convert(1e6, "GBP", "USD", d) for d in days if d.weekday() < 5}
    assert in_dollars(1e6, "GBP", on(2024, 2, 6)) == pytest.approx(rates[6], 1e-5)
    assert in_dollars(1e6, "GBP", on(2024, 2, 11)) == pytest.approx(rates[9], 1e-5)
    month, mean = on(2024, 2, 1, precision=DatePrecision.MONTH), sum(rates.values()) / len(rates)
    assert in_dollars(1e6, "GBP", month) == pytest.approx(mean, 1e-5)
    assert in_dollars(1234567, "USD", None) == 1234567


@pytest.mark.parametrize(
    ("unit", "when"),
    [
        ("$", on(2024, 2, 6)),
        ("NGN", on(2024, 2, 6)),
        ("RUB", on(2024, 2, 6)),
        ("USD per share", on(2024, 2, 6)),
        ("GBP", on(1987, 3, 2)),
        ("GBP", on(2199, 3, 2)),
        ("GBP", None),
    ],
)
def test_an_unknown_currency_or_rate_gives_nothing(unit, when):
    assert in_dollars(5, unit, when) is None
