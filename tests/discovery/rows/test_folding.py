"""One happening is one row, and two are two. All news is invented."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from discovery.records import Kind, Status
from tests.discovery.hand_readings import (
    FIRMS,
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
from tests.discovery.work import lines_run

ANNA, CARL, JUDGE = named("Anna Berg"), named("Carl Berg"), named("Eva Frost")
LEEDS, OSLO = place("Leeds"), place("Oslo")
DEAL = {"buyer": firm("Orbis"), "target": firm("Zenith")}


def jailing(who, years=5, **more):
    return told("jailing", defendant=who, term=amount(years, "year"), **more)


def as_stories(*reports):
    return [article(report, day=day) for day, report in enumerate(reports)]


@pytest.fixture(params=["one story", "two stories"])
def rows_of_two(request, rows):
    """Two reports on successive days, whether or not their articles were grouped."""
    if request.param == "one story":
        return lambda *reports: rows(list(reports))
    return lambda *reports: rows(*as_stories(*reports))


def test_a_follow_up_adds_evidence_and_cells_and_no_row(rows_of_two):
    (row,) = rows_of_two(told("deal", **DEAL), told("deal", price=amount(40, "$"), **DEAL))
    assert (row.event_id, [len(cell.evidence) for cell in row.cells]) == (0, [2, 2, 1])


def test_different_people_never_fold_whatever_else_they_share(rows_of_two):
    found = rows_of_two(*(jailing(who, judge=JUDGE, place=LEEDS) for who in (ANNA, CARL)))
    assert sorted(values(row)["defendant"] for row in found) == ["Anna Berg", "Carl Berg"]


def test_a_named_person_does_not_get_the_term_of_a_stranger_before_the_same_judge(rows):
    stranger = jailing(described("a burglar"), 12, judge=JUDGE)
    found = rows(*as_stories(jailing(ANNA, 2, judge=JUDGE), stranger))
    assert {values(row)["defendant"]: values(row)["term"] for row in found} == {
        "Anna Berg": "2 year",
        "a burglar": "12 year",
    }


def test_one_person_in_two_places_in_two_stories_makes_two_rows(rows):
    found = rows(*as_stories(*(told("visit", who=ANNA, place=each) for each in (LEEDS, OSLO))))
    assert [values(row)["place"] for row in found] == ["Leeds", "Oslo"]


def test_the_same_person_on_two_stated_days_makes_two_rows(rows_of_two):
    found = rows_of_two(*(told("visit", who=ANNA, place=LEEDS, on=day) for day in (-6, 0)))
    assert sorted(row.date.day for row in found) == [day_of(-6), day_of(0)]


@pytest.mark.parametrize(("other", "count"), [("a motorist", 1), ("a woman", 2)])
def test_a_man_and_a_woman_of_one_story_are_two_people(rows, other, count):
    assert len(rows([jailing(described(who), place=LEEDS) for who in ("a man", other)])) == count


@pytest.mark.parametrize(("on", "count"), [(None, 2), (-1, 1)])
def test_months_later_only_a_stated_date_makes_a_follow_up(rows, on, count):
    assert len(rows(*(article(jailing(ANNA, on=on), day=day) for day in (0, 90)))) == count


def test_what_happens_to_a_person_once_is_one_row_across_the_years(rows):
    death = told("death", deceased=ANNA, age=amount(96))
    (row,) = rows(*(article(death, day=day) for day in (0, 30, 365, 730)))
    assert (row.date.day, len(row.cells[0].evidence)) == (day_of(0), 4)


@pytest.mark.parametrize(("days", "is_published"), [(-100, True), (-2000, False)])
def test_an_old_event_has_its_own_date_and_history_is_not_published(rows, days, is_published):
    (row,) = rows(told("deal", on=days, **DEAL))
    assert (row.date.day, row.published) == (day_of(days), is_published)


def test_a_namesake_of_another_age_has_a_row_of_her_own(rows):
    deaths = (told("death", deceased=ANNA, age=amount(age)) for age in (96, 41))
    assert len(rows(*(article(each, day=400 * n) for n, each in enumerate(deaths)))) == 2


def test_a_report_months_later_joins_the_news_of_the_day_that_it_states(rows):
    (row,) = rows(article(told("deal", **DEAL)), article(told("deal", on=0, **DEAL), day=200))
    assert row.date.day == day_of(0)


@pytest.mark.parametrize(
    ("full", "other"),
    [
        ("Orbis Freight Alliance", "OFA"),
        ("Orbis Freight", "Orbis"),
        ("Orbis Marriott", "Orbis Marriot"),
    ],
)
def test_another_way_of_writing_a_name_makes_no_second_row(rows, full, other):
    deals = (told("deal", **DEAL | {"buyer": firm(name)}) for name in (full, other))
    assert len(rows(*as_stories(*deals))) == 1


def test_a_report_that_turns_a_fuller_one_round_makes_no_row(rows):
    turned = told("deal", buyer=DEAL["target"], price=amount(5, "$"))
    assert [values(row)["buyer"] for row in rows([told("deal", **DEAL), turned])] == ["Orbis"]


def test_what_is_left_of_a_list_without_its_doubtful_names_is_one_row(rows):
    found = rows(
        told(
            "jailing",
            defendant=ANNA,
            judge=[JUDGE, *(Mention(p, 0.55) for p in PEOPLE[:2])],
            term=amount(5, "year"),
        )
    )
    assert [values(row)["judge"] for row in found] == ["Eva Frost"]


def test_two_makers_in_one_round_up_stay_two(rows):
    deals = (
        told("deal", buyer=FIRMS[n], target=FIRMS[n + 9], price=amount(5, "$")) for n in (0, 1)
    )
    assert len(rows(article(*deals))) == 2


def test_one_victim_and_two_vehicles_are_one_row(rows):
    cars = [named(name, Kind.THING) for name in ("Velo Sprint", "Karst Hauler")]
    assert len(rows(told("crash", victim=ANNA, vehicle=cars))) == 1


def test_a_report_that_fits_two_rows_alike_adds_to_neither(rows):
    both = article(jailing(ANNA, place=LEEDS), jailing(CARL, place=LEEDS))
    found = rows([both, article(told("jailing", place=LEEDS, term=amount(9, "year")), day=1)])
    assert [values(row)["term"] for row in found] == ["5 year"] * 2


def test_a_plan_that_comes_about_loses_its_planned_date(rows):
    (row,) = rows([told("deal", status=Status.PLANNED, on=30, **DEAL), told("deal", **DEAL)])
    assert (row.status, row.date.day) == (Status.HAPPENED, day_of(0))


@pytest.mark.parametrize(("probability", "is_published"), [(0.95, False), (0.3, True)])
def test_a_later_denial_withdraws_a_row_if_it_is_firm(rows_of_two, probability, is_published):
    denial = told("deal", status=Status.DENIED, probability=probability, **DEAL)
    (row,) = rows_of_two(told("deal", **DEAL), denial)
    assert row.published is is_published


@pytest.mark.parametrize(
    "roles",
    [DEAL | {"target": firm("Yarrow")}, DEAL | {"target": described("a rival")}, {"other": ANNA}],
    ids=["another name", "a description", "nothing in common"],
)
def test_a_denial_of_some_other_deal_withdraws_no_row(rows, roles):
    found = rows([told("deal", **DEAL), told("deal", status=Status.DENIED, **roles)])
    assert [values(row)["target"] for row in found if row.published] == ["Zenith"]


_WHO = st.sampled_from([ANNA, CARL, described("a man")])
_REPORTS = st.builds(
    jailing,
    st.builds(Mention, _WHO, st.floats(0.3, 1), st.just(False)),
    st.integers(1, 3),
    place=st.sampled_from([LEEDS, OSLO]),
    status=st.sampled_from(Status),
    on=st.none() | st.integers(-9, 0),
)
# No two articles share a day, and so no two have the same text.
_ARTICLES = st.dictionaries(st.integers(0, 12), st.lists(_REPORTS, min_size=1, max_size=2)).map(
    lambda by_day: [article(*reports, day=day) for day, reports in by_day.items()]
)


def paired(articles):
    return [articles[at : at + 2] for at in range(0, len(articles), 2)]


def contents(found):
    return [(values(row), row.status, row.date, row.confidence, row.published) for row in found]


@settings(max_examples=40)
@given(_ARTICLES)
def test_the_order_of_stories_and_of_their_articles_does_not_matter(rows, articles):
    events = paired(articles)
    assert contents(rows(*events)) == contents(rows(*(own[::-1] for own in events[::-1])))


@settings(max_examples=40)
@given(_ARTICLES)
def test_unrelated_news_changes_no_row(rows, articles):
    events = paired(articles)
    more = rows(*events, jailing(PEOPLE[0], 40), told("deal", **DEAL))
    assert [row for row in more if row.event_id < len(events)] == rows(*events)


@settings(max_examples=40)
@given(_ARTICLES)
def test_each_cell_has_evidence_once_an_article_that_cuts_out_its_value(rows, articles):
    for cell in (cell for row in rows(jailing(JUDGE), *paired(articles)) for cell in row.cells):
        cuts = [each.sentence[each.start : each.end] for each in cell.evidence]
        assert cell.value in cuts
        assert len({each.article_id for each in cell.evidence}) == len(cuts)
        assert len({"Anna Berg", "Carl Berg"}.intersection(cuts)) < 2


SHAPES = {
    "unrelated stories": lambda n: [told("deal", buyer=each) for each in FIRMS[:n]],
    "one person over the years": lambda n: [article(jailing(ANNA), day=30 * k) for k in range(n)],
    "one story": lambda n: [[jailing(ANNA)] * n],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_four_times_the_articles_take_about_four_times_the_work(rows, shape):
    small, large = (lines_run(rows, *SHAPES[shape](n)) for n in (50, 200))
    assert large < 6 * small
