"""Corrections whose row, column, table or entity later findings no longer have."""

import pytest
from msgspec.structs import replace

from broadsheet.cli.summary import print_changes
from discovery.records import Kind
from storage import corrections
from storage.corrections import (
    fix_cell,
    fix_type,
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
from tests.findings import row, table

ADA, BEN = row(1, who="Ada", amount=5, town="a port"), row(2, who="Ben", amount=6)
OTHERS = [row(event, who="Cy", amount=event) for event in (3, 4, 5)]
ARRESTS = table("arrest", [row(6, who="Dee", cause="theft")])


def fines(*rows, name="fine"):
    return table(name, rows, amount=Kind.MONEY)


ALL = fines(ADA, BEN, *OTHERS), ARRESTS
WITHOUT_ADA = fines(BEN, *OTHERS), ARRESTS
WITHOUT_BEN = fines(ADA, *OTHERS), ARRESTS
WITHOUT_ARRESTS = ALL[:1]


def lapsed(db):
    return [id_ for (id_,) in db("SELECT correction_id FROM news.corrections WHERE lapsed")]


@pytest.mark.parametrize(
    ("action", "arguments", "loss"),
    [
        (reject_row, [1], WITHOUT_ADA),
        (fix_cell, [1, "amount", "50"], WITHOUT_ADA),
        (fix_cell, [1, "event_date", "2019"], WITHOUT_ADA),
        (fix_cell, [1, "status", "denied"], WITHOUT_ADA),
        (rename_column, ["fine", "town", "place"], WITHOUT_ADA),
        (hide_column, ["fine", "town"], WITHOUT_ADA),
        (hide_column, ["arrest", "cause"], WITHOUT_ARRESTS),
        (rename_table, ["arrest", "held"], WITHOUT_ARRESTS),
        (hide_table, ["arrest"], WITHOUT_ARRESTS),
        (merge_tables, ["arrest", "fine", {}], WITHOUT_ARRESTS),
        (merge_entities, ["Ada", "Cy"], WITHOUT_ADA),
        (merge_entities, ["Cy", "Ada"], WITHOUT_ADA),
        (split_entity, ["Ada", [1]], WITHOUT_ADA),
        (fix_type, ["Ada", "place"], WITHOUT_ADA),
    ],
)
def test_a_correction_is_lapsed_only_while_its_subject_is_gone(
    db, correct, action, arguments, loss
):
    db.publish(*ALL)
    made = correct(action, *arguments)
    seen = [lapsed(db)]
    for found in (WITHOUT_BEN, loss, ALL):
        db.publish(*found)
        seen.append(lapsed(db))
    assert seen == [[], [], [made], []]


def test_a_value_lapses_if_its_row_moves_to_a_table_with_no_place_for_it(db, correct):
    db.publish(*ALL)
    correct(fix_cell, 2, "amount", "60")
    town = correct(fix_cell, 2, "town", "a village")
    db.publish(*WITHOUT_BEN, fines(BEN, name="levy"))
    assert db("SELECT row_id, amount FROM discovered.levy") == [(2, 60)]
    assert lapsed(db) == [town]


def test_a_rejection_that_follows_its_row_to_another_story_has_not_lapsed(db, correct):
    db.publish(*ALL)
    correct(reject_row, 2)
    db.publish(fines(ADA, replace(BEN, event_id=7), *OTHERS), ARRESTS)
    assert (db("SELECT 1 FROM discovered.fine WHERE who = 'Ben'"), lapsed(db)) == ([], [])


def test_a_hiding_lapses_when_discovery_shows_the_rows_in_another_table(db, correct):
    db.publish(*ALL, fines(row(7, who="Eve", amount=7), name="levy"))
    hiding = correct(hide_table, "levy")
    db.publish(fines(*ALL[0].rows, row(7, who="Eve", amount=7)), ARRESTS)
    assert db("SELECT amount FROM discovered.fine WHERE who = 'Eve'") == [(7,)]
    assert lapsed(db) == [hiding]


def test_no_correction_makes_another_lapse(db, correct):
    db.publish(*ALL)
    correct(fix_cell, 1, "who", "Flo")
    correct(fix_type, "Flo", "organization")
    correct(merge_entities, "Ben", "Flo")
    correct(split_entity, "Flo", [1], "Gus")
    correct(rename_table, "arrest", "held")
    correct(merge_tables, "held", "fine", {"cause": ""})
    correct(rename_column, "fine", "cause", "charge")
    correct(fix_cell, 3, "charge", "fraud")
    correct(hide_column, "fine", "charge")
    correct(reject_row, 3)
    correct(remove_article, 12)
    correct(hide_table, "fine")
    db.publish(*ALL)
    assert lapsed(db) == []


def test_a_run_tells_of_those_that_lapsed_in_it(db, correct, undo, capsys):
    def summary(*found):
        db.publish(*found)
        with db.connection.begin():
            print_changes(db.connection, db("SELECT max(run_id) FROM news.runs")[0][0])
        return capsys.readouterr().out

    db.publish(*ALL)
    first, _, second = (correct(reject_row, id_) for id_ in (1, 3, 2))
    assert "1 correction lapsed" in summary(*WITHOUT_ADA)
    assert "lapsed" not in summary(*WITHOUT_ADA)
    told = summary(fines(*OTHERS), ARRESTS)
    assert "1 correction lapsed" in told
    assert "correct list --lapsed" in told
    undo(first)
    listed = corrections.listed(db.connection, undone=True, only_lapsed=True)
    assert [line.correction_id for line in listed.rows] == [second]
