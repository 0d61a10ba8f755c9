"""What users have built on the views keeps working, whatever later runs find."""

import logging
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import psycopg
import pytest
from msgspec.structs import replace

from discovery.records import Kind
from tests.findings import cell, row, table

PEOPLE = ["Ada", "Ben", "Cy", "Dee", "Eve", "Flo"]


def people(events, column="who"):
    return [row(event, **{column: PEOPLE[event - 1]}) for event in events]


def test_a_table_keeps_its_names_and_only_gains_columns(db):
    db.publish(table("arrest", [row(1, who="Ada", age=30)], age=Kind.AGE))
    db("CREATE VIEW mine AS SELECT who, age FROM discovered.arrest")
    db("GRANT SELECT ON discovered.arrest TO PUBLIC")
    renamed = [row(1, place="Oslo", suspect="Ada", age="young")]
    db.publish(table("detain", renamed, ["detain", "arrest"], roles={"suspect": "who"}))
    assert db.columns("arrest") == [
        *("who", "age", "age_unit", "age_qualifier", "who_id", "place", "age_person", "place_id")
    ]
    assert db("TABLE mine") == [("Ada", None)]
    assert db("SELECT has_table_privilege('public', 'discovered.arrest', 'SELECT')") == [(True,)]
    assert db("SELECT row_id, table_name FROM news.facts") == [(1, "arrest")]


def test_a_merged_table_answers_under_its_old_name_through_further_mergers(db):
    db.publish(
        table("detain", people([1], "detainee")),
        table("hold", people([2, 3])),
        table("arrest", people([4, 5, 6])),
    )
    ids = db("SELECT row_id, event_id FROM news.facts ORDER BY 1")
    db.publish(
        table("hold", people([1, 2, 3]), ["hold", "detain"]), table("arrest", people([4, 5, 6]))
    )
    assert db("SELECT detainee FROM discovered.detain ORDER BY 1") == [("Ada",), ("Ben",), ("Cy",)]
    db.publish(table("any", people(range(1, 7)), ["arrest"]))
    assert db("SELECT array_agg(detainee ORDER BY event_id) FROM discovered.detain") == [(PEOPLE,)]
    assert db("TABLE news.former_tables ORDER BY 1") == [("detain", "arrest"), ("hold", "arrest")]
    assert db("SELECT row_id, event_id FROM discovered.arrest ORDER BY 1") == ids


@pytest.mark.parametrize("strayed", [[], [3]])
def test_a_table_goes_where_its_rows_go_and_not_to_another_sense_of_its_verb(db, strayed):
    db.publish(table("dismiss", people([4, 5, 6])), table("fire", people([1, 2, 3])))
    kept = [event for event in range(1, 7) if event not in strayed]
    dismissals = table("dismissals", people(kept), ["dismiss", "fire"])
    missiles = [*people(strayed), *(row(event, who="Navy") for event in (7, 8, 9))]
    assert db.publish(dismissals, table("launches", missiles, ["fire"])) == ["launches"]
    assert db("TABLE news.former_tables") == [("fire", "dismiss")]


def test_a_merged_table_returns_only_with_its_rows(db):
    parts = table("dismiss", people([4, 5, 6])), table("fire", people([1, 2]))
    whole = table("dismissals", people([1, 2, 4, 5, 6]), ["dismiss", "fire"])
    launches = table("launches", [row(7, who="Navy")], ["fire"])
    db.publish(*parts)
    db.publish(whole)
    assert db.publish(whole, launches) == ["launches"]
    assert db("TABLE news.former_tables") == [("fire", "dismiss")]
    assert db.publish(*(table(t.name, t.rows) for t in parts), launches) == []
    assert db("SELECT who FROM discovered.fire ORDER BY 1") == [("Ada",), ("Ben",)]


def test_a_table_with_rows_in_other_events_keeps_its_name_from_a_stranger(db):
    db.publish(table("fire", people([1, 2])))
    launches = table("launches", [row(7, who="Navy")], ["fire"])
    assert db.publish(launches, groups=[[7]]) == ["launches"]


