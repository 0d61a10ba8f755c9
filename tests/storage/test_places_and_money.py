"""The news here is invented."""

from functools import partial

import pytest
from msgspec.structs import replace

from discovery.records import Article, Kind
from discovery.situating import situate
from storage import corrections, publishing, runs
from storage.browsing import losses
from storage.browsing.catalog import load_tables
from storage.browsing.groups import MONTH, Grouping
from storage.browsing.selection import Selection
from storage.corrections import purging
from storage.errors import StorageError
from storage.intake.articles import load_articles
from storage.schema import PRIVATE
from storage.watching.subjects import Rows, query_of
from tests.findings import cell, findings, row, table

NEWS = [
    ("It was Springfield, Illinois.", "ledger.example"),
    ("It was Springfield, Missouri.", "ledger.example"),
    ("It was Springfield. It was $2m.", "ledger.example"),
    ("It was Toronto. It was $2m.", "ledger.example.ca"),
    ("It was Springfield, Ill., again.", "ledger.example"),
]


def fire(event, place, cost=None):
    costs = [cell("cost", "$2m", [event], number=cost, unit="$")] if cost else []
    return row(event, *costs, place=place)


@pytest.fixture
def db(empty):
    empty.add(*(Article(text=text, source=source) for text, source in NEWS))
    rows = [fire(n, "Springfield") for n in (1, 2, 5)]
    rows += fire(3, "Springfield", 2e6), fire(4, "Toronto", 2e6)
    found = findings(table("fires", rows, place=Kind.PLACE, cost=Kind.MONEY))
    found = replace(found, entities=tuple(replace(e, kind=Kind.PLACE) for e in found.entities))
    connection = empty.connection
    with connection.begin():
        events = publishing.number_events(connection, [[n] for n in range(1, 6)], {})
        edition = publishing.Edition(situate(found, partial(load_articles, connection)), events, {})
        publishing.publish(connection, edition, runs.start(connection, "run"))
    return empty


PLACES = """SELECT place_country, region, round(latitude), round(longitude)
    FROM discovered.fires JOIN news.entities ON entity_id = place_id ORDER BY event_id"""
COSTS = "SELECT cost_currency, round(cost_usd, -4) FROM discovered.fires WHERE cost > 0 ORDER BY 1"


def test_namesakes_are_entities_of_their_own_and_money_is_in_dollars_too(db):
    assert db(PLACES) == [
        ("US", "Illinois", 40, -90),
        ("US", "Missouri", 37, -93),
        ("US", None, None, None),
        ("CA", "Ontario", 44, -79),
        ("US", "Illinois", 40, -90),
    ]
    assert db("SELECT count(*) FROM news.entities WHERE name = 'Springfield'") == [(3,)]
    assert db(COSTS) == [("CAD", 1_470_000), ("USD", 2_000_000)]
    assert db("SELECT unit FROM news.evidence WHERE number > 0 ORDER BY 1") == [("CAD",), ("USD",)]


def test_country_and_dollars_follow_a_correction(db, correct):
    ((toronto,),) = db("SELECT row_id FROM discovered.fires WHERE place = 'Toronto'")
    correct(corrections.fix_cell, toronto, "cost", "$4m")
    assert db(COSTS)[0] == ("CAD", 2_940_000)
    correct(corrections.fix_cell, toronto, "event_date", "1990")
    assert db(COSTS)[0] == ("CAD", None)
    correct(corrections.fix_cell, toronto, "place", "Nairobi")
    assert db(PLACES)[3] == ("KE", "Nairobi County", -1, 37)


def test_rows_are_grouped_with_sums_that_tell_what_they_lack(db, correct):
    ids = [id_ for (id_,) in db("SELECT row_id FROM discovered.fires ORDER BY event_id")]
    correct(corrections.fix_cell, ids[0], "status", "planned")
    correct(corrections.fix_cell, ids[0], "cost", "US$9m")
    correct(corrections.fix_cell, ids[1], "cost", "5m naira")
    correct(corrections.fix_cell, ids[1], "event_date", "2019")
    selection = Selection(load_tables(db.connection, ["fires"])["fires"])

    def grouped(by):
        return Grouping(selection, by).groups(db.connection)

    assert grouped("place_country")[0] == ("US", None, 4, 1, [(2_000_000, 1)])
    assert [(each.key, each.rows) for each in grouped(MONTH)] == [("2024-03", 4), ("2019", 1)]
    places = sorted((each.name, each.rows) for each in grouped("place"))
    assert places == [("Springfield", 1), ("Springfield", 1), ("Springfield", 2), ("Toronto", 1)]


def test_what_a_removal_takes_counts_planned_rows_apart(db, correct):
    ((first,),) = db("SELECT row_id FROM discovered.fires WHERE event_id = 1")
    correct(corrections.fix_cell, first, "status", "planned")
    (fires,) = losses.of_articles(db.connection, "ledger.example", 0).tables
    assert (fires.alone, fires.planned_alone, fires.shared) == (4, 1, 0)


def test_a_purge_erases_the_dollars_and_the_position(db, correct):
    kept = f"""SELECT count(*) FROM {PRIVATE}.cells WHERE country = 'CA' OR usd < 2e6
        UNION ALL SELECT count(*) FROM {PRIVATE}.entities WHERE latitude > 43"""
    assert db(kept) == [(2,), (1,)]
    correct(corrections.remove_article, 4)
    db(f"UPDATE {PRIVATE}.found_rows SET withdrawn = true WHERE event_id = 4")  # As a run would.
    with db.connection.begin():
        purging.purge(db.connection, [4])
    assert db(kept) == [(0,), (0,)]


def test_a_watch_on_a_country_needs_its_code(db):
    assert len(db(query_of(db.connection, Rows("fires", equal={"place_country": "US"})))) == 4
    with pytest.raises(StorageError, match="code, such as KE"):
        query_of(db.connection, Rows("fires", equal={"place_country": "Canada"}))


def test_a_night_that_refiles_a_name_reloads_its_namesakes_too(db):
    assert publishing.events_naming(db.connection, ["springfield"]) == {1, 2, 3, 5}
