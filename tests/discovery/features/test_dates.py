from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from discovery.features.dates import find_dates, resolve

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
