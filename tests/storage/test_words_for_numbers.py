"""Cells such as "life in prison", which stand in a column of numbers and have none."""

from decimal import Decimal

import pytest

from discovery.errors import DiscoveryError
from discovery.records import Kind
from storage.browsing.catalog import load_tables
from storage.browsing.groups import unnumbered
from storage.browsing.selection import Selection
from storage.corrections import fix_cell, merge_tables, purging, remove_article
from storage.errors import StorageError
from tests.findings import cell, row, table

LIFE = "life in prison"
TERMS = "SELECT term, term_unit, term_qualifier FROM discovered.sentence ORDER BY row_id"


def words(column, value, article):
    return cell(column, value, [article], qualifier=value)


def jailed(event, who, term, article=None):
    article = article or event
    if isinstance(term, str):
        return row(event, cell("who", who, [article]), words("term", term, article))
    return row(event, cell("who", who, [article]), cell("term", term, [article], unit="year"))


def sentences(*rows, name="sentence"):
    return table(name, rows, term=Kind.DURATION)


@pytest.fixture
def court(db):
    db.publish(sentences(jailed(1, "Ada", LIFE), jailed(2, "Ben", 8), jailed(3, "Cy", 2)))
    return db


def test_the_words_are_shown_found_and_sorted_last(court):
    assert court(TERMS) == [(None, None, LIFE), (8, "year", None), (2, "year", None)]
    shown = load_tables(court.connection, ["sentence"])["sentence"]

    def ids(**choices):
        return Selection(shown, **choices).row_ids(court.connection)

    assert (ids(sort="term"), ids(sort="term", descending=False)) == ([2, 3, 1], [3, 2, 1])
    assert ids(words="life") == [1]


@pytest.mark.parametrize(("typed", "years"), [("18 months", 1.5), ("30", 30)])
def test_a_number_in_their_place_takes_the_columns_unit(court, correct, typed, years):
    correct(fix_cell, 1, "term", typed)
    assert court(TERMS)[0] == (years, "year", None)


def test_a_user_gives_words_in_quotes(court, correct):
    with pytest.raises(DiscoveryError, match="double quotes"):
        correct(fix_cell, 2, "term", "eihgt years")
    with pytest.raises(StorageError, match="already"):
        correct(fix_cell, 1, "term", f'"{LIFE}"')
    correct(fix_cell, 2, "term", '"25 years to life"')
    assert court(TERMS)[1] == (None, None, "25 years to life")
    assert court("SELECT value FROM news.cells WHERE origin = 'user'") == [("25 years to life",)]


@pytest.mark.parametrize(
    ("earlier", "later", "shown"),
    [
        (8, LIFE, (8, "year", None)),
        (8, "Life", (8, "year", None)),
        ("death", LIFE, (None, None, LIFE)),
    ],
)
def test_twins_keep_a_number_or_else_the_latest_words(db, correct, earlier, later, shown):
    twin = sentences(jailed(1, "Ada", later, article=2), name="jail")
    db.publish(sentences(jailed(1, "Ada", earlier)), twin)
    correct(merge_tables, "jail", "sentence", {})
    assert db(TERMS) == [shown]


def test_a_toll_in_words_is_not_folded_into_a_victim(db, correct):
    toll = row(1, words("toll", "dozens", 1), cause="a flood")
    victim = row(1, victim="Ada", cause="a flood")
    db.publish(table("kill", [toll], toll=Kind.COUNT, cause=Kind.ACT), table("die", [victim]))
    correct(merge_tables, "die", "kill", {"cause": "cause", "victim": ""})
    assert db("SELECT toll_qualifier, victim FROM discovered.kill ORDER BY row_id") == [
        *(("dozens", None), (None, "Ada"))
    ]


def test_a_purge_erases_the_words(court, correct):
    correct(remove_article, 1)
    court.publish(sentences(jailed(2, "Ben", 8), jailed(3, "Cy", 2)))
    holding = f"SELECT count(*) FROM broadsheet_private.cells c WHERE c::text ~ '{LIFE}'"
    assert court(holding) == [(1,)]
    with court.connection.begin():
        purging.purge(court.connection, [1])
    assert court(holding) == [(0,)]


@pytest.mark.parametrize(
    ("choices", "told"),
    [
        ({"at_least": {"term": Decimal(5)}}, [(1, [LIFE], True)]),
        ({"equal": {"term_unit": "year"}}, [(1, [LIFE], True)]),
        ({"sort": "term"}, [(1, [LIFE], False)]),
        ({"at_least": {"term": Decimal(5)}, "words": "Ben"}, []),
        ({}, []),
    ],
)
def test_a_filter_or_sort_tells_of_the_words_that_it_passes_over(court, choices, told):
    shown = load_tables(court.connection, ["sentence"])["sentence"]
    found = unnumbered(court.connection, Selection(shown, **choices))
    assert [(each.rows, each.words, each.is_filtered_out) for each in found] == told
    assert Selection(shown, without=["term"]).row_ids(court.connection) == [1]