def test_a_table_that_is_found_again_without_rows_keeps_its_name(db):
    thefts = table("thefts", people([1]))
    db.publish(thefts)
    assert db.publish(replace(thefts, key=1, rows=())) == []


def test_a_folded_row_keeps_its_id_when_an_earlier_story_comes_and_goes(db):
    alone, folded = row(5, who="Ada"), row(2, cell("who", "Ada", [2, 5]))
    for found in (alone, folded, alone):
        db.publish(table("arrest", [found], key=7))
        assert db("SELECT row_id, event_id FROM news.facts") == [(1, found.event_id)]


def test_the_larger_part_of_a_split_keeps_the_name(db):
    db.publish(table("sign", people(range(1, 6)), ["sign", "ink", "ratify"]))
    parts = (
        table("sign", people([1, 2]), ["sign", "ink"], ["club"]),
        table("ratify", people([3, 4, 5])),
    )
    assert db.publish(*parts) == ["sign_club"]
    assert db("SELECT row_id FROM discovered.sign ORDER BY 1") == [(3,), (4,), (5,)]
    assert db("SELECT row_id FROM discovered.sign_club ORDER BY 1") == [(1,), (2,)]


def test_a_withdrawn_table_stays_empty_until_it_returns(db):
    arrests, charges = table("arrest", people([1, 2])), table("charge", people([1, 2]))
    db.publish(arrests, charges)
    everything = "SELECT * FROM news.cells JOIN news.evidence USING (cell_id) ORDER BY 1"
    before = db(everything)
    assert db.publish(charges, table("arrest", people([6]), ["stop"])) == ["arrest_2"]
    assert db("TABLE discovered.arrest") == []
    assert db("TABLE news.former_tables") == [("arrest", None)]
    assert db("SELECT count(*) FROM news.evidence") == [(3,)]
    assert db.publish(arrests, charges) == []
    assert db(everything) == before


def test_a_users_own_view_keeps_its_name_and_a_dropped_one_comes_back(db):
    db("CREATE VIEW discovered.arrest AS SELECT 'mine' AS owner")
    db.publish(table("arrest", people([1])))
    db("DROP VIEW discovered.arrest_2")
    db.publish(table("arrest", people([1])))
    assert db("SELECT owner, who FROM discovered.arrest, discovered.arrest_2") == [("mine", "Ada")]


def test_readers_see_nothing_of_a_run_until_it_commits(db):
    db.publish(table("arrest", people([1])))
    counts = "SELECT count(*), (SELECT count(*) FROM news.catalog) FROM discovered.arrest"
    with db.connection.begin():
        db.write(table("arrest", people([1, 2])), table("fine", people([3])))
        assert db(counts) == [(1, 1)]
    assert db(counts) == [(2, 2)]


def test_a_run_waits_for_an_open_transaction_without_blocking_other_readers(db, monkeypatch):
    db.publish(table("arrest", people([1])))
    waiting = Event()
    log = logging.getLogger("storage.publishing.views")
    monkeypatch.setattr(log, "info", lambda *_: waiting.set())
    with ThreadPoolExecutor() as threads, psycopg.connect(db.url) as idle:
        idle.execute("TABLE discovered.arrest")
        run = threads.submit(db.publish, table("arrest", [row(1, who="Ada", place="Oslo")]))
        assert waiting.wait(60)
        assert db.columns("arrest") == ["who", "who_id"]
        idle.rollback()
        run.result()
    assert db("SELECT place FROM discovered.arrest") == [("Oslo",)]


def test_the_documented_role_reads_later_tables_and_changes_none(db):
    manual = (Path(__file__).parents[2] / "docs" / "sql.md").read_text()
    db(manual.partition("```psql")[2].partition("```")[0])
    db.publish(table("arrest", people([1])))
    with psycopg.connect(db.url, user="analyst", password="choose one") as analyst:
        assert analyst.execute("SELECT who FROM discovered.arrest").fetchall() == [("Ada",)]
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            analyst.execute("DELETE FROM discovered.arrest")
