"""What goes into a row, and whether it is published. All news is invented."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from discovery.reading.records import Participant
from discovery.records import DateBasis, Kind, Status
from tests.discovery.hand_readings import (
    PEOPLE,
    Mention,
    amount,
    article,
    day_of,
    described,
    firm,
    named,
    place,
    told,
    values,
)

ANNA, CARL, LEEDS = named("Anna Berg"), named("Carl Dunn"), place("Leeds")
DEAL = {"buyer": firm("Orbis"), "target": firm("Zenith"), "price": amount(40, "$")}
FIVE_YEARS = amount(5, "year")


def cell(row, column):
    (found,) = (each for each in row.cells if each.column == column)
    return found


def test_a_report_becomes_a_row_without_what_has_no_column(rows):
    (row,) = rows(told("deal", broker=ANNA, **DEAL))
    assert values(row) == {"buyer": "Orbis", "target": "Zenith", "price": "40 $"}
    assert (cell(row, "price").number, cell(row, "price").unit, row.published) == (40, "$", True)


@pytest.mark.parametrize(
    "events", [[], [article()], [told("wedding", who=ANNA)], [told("deal", broker=ANNA)]]
)
def test_what_fits_no_table_or_no_column_gives_no_row(rows, events):
    assert rows(*events) == []


@pytest.mark.parametrize("count", [2, 10])
def test_each_defendant_gets_a_row_and_the_term_that_they_share(rows, count):
    found = rows(told("jailing", defendant=PEOPLE[:count], term=FIVE_YEARS))
    assert [values(row) for row in found] == [
        {"defendant": each.value, "term": "5 year"} for each in PEOPLE[:count]
    ]


def test_no_defendant_gets_the_term_of_another(rows):
    terms = [FIVE_YEARS, amount(2, "year")]
    found = rows(told("jailing", defendant=[ANNA, CARL], term=terms, judge=named("Ida Holm")))
    assert [values(row) for row in found] == [
        {"defendant": each.value, "judge": "Ida Holm"} for each in (ANNA, CARL)
    ]


def test_two_parties_share_one_row(rows):
    (row,) = rows([told("meeting", party=[ANNA, CARL]), told("meeting", party=[CARL, ANNA])])
    assert values(row) == {"party": "Anna Berg", "party 2": "Carl Dunn"}


def test_one_price_for_two_targets_is_summed_once(rows):
    both = told("deal", **DEAL | {"target": [firm("Zenith"), firm("Yarrow")]})
    found = rows([both, both])
    assert [values(row)["target"] for row in found] == ["Zenith", "Yarrow"]
    assert sum(each.number or 0 for row in found for each in row.cells) == 40


def test_two_deals_at_the_same_price_both_keep_it(rows):
    other = told("deal", **DEAL | {"target": firm("Yarrow")})
    found = rows(article(told("deal", **DEAL), other))
    assert [cell(row, "price").number for row in found] == [40, 40]


@settings(max_examples=20)
@given(st.permutations([(0, 5), (1, 31), (2, 12), (None, 99)]))
def test_the_latest_toll_stands_and_the_evidence_keeps_them_all(rows, tolls):
    (row,) = rows([article(told("flood", place=LEEDS, dead=amount(n)), day=d) for d, n in tolls])
    assert cell(row, "dead").number == 12
    assert sorted(each.number for each in cell(row, "dead").evidence) == [5, 12, 31, 99]


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (amount(18, "month"), (1.5, "year", None)),
        (described("life in prison", Kind.ACT), (None, None, "life in prison")),
        (amount(500, "$"), (None, None, "500 $")),
    ],
)
def test_a_numeric_column_has_one_unit_and_shows_other_words_beside_it(rows, term, expected):
    (row,) = rows(told("jailing", defendant=ANNA, term=term))
    found = cell(row, "term")
    assert (found.number, found.unit, found.qualifier) == expected


def test_a_name_goes_before_a_description(rows):
    man, anna = described("a nurse"), Mention(ANNA, 0.9)
    (row,) = rows([told("jailing", defendant=who, term=FIVE_YEARS) for who in (man, anna, man)])
    assert values(row)["defendant"] == "Anna Berg"


def test_a_doubtful_cell_is_left_empty(rows):
    (row,) = rows(told("deal", **DEAL | {"price": Mention(amount(40, "$"), 0.3)}))
    assert values(row) == {"buyer": "Orbis", "target": "Zenith"}


def test_a_person_needs_more_certainty_than_a_place_and_a_supplied_name_the_most(rows):
    def least(who, is_resolved=False):
        for percent in range(25, 100):
            roles = {"defendant": Mention(who, percent / 100, is_resolved), "term": FIVE_YEARS}
            (row,) = rows(told("jailing", judge=CARL, **roles))
            if "defendant" in values(row):
                return percent
        pytest.fail(f"No certainty is enough for {who.value}.")

    assert least(LEEDS) < least(ANNA) < least(ANNA, True)


def test_a_supplied_name_comes_with_the_sentence_that_has_it(rows):
    report = told("jailing", defendant=Mention(ANNA, is_resolved=True), judge=CARL)
    (row,) = rows(article(report, more=["It rained.", "Anna Berg is a nurse."]))
    assert [each.evidence[0].named_in for each in row.cells] == ["Anna Berg is a nurse.", None]


@pytest.mark.parametrize("status", Status)
def test_only_what_happened_or_is_planned_is_published(rows, status):
    (row,) = rows(told("deal", status=status, **DEAL))
    assert (row.status, row.published) == (status, status in ("happened", "planned"))


@pytest.mark.parametrize(
    ("kind", "roles", "count"),
    [
        ("visit", {"who": ANNA}, 1),
        ("flood", {"place": LEEDS, "dead": amount(3)}, 1),
        ("visit", {"place": LEEDS}, 0),
        ("deal", {"buyer": firm("Orbis")}, 0),
        ("jailing", {"term": FIVE_YEARS}, 0),
        ("jailing", {"defendant": described("a man"), "judge": described("a judge")}, 0),
    ],
)
def test_a_row_says_something(rows, kind, roles, count):
    assert len(rows(told(kind, **roles))) == count


def test_a_doubtful_row_is_listed_but_not_published_and_agreement_helps_it(rows):
    parties = {"buyer": firm("Orbis"), "target": firm("Zenith")}
    doubtful = told("deal", **parties | {"buyer": Mention(firm("Orbis"), 0.55)})
    sure = told("deal", **parties)
    alone, agreed, best = (rows(each)[0].confidence for each in (doubtful, [doubtful] * 3, sure))
    assert alone < agreed < best
    found = [rows(each, min_confidence=agreed)[0] for each in (doubtful, [doubtful] * 3)]
    assert [row.published for row in found] == [False, True]


def test_the_date_is_the_texts_or_else_the_first_day_of_publication(rows):
    plain, dated = told("deal", **DEAL), told("deal", on=-3, **DEAL)
    found = [rows(each)[0].date for each in ([plain, dated], [plain, plain])]
    assert [(each.day, each.basis) for each in found] == [
        (day_of(-3), DateBasis.TEXT),
        (day_of(0), DateBasis.PUBLICATION),
    ]
    assert rows(article(plain, day=None))[0].date is None


def test_a_wife_is_not_published_as_her_husband(rows):
    (row,) = rows(told("jailing", judge=named("Mr Okafor"), defendant=named("Mrs Okafor")))
    assert values(row) == {"judge": "Mr Okafor", "defendant": "Mrs Okafor"}


def test_two_men_and_two_women_are_not_one_pair(rows):
    men, women = (
        Participant(f"two {words}", Kind.PERSON, False, nouns=(noun,), number=2)
        for words, noun in (("men", "man"), ("women", "woman"))
    )
    (row,) = rows(told("meeting", party=[men, women]))
    assert set(values(row).values()) == {"two men", "two women"}


def test_a_count_of_things_is_no_price(rows):
    stores = Participant("two stores", Kind.THING, False, nouns=("store",), number=2)
    (row,) = rows(told("deal", **DEAL | {"price": stores}))
    assert (cell(row, "price").number, cell(row, "price").qualifier) == (None, "two stores")


def test_a_row_is_published_without_the_cell_that_would_put_it_in_doubt(rows):
    report = told("deal", **DEAL | {"price": Mention(amount(40, "$"), 0.55)})
    (whole,) = rows(report, min_confidence=0)
    (row,) = rows(report, min_confidence=whole.confidence + 0.01)
    assert "price" in values(whole)
    assert (values(row), row.published) == ({"buyer": "Orbis", "target": "Zenith"}, True)


@pytest.mark.parametrize(("prices", "expected"), [([40, 40, 55], 40), ([40, 55], 55)])
def test_most_reports_give_a_price_or_else_the_latest(rows, prices, expected):
    deals = (told("deal", **DEAL | {"price": amount(price, "$")}) for price in prices)
    (row,) = rows([article(deal, day=day) for day, deal in enumerate(deals)])
    assert cell(row, "price").number == expected


def test_no_row_is_saved_by_leaving_out_its_last_name(rows):
    report = told("jailing", defendant=Mention(ANNA, 0.61), judge=described("a judge"), place=LEEDS)
    (whole,) = rows(report, min_confidence=0)
    (row,) = rows(report, min_confidence=whole.confidence + 0.01)
    assert values(row)["defendant"] == "Anna Berg"
