from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from discovery.reading.dates import date_of_event, find_dates, resolve
from discovery.records import Status

DAYS = st.dates(date(1980, 1, 1), date(2060, 1, 1))
SPELLINGS = ["%B {day}, %Y", "{day} %B %Y", "%b {day}, %Y", "%A, %B {day}, %Y", "%Y-%m-%d"]


def day_of(text, today, ahead=False):
    (match,) = find_dates(f"It was on {text}.")
    found = resolve(match, today, ahead)
    return found and found.day


@given(DAYS, st.none() | DAYS, st.sampled_from(SPELLINGS))
def test_a_full_date_needs_no_day_of_publication(day, today, spelling):
    assert day_of(day.strftime(spelling).format(day=day.day), today) == day


@given(DAYS, st.integers(0, 6), st.booleans())
def test_a_weekday_is_the_nearest_in_the_direction_of_the_tense(today, days, ahead):
    day = today + timedelta(days if ahead else -days)
    assert day_of(f"{day:%A}", today, ahead) == day


@given(DAYS, st.integers(0, 300), st.booleans())
def test_a_missing_year_follows_the_tense(today, days, ahead):
    day = today + timedelta(days if ahead else -days)
    assert day_of(f"{day:%B} {day.day}", today, ahead) == day


@pytest.mark.parametrize("text", ["February 30, 2020", "2020-13-01", "Monday", "May 5"])
def test_impossible_and_unanchored_dates_give_none(text):
    assert day_of(text, None) is None


def dates_in(sentence):
    found = (resolve(match, date(2024, 3, 13), False) for match in find_dates(sentence))
    return [(str(each.day), each.precision) for each in found]


@pytest.mark.parametrize(
    ("words", "day", "precision"),
    [
        ("yesterday", "2024-03-12", "day"),
        ("on Dec. 5", "2023-12-05", "day"),
        ("on the 5th of January", "2024-01-05", "day"),
        ("on March 14", "2024-03-14", "day"),
        ("on New Year's Eve", "2023-12-31", "day"),
        ("on Christmas Day 2019", "2019-12-25", "day"),
        ("on February 3-4", "2024-02-03", "day"),
        ("last Friday, March 1", "2024-03-01", "day"),
        ("last December 27, 2016", "2016-12-27", "day"),
        ("this January", "2024-01-01", "month"),
        ("this year", "2024-01-01", "year"),
        ("last week", "2024-03-01", "month"),
        ("next month", "2024-04-01", "month"),
        ("in May 2008", "2008-05-01", "month"),
        ("in mid-2019", "2019-01-01", "year"),
        ("two years ago", "2022-01-01", "year"),
    ],
)
def test_a_date_is_as_exact_as_its_words(words, day, precision):
    assert dates_in(f"She left {words}.") == [(day, precision)]


def test_a_date_may_open_its_sentence():
    assert dates_in("Last year, she left.") == [("2023-01-01", "year")]


@pytest.mark.parametrize(
    ("words", "status", "expected"),
    [
        ("on Monday", Status.HAPPENED, date(2024, 3, 11)),
        ("on Monday", Status.PLANNED, date(2024, 3, 18)),
        ("on Friday", Status.PLANNED, date(2024, 3, 15)),
        ("on Friday", Status.HAPPENED, None),
        ("up over the last month", Status.HAPPENED, None),
        ("until March 20", Status.PLANNED, None),
        ("on June 3, 2024", Status.HAPPENED, None),
    ],
)
def test_words_that_bound_an_event_or_belie_its_status_give_no_date(words, status, expected):
    (match,) = find_dates(f"It is {words}.")
    found = date_of_event(match, date(2024, 3, 14), status)
    assert (found and found.day) == expected
