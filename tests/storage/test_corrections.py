"""Corrections to made-up findings, and what later findings do to them."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date
from threading import Event

import pytest
from msgspec.structs import replace

from discovery.errors import DiscoveryError
from discovery.records import Kind, Status
from storage import corrections
from storage.browsing import verdicts
from storage.corrections import (
    fix_cell,
    hide_column,
    hide_table,
    merge_entities,
    merge_tables,
    reject_row,
    remove_article,
    rename_column,
    rename_table,
    split_entity,
)
from storage.database import connect
from storage.errors import StorageError
from storage.publishing import showing
from tests.findings import cell, row, table

CELLS = "SELECT * FROM news.cells JOIN news.evidence USING (cell_id) ORDER BY cell_id, article_id"


def fines(*rows, name="fine", **more):
    return table(name, rows, amount=Kind.MONEY, **more)


def test_a_fixed_cell_has_an_entity_evidence_and_a_line_in_the_changes(db, correct, undo):
    said = "Ada Lind said that Ben Roy paid 5."
    wrong = row(1, cell("who", "Ada Lind", sentence=said), cell("amount", 5, sentence=said))
    db.publish(fines(wrong, row(2, who="Cy Vo", amount=7, town="Oslo")))
    before = db(CELLS)
    fixes = [correct(fix_cell, 1, "who", "Ben Roy"), correct(fix_cell, 1, "town", "a village")]
    assert db("""SELECT cell_id, value, name, mention FROM news.cells JOIN news.evidence
        USING (cell_id) LEFT JOIN news.entities USING (entity_id) WHERE origin = 'user' ORDER BY 1
    """) == [(1, "Ben Roy", "Ben Roy", "Ben Roy"), (7, "a village", None, said)]
    assert db("SELECT 1 FROM news.entities WHERE name = 'Ada Lind'") == []
    assert db("SELECT column_name, old_value, new_value FROM news.changes WHERE run_id > 1") == [
        *(("who", "Ada Lind", "Ben Roy"), ("town", None, "a village"))
    ]
    fixes.append(correct(reject_row, 2))
    stored = db("SELECT detail::text FROM broadsheet_private.corrections")
    assert [detail for (detail,) in stored if said in detail or "It was" in detail] == []
    for fix in fixes:
        undo(fix)
    assert db(CELLS) == before
    assert db("SELECT 1 FROM news.entities WHERE name = 'Ben Roy'") == []


def test_a_date_a_status_and_an_empty_value_can_be_given(db, correct):
    db.publish(fines(row(1, who="Ada", amount=5), row(2, who="Ben", status=Status.UNCERTAIN)))
    correct(fix_cell, 1, "event_date", "2019-05")
    correct(fix_cell, 1, "amount", " ")
    correct(fix_cell, 2, "status", "Happened")
    assert db("SELECT event_date, date_precision, amount FROM discovered.fine ORDER BY row_id") == [
        *((date(2019, 5, 1), "month", None), (date(2024, 3, 3), "day", None))
    ]
    with pytest.raises(StorageError, match="Reject the row instead"):
        correct(fix_cell, 1, "who", "")
    correct(fix_cell, 2, "status", "denied")
    assert db("SELECT row_count, first_date FROM news.catalog") == [(1, date(2019, 5, 1))]


def test_typed_text_stays_text_and_a_typed_name_must_need_no_quotes(db, correct):
    db.publish(fines(row(1, who="Ada", amount=5)), table("arrest", [row(2, who="Ben")]))
    db("CREATE VIEW discovered.mine AS SELECT 1")
    odd = "O'Neil \\ 100% :x {y} %s \"; -- <b>"
    correct(fix_cell, 1, "who", odd)
    assert db("SELECT who FROM discovered.fine") == [(odd,)]
    for name in (odd, "", "select", "2024", "a b", "é", "x" * 45, "arrest", "mine", "fine"):
        with pytest.raises(StorageError):
            correct(rename_table, "fine", name)
    for name in (odd, "order", "status", "amount", "amount_currency", "who_id"):
        with pytest.raises(StorageError):
            correct(rename_column, "fine", "who", name)
    with pytest.raises(DiscoveryError, match="control character"):
        correct(fix_cell, 1, "who", "A\0")
    assert db("SELECT count(*) FROM news.corrections") == [(1,)]


def test_every_name_goes_on_answering_with_its_grants(db, correct, undo):
    db.publish(table("arrest", [row(1, who="Ada")]))
    db("CREATE VIEW mine AS SELECT who FROM discovered.arrest")
    db("GRANT SELECT ON discovered.arrest TO PUBLIC")
    made = correct(rename_table, "arrest", "held"), correct(rename_column, "arrest", "who", "name")
    db("CREATE VIEW newer AS SELECT name, name_id FROM discovered.held")
    assert db("SELECT has_table_privilege('public', 'discovered.held', 'SELECT')") == [(True,)]
    assert db("TABLE news.former_tables") == [("arrest", "held")]
    assert db("SELECT column_name, companions FROM news.catalog_columns") == [("name", ["name_id"])]
    for id_ in made:
        undo(id_)
    later = table("arrest", [row(1, who="Ada", name="x")]), table("held", [row(2, share="y")])
    assert db.publish(*later) == ["held_2"]
    assert db("SELECT * FROM mine, newer") == [("Ada", "Ada", 1)]
    assert db.columns("held") == ["who", "who_id", "name", "name_id", "name_person"]
    assert db("TABLE news.former_tables") == [("held", "arrest")]


def publish_twins(db, *more):
    """Rows 4 and 6 repeat rows 1 and 3. Row 5 is someone else, and row 7 another week."""
    fined = [row(1, who="Ada", amount=5), row(2, who="Ben", amount=6), row(3, who="Cy", amount=7)]
    charged = [
        row(1, cell("payer", "Ada", [4]), cell("amount", 8, [4]), cell("town", "Oslo", [4])),
        row(2, payer="Dee", amount=6),
        row(4, payer="Cy", amount=7),
        row(12, payer="Ben", amount=6),
    ]
    db.publish(fines(*fined), fines(*charged, *more, name="charge"))


def test_merged_tables_state_each_fact_once(db, correct, undo):
    publish_twins(db)
    before = db(CELLS)
    merger = correct(merge_tables, "charge", "fine", {})
    assert db("""SELECT row_id, who, amount, town, independent_reports
        FROM discovered.fine ORDER BY 1""") == [
        *((1, "Ada", 8, "Oslo", 2), (2, "Ben", 6, None, 1), (3, "Cy", 7, None, 2)),
        *((5, "Dee", 6, None, 1), (7, "Ben", 6, None, 1)),
    ]
    assert db("SELECT payer, town FROM discovered.charge WHERE row_id = 1") == [("Ada", "Oslo")]
    assert db("SELECT old_id, new_id FROM news.successors ORDER BY 1") == [(4, 1), (6, 3)]
    assert db("SELECT table_name, row_count FROM news.catalog") == [("fine", 5)]
    undo(merger)
    assert db(CELLS) == before
    assert db("TABLE news.successors") == []
    assert db("SELECT count(town) FROM discovered.fine") == [(0,)]
    assert db("SELECT 1 FROM news.catalog_columns WHERE column_name = 'town'") == [(1,)]


def test_corrections_hold_for_twins_and_a_merged_table_gains_later_columns(db, correct):
    publish_twins(db)
    correct(reject_row, 6)
    correct(merge_tables, "charge", "fine", {})
    correct(reject_row, 1)
    correct(reject_row, 2)
    correct(fix_cell, 5, "who", "Di")
    publish_twins(db, row(2, payer="Ben", amount=9), row(6, payer="Eve", judge="Flo"))
    assert db("SELECT who, judge FROM discovered.fine ORDER BY row_id") == [
        *(("Cy", None), ("Di", None), ("Ben", None), ("Eve", "Flo"))
    ]


@pytest.mark.parametrize("survivor", ["fine", "charge", "levy"])
def test_a_merger_follows_those_that_discovery_makes_later(db, correct, survivor):
    rows = {"fine": [row(1, who="Ada")], "charge": [row(2, who="Ben")], "levy": [row(3, who="Cy")]}
    db.publish(*(table(name, own) for name, own in rows.items()))
    correct(merge_tables, "charge", "fine", {})
    gone = "charge" if survivor == "fine" else "fine"
    rows[survivor] += [*rows.pop(gone), row(4, who="Dee")]
    db.publish(*(table(name, own) for name, own in rows.items()))
    for name in ("fine", "charge"):
        names = db(f"SELECT array_agg(who ORDER BY who) FROM discovered.{name}")
        assert names == [(["Ada", "Ben", *["Cy"] * (survivor == "levy"), "Dee"],)]


def test_a_correction_follows_its_row_to_another_table_or_story(db, correct):
    ada, ben = row(1, who="Ada", amount=5), row(2, who="Ben", amount=6)
    others = [row(event, who="Cy", amount=event) for event in (4, 5, 6)]
    db.publish(fines(ada, ben, *others))
    correct(fix_cell, 1, "amount", "50")
    correct(reject_row, 2)
    stays = fines(*others, replace(ben, event_id=3))
    db.publish(stays, fines(ada, name="levy"))
    assert db("SELECT row_id, amount FROM discovered.levy") == [(1, 50)]
    assert db("SELECT DISTINCT who FROM discovered.fine") == [("Cy",)]


def test_merged_entities_make_one_row_of_two_and_can_be_split_again(db, correct, undo):
    rows = [row(1, who="IBM", amount=5), row(2, who="Big Blue", amount=5)]
    db.publish(fines(*rows, row(3, who="Big Blue", amount=9), row(4, who="IBM", amount=5)))
    before = db(CELLS), db("TABLE news.entities ORDER BY 1")
    merger = correct(merge_entities, "big blue", "2")
    named = "SELECT row_id, who, who_id FROM discovered.fine ORDER BY 1"
    assert db(named) == [(1, "IBM", 2), (3, "IBM", 2), (4, "IBM", 2)]
    assert db("TABLE news.successors ORDER BY 1") == [("entity", 1, 2), ("row", 2, 1)]
    split = correct(split_entity, "IBM", [3])
    assert db(named) == [(1, "IBM", 2), (3, "IBM", 3), (4, "IBM", 2)]
    with pytest.raises(StorageError, match="2 entities are named"):
        correct(split_entity, "IBM", [4])
    again = correct(merge_entities, "3", "2")
    assert db("SELECT entity_id FROM news.entities") == [(2,)]
    for id_ in (merger, split, again):
        undo(id_)
    assert (db(CELLS), db("TABLE news.entities ORDER BY 1")) == before


def test_ids_given_to_what_is_hidden_are_never_given_again(db, correct, undo):
    db.publish(fines(row(1, who="Ada", amount=5), key=1))
    hidden = correct(hide_column, "fine", "amount"), correct(hide_table, "fine")
    first = fines(row(1, who="Ada", amount=5), row(2, who="Ben", amount=6), key=1)
    db.publish(first)
    db.publish(first, table("arrest", [row(3, who="Cy")]))
    assert db("SELECT row_id, cell_id, name FROM news.cells, news.entities") == [(3, 5, "Cy")]
    for id_ in hidden:
        undo(id_)
    assert db("SELECT count(*), max(cell_id) FROM news.cells") == [(5, 5)]


def test_a_removed_copy_takes_only_its_own_evidence_along(db, correct):
    found = table("tell", [row(1, cell("what", "Story", sentence="Story"))])
    db.publish(found, groups=[[1]], copies={2: 1})
    assert db("SELECT article_id FROM news.evidence ORDER BY 1") == [(1,), (2,)]
    correct(remove_article, 2)
    assert db("SELECT article_id, articles FROM news.evidence, news.events") == [(1, 1)]


def test_a_correction_waits_for_a_run_that_is_publishing(db, monkeypatch):
    db.publish(fines(row(1, who="Ada", amount=5)))
    waiting = Event()
    monkeypatch.setattr(showing.log, "info", lambda *_: waiting.set())

    def fix():
        with connect(db.url) as other, other.begin():
            return corrections.make(other, lambda c: fix_cell(c, 1, "amount", "7")).summary

    with ThreadPoolExecutor() as threads:
        with db.connection.begin():
            db.write(fines(row(1, who="Ada", amount=6)))
            fixing = threads.submit(fix)
            assert waiting.wait(60)
        assert fixing.result().endswith("from “6” to “7”")
    assert db("SELECT amount FROM discovered.fine") == [(7,)]


def test_correcting_the_rows_that_a_review_found_wrong_does_not_raise_the_precision(db, correct):
    db.publish(fines(*(row(event, who=f"Ada{event}", amount=5) for event in range(1, 5))))
    judged = []
    for verdict in ("wrong relation", "wrong value", "correct", "correct"):
        with db.connection.begin():
            judged.append(verdicts.next_row(db.connection, "fine"))
            verdicts.judge(db.connection, judged[-1], verdict)
    correct(reject_row, judged[0].row_id)
    correct(fix_cell, judged[1].row_id, "amount", "6")
    assert db("SELECT precision, reviewed, row_count FROM news.catalog") == [(0.5, 4, 3)]


def test_an_accepted_row_stays_in_its_table_until_it_is_denied(db, correct, undo):
    def night(status=Status.HAPPENED):
        doubtful = replace(row(2, who="Ben", status=status), published=False)
        db.publish(table("quits", [row(1, who="Ada", status=Status.PLANNED), doubtful], key=1))
        return db("SELECT row_count, planned_count FROM news.catalog")

    assert night() == [(1, 1)]
    with pytest.raises(StorageError, match="already in quits"):
        correct(corrections.accept_row, 1)
    accepted = correct(corrections.accept_row, 2)
    assert db("SELECT who FROM discovered.quits ORDER BY 1") == [("Ada",), ("Ben",)]
    assert night() == [(2, 1)]
    assert night(Status.DENIED) == [(1, 1)]
    with pytest.raises(StorageError, match="left out as denied"):
        correct(corrections.accept_row, 2)
    assert night() == [(2, 1)]
    undo(accepted)
    assert db("SELECT who FROM discovered.quits") == [("Ada",)]
