import pytest
from hypothesis import given
from hypothesis import strategies as st

from discovery.corrections.pairing import Role, pair_roles
from discovery.corrections.typed import read_cell, read_date, read_text
from discovery.errors import DiscoveryError
from discovery.records import NUMERIC_KINDS, Kind


@pytest.mark.parametrize(
    ("typed", "kind", "usual", "amount"),
    [
        ("2024", Kind.COUNT, None, (2024, None, None)),
        ("1,250,000.5", Kind.MONEY, "USD", (1_250_000.5, "USD", None)),
        ("4.5 million", Kind.MONEY, "USD", (4_500_000, "USD", None)),
        ("more than £3bn", Kind.MONEY, "USD", (3e9, "GBP", "more than")),
        ("18 months", Kind.DURATION, "year", (1.5, "year", None)),
        ("-2.5", Kind.PERCENT, "%", (-2.5, "%", None)),
        ("three men", Kind.PERSON, None, (3, None, None)),
        ("Seven Network", Kind.ORGANIZATION, None, (None, None, None)),
    ],
)
def test_a_typed_value_gives_its_number(typed, kind, usual, amount):
    cell = read_cell(typed, kind, usual)
    assert (cell.value, (cell.number, cell.unit, cell.qualifier)) == (typed, amount)


@pytest.mark.parametrize("typed", ["a lot", "NaN", "inf", "1e999", "4,5", "5 years", "$5 or $6"])
def test_money_needs_one_sum(typed):
    with pytest.raises(DiscoveryError, match="needs a number"):
        read_cell(typed, Kind.MONEY, "USD")


@pytest.mark.parametrize("typed", ["2024-02-30", "03/04/2024", "0000", "24"])
def test_a_date_must_be_plain(typed):
    with pytest.raises(DiscoveryError, match="not a date"):
        read_date(typed)


@pytest.mark.parametrize(
    ("typed", "kind", "replaced", "complaint"),
    [
        ("31", Kind.DURATION, "30 months", "31 months or 31 years"),
        ("about 31", Kind.DURATION, "30 months", "say which"),
        ("19", Kind.AGE, "18-month-old", "19 months or 19 years"),
        ("-4", Kind.AGE, "", "below 0"),
        ("490", Kind.AGE, "49", "over 130"),
        ("-1", Kind.COUNT, "", "below 0"),
        ("-2", Kind.DURATION, "", "below 0"),
    ],
)
def test_an_unclear_or_impossible_number_is_refused(typed, kind, replaced, complaint):
    with pytest.raises(DiscoveryError, match=complaint):
        read_cell(typed, kind, None if kind is Kind.COUNT else "year", replaced)


@pytest.mark.parametrize(("typed", "replaced"), [("36 months", "30 months"), ("3", "two years")])
def test_a_clear_term_is_taken(typed, replaced):
    assert read_cell(typed, Kind.DURATION, "year", replaced).number == 3


@given(st.text("0123456789$€%.,- mk٣\0") | st.text(), st.sampled_from(sorted(NUMERIC_KINDS)))
def test_any_text_gives_a_number_or_a_clear_error(typed, kind):
    try:
        outcome = read_cell(read_text(typed), kind, None).number
    except DiscoveryError as error:
        outcome = str(error).count("\n") == 0 or None
    assert outcome is not None


def test_columns_pair_by_their_values_or_their_names_and_never_by_guess():
    def roles(first, kind, *names):
        return [Role(id_, name, kind) for id_, name in enumerate(names, first)]

    buys = roles(1, Kind.ORGANIZATION, "buyer", "target")
    sells = roles(3, Kind.ORGANIZATION, "seller", "buyer")
    assert pair_roles(buys, sells, {}) == {1: 4}
    assert pair_roles(buys, sells, {(2, 3): 2}) == {1: 4, 2: 3}
    assert pair_roles(roles(1, Kind.COUNT, "injured"), roles(2, Kind.COUNT, "killed"), {}) == {}
