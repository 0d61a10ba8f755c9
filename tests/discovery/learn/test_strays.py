"""What a night remembers of the news that no table or column took. All news is invented."""

import pytest

from discovery.learn.strays import NO_TABLE, affected, recurring
from discovery.records import Kind, Status
from discovery.rows.apply import apply
from discovery.settings import DiscoverySettings
from tests.discovery.hand_readings import FIRMS, PEOPLE, TOWNS, catalogue, told, tuples

DEAL = {"buyer": Kind.ORGANIZATION}
DEFAULTS = DiscoverySettings()
KNOWN = catalogue(deal=DEAL)
NEW = 100


def strays(events, first=0):
    return apply(tuples(events, first), KNOWN).strays


def rescues(count, **more):
    return [told("rescue", who=PEOPLE[n], **more) for n in range(count)]


def placed_deals(count):
    return [told("deal", buyer=FIRMS[n], place=TOWNS[n]) for n in range(count)]


def recalled(new, stored, min_rows=DEFAULTS.min_rows):
    return set(recurring(strays(new, NEW), strays(stored), KNOWN, min_rows))


def test_only_what_has_no_home_is_a_stray():
    found = strays([told("deal", buyer=FIRMS[0]), *rescues(1), *placed_deals(1)])
    assert [(each.story, each.table) for each in found] == [(1, NO_TABLE), (2, 1)]


@pytest.mark.parametrize(("stored", "expected"), [(3, set()), (4, {0, 1, 2, 3, NEW})])
def test_a_kind_recurs_with_the_story_that_makes_min_rows(stored, expected):
    others = [told("wedding", who=each) for each in PEOPLE[:9]]
    assert recalled(rescues(1), [*rescues(stored), *others]) == expected


@pytest.mark.parametrize(("stored", "expected"), [(0, set()), (6, {*range(6), NEW})])
def test_a_role_recurs_within_its_table(stored, expected):
    assert recalled(placed_deals(1), placed_deals(stored)) == expected


def test_neither_denials_nor_the_articles_of_one_story_make_a_kind_recur():
    assert recalled(rescues(1), rescues(9, status=Status.DENIED)) == set()
    assert recalled(rescues(1), [rescues(9)]) == set()


def test_a_story_of_many_articles_makes_its_kind_recur_as_any_other_does():
    big = [told("rescue", who=PEOPLE[200])] * 200
    assert recalled([big], rescues(4)) == {0, 1, 2, 3, NEW}


def test_a_kind_recurs_however_high_min_rows_is_set():
    assert len(recalled(rescues(1), rescues(59), min_rows=60)) == 60


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (KNOWN, set()),
        (catalogue(deal=DEAL, rescue={"who": Kind.PERSON}), {0, 1}),
        (catalogue(deal=DEAL | {"place": Kind.PLACE}), {2}),
        (catalogue(deal=DEAL | {"price": Kind.MONEY}, flood={"place": Kind.PLACE}), set()),
    ],
    ids=["no change", "a table", "a column", "others"],
)
def test_an_addition_affects_the_stories_that_it_may_take(after, expected):
    stored = strays([*rescues(1), *rescues(1, status=Status.DENIED), *placed_deals(1)])
    assert set(affected(stored, KNOWN, after)) == expected
