import pytest

from discovery.records import Kind, Status
from storage.browsing.search import search
from tests.findings import row, table


def test_words_find_tables_by_meaning_spelling_name_and_type(db):
    verbs = ["acquire", "resign", "sue", "lay off", "lay", "die", "earthquake"]
    db.publish(
        *(table(verb, [row(event, who="Ada")]) for event, verb in enumerate(verbs, 1)),
        table("donate", [row(8, who="Société Brantwell", sum=5)], sum=Kind.MONEY),
        table("rob", [row(9, who="Bo"), row(10, who="Cyrwell", status=Status.DENIED)]),
    )
    wanted = {
        "takeover": ["acquire"],
        "Acquisitions": ["acquire"],
        "takeovr": ["acquire"],
        "earthqauke": ["earthquake"],
        "quakes": ["earthquake"],
        "lawsuit": ["sue"],
        "deaths": ["die"],
        "layoffs": ["lay_off"],
        "stepped down": ["resign"],
        "discovered.lay_off": ["lay_off"],
        "money": ["donate"],
        "societe": ["donate"],
        "Brantwell's": ["donate"],
        "Brantwel": ["donate"],
        # A denied row is no reason to show its table, and a real word is no typo.
        "Cyrwell": [],
        "robe": [],
        "banana": [],
    }
    assert {query: search(db.connection, query).tables for query in wanted} == wanted


@pytest.mark.parametrize(("query", "first"), [("buy", "buy"), ("purchase", "purchase")])
def test_the_word_itself_outranks_its_synonym(db, query, first):
    db.publish(table("buy", [row(1, who="Ada")]), table("purchase", [row(2, who="Bo")]))
    ranked = search(db.connection, query).tables
    assert (ranked[0], len(ranked)) == (first, 2)


def test_a_name_ranks_tables_by_its_rows_in_them(db):
    db.publish(
        table("greet", [row(1, who="Brantwell"), row(2, who="Bo"), row(3, who="Cy")]),
        table("visit", [row(4, who="Brantwell"), row(5, who="Brantwell")]),
    )
    assert search(db.connection, "brantwell").tables == ["visit", "greet"]
