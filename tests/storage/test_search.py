from datetime import UTC, datetime

import pytest

from discovery.records import Article, Kind, Status
from storage import corrections
from storage.browsing import full_text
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


def test_articles_are_found_by_their_words_and_ranked(empty):
    def article(day, title, text):
        return Article(title=title, text=text, published_at=datetime(2024, 3, day, tzinfo=UTC))

    def found(query):
        with empty.connection.begin():
            return full_text.search(empty.connection, query).ids

    # The fourth has more distinct words than one tsvector holds.
    empty.add(
        article(1, "Clinic hacked", "Nothing else. " * 900 + "It admitted two data breaches."),
        article(2, "Dam data", "The flood breached the \x02dam."),
        article(3, "Dam data again", "The flood breached the dam."),
        article(4, "Lists", " ".join(f"w{number}x" for number in range(200_000))),
    )
    empty.publish(groups=[[1], [2], [4]], copies={3: 2})
    wanted = {
        "data breach": [1, 2],
        "breach": [2, 1],
        '"data breach"': [1],
        'breach -"data breach"': [2],
        "hacks or floods": [1, 2],
        "w7x": [4],
        **{nothing: [] for nothing in ("-dam", "the", "'); & | !", "banana")},
    }
    assert {query: found(query) for query in wanted} == wanted
    with empty.connection.begin():
        excerpts = [hit.excerpt for hit in full_text.hits(empty.connection, "breach", [2, 1])]
        corrections.make(empty.connection, lambda c: corrections.remove_article(c, 2))
    assert [excerpt[1::2] for excerpt in excerpts] == [["breached"], ["breaches"]]
    assert 2 not in found("data breach")
