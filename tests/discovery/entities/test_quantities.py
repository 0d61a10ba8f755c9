import pytest
from hypothesis import given
from hypothesis import strategies as st

from discovery.entities.quantities import find_quantities, one_of, ordinal
from discovery.records import Kind


def amounts(text):
    return [(q.kind, q.number, q.unit, q.qualifier) for q in find_quantities(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$1.2bn", (Kind.MONEY, 1.2e9, "$", None)),
        ("1.2 billion dollars", (Kind.MONEY, 1.2e9, "$", None)),
        ("12 mln dlrs", (Kind.MONEY, 12e6, "$", None)),
        ("Rs 820 crore", (Kind.MONEY, 8.2e9, "rupee", None)),
        ("12.50 dlrs per share", (Kind.MONEY, 12.5, "$ per share", None)),
        ("45 cents a share", (Kind.MONEY, 0.45, "$ per share", None)),
        ("7½ years", (Kind.DURATION, 7.5, "year", None)),
        ("7 1/2 years", (Kind.DURATION, 7.5, "year", None)),
        ("2-1/4 pct", (Kind.PERCENT, 2.25, "%", None)),
        ("3¾ years", (Kind.DURATION, 3.75, "year", None)),
        ("two years and a half", (Kind.DURATION, 2.5, "year", None)),
        ("five more years", (Kind.DURATION, 5, "year", None)),
        ("two decades", (Kind.DURATION, 20, "year", None)),
        ("25yrs", (Kind.DURATION, 25, "year", None)),
        ("75 minutes", (Kind.DURATION, 75, "minute", None)),
        ("no more than 42 months", (Kind.DURATION, 42, "month", "up to")),
        ("four to eight inches", (Kind.MEASURE, 4, "inch", "at least")),
        ("1 to 2½ inches", (Kind.MEASURE, 1, "inch", "at least")),
        ("40+ cm", (Kind.MEASURE, 40, "cm", "at least")),
        ("-1.2°C", (Kind.MEASURE, -1.2, "°C", None)),
        ("700K", (Kind.COUNT, 7e5, None, None)),
        ("$1.2 M", (Kind.MONEY, 1.2e6, "$", None)),
        ("$US40 mil", (Kind.MONEY, 4e7, "USD", None)),
        ("a dozen", (Kind.COUNT, 12, None, None)),
        ("at least 12", (Kind.COUNT, 12, None, "at least")),
        ("two hundred and fifty", (Kind.COUNT, 250, None, None)),
        ("two hundred and fifty-five thousand", (Kind.COUNT, 255_000, None, None)),
        ("a quarter of a million dollars", (Kind.MONEY, 250_000, "$", None)),
        ("three-quarters of a million", (Kind.COUNT, 750_000, None, None)),
        ("half a dozen", (Kind.COUNT, 6, None, None)),
        ("5 per cent", (Kind.PERCENT, 5, "%", None)),
        ("two years and six months", (Kind.DURATION, 2.5, "year", None)),
        ("34-year-old", (Kind.AGE, 34, "year", None)),
        ("magnitude 6.1", (Kind.MEASURE, 6.1, "magnitude", None)),
        ("32 years of age", (Kind.AGE, 32, "year", None)),
        ("minus 9 degrees Celsius", (Kind.MEASURE, -9, "°C", None)),
        ("about -4 degrees", (Kind.MEASURE, -4, "degree", "about")),
        ("3-0", (Kind.SCORE, None, None, None)),
        ("$5-7 million", (Kind.MONEY, 5e6, "$", "at least")),
        ("£5-7m", (Kind.MONEY, 5e6, "GBP", "at least")),
        ("between $5 and $7 million", (Kind.MONEY, 5e6, "$", "at least")),
        ("15 to 30 years", (Kind.DURATION, 15, "year", "at least")),
    ],
)
def test_amounts_become_numbers(text, expected):
    assert amounts(f"It was {text} in all.") == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("two five-year terms", [2, 5]),
        ("one five-year-old", [1, 5]),
        ("twenty five years", [25]),
        ("between five hundred and two thousand", [500, 2000]),
        ("5 MİLLİON and 3 ınches", [5, 3]),
    ],
)
def test_neighbouring_words_join_only_where_they_make_one_number(text, expected):
    assert [each.number for each in find_quantities(text)] == expected


@pytest.mark.parametrize(
    "text",
    ["life in prison", "in 2019", "an N95 mask", "on 2024-02-20", "two-thirds", "a day later"],
)
def test_what_is_no_amount(text):
    assert amounts(text) == []
    assert one_of(text) is None


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("a year and a half in jail", (1.5, "year", None)),
        ("more than a decade", (10, "year", "more than")),
        ("half an inch", (0.5, "inch", None)),
        ("week-long ban", (1, "week", None)),
    ],
)
def test_a_whole_phrase_needs_no_number(phrase, expected):
    found = one_of(phrase)
    assert (found.number, found.unit, found.qualifier) == expected


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("rose from 5 to 7 percent", [5, 7]),
        ("voted 5 to 4", [5, 4]),
        ("a $5m-a-year deal for a $9 T-shirt", [5e6, 9]),
        ("paid $5 and $7 million", [5, 7e6]),
        ("$500,000 to $1 million", [5e5]),
    ],
)
def test_a_scale_is_shared_only_within_a_range(text, numbers):
    assert [q.number for q in find_quantities(text)] == numbers


def test_an_ordinal_alone_is_a_number():
    assert [ordinal(each).number for each in ("50th", "Seventh", "No. 1")] == [50, 7, 1]
    assert (ordinal("50th", "anniversary").unit, ordinal("5th", "goal").unit) == ("year", None)
    assert ordinal("5th Avenue") is None


@given(st.integers(1, 999), st.sampled_from(["${}m", "${} million", "{} mln dlrs", "${},000,000"]))
def test_spellings_of_one_sum_agree(millions, spelling):
    assert amounts(spelling.format(millions)) == [(Kind.MONEY, millions * 1e6, "$", None)]


PIECES = [
    "$",
    "5",
    "12",
    "1,000",
    "0.5",
    "-",
    ",",
    ".",
    "%",
    "m",
    "million",
    "hundred",
    "and",
    "to",
    "a",
    "one",
    "between",
    "from",
    "years",
    "share",
    "/",
    "½",
    "half",
]


@given(st.lists(st.sampled_from([*PIECES, *" " * 12]), max_size=30).map("".join))
def test_spans_lie_in_the_text_in_order(text):
    edges = [edge for q in find_quantities(text) for edge in (q.start, q.end)]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
