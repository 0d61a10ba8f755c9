"""What a merger folds and keeps, and what its undoing gives back."""

from datetime import date

import pytest
from msgspec.structs import replace

from discovery.records import DateBasis, DatePrecision, EventDate, Kind, Status
from storage.browsing import verdicts
from storage.corrections import fix_cell, merge_entities, merge_tables, reject_row
from tests.findings import cell, row, table

KINDS = {"place": Kind.PLACE, "age": Kind.AGE, "toll": Kind.COUNT, "cause": Kind.THING}
PRECISION = "SELECT table_name, precision, reviewed FROM news.catalog ORDER BY 1"


def publish(db, dying, killed):
    db.publish(table("dies", dying, **KINDS), table("killed", killed, **KINDS))


def dated(found, day, basis=DateBasis.PUBLICATION):
    return replace(found, date=EventDate(date(2024, 3, day), DatePrecision.DAY, basis))


def told(event, article, **values):
    """A row of one story from another of its articles."""
    return row(event, *(cell(column, value, [article]) for column, value in values.items()))


def test_no_row_is_lost_or_worsened_and_none_stays_twice(db, correct):
    six = cell("who", "six people", [2], number=6)
    pairs = [
        # A later rumour with another age.
        (
            row(1, who="Ada", age=40),
            replace(told(1, 9, who="Ada", age=41), published=False, status=Status.UNCERTAIN),
        ),
        # A toll beside one victim, in one column and in two.
        (row(2, who="Ben", place="Oslo"), row(2, six, place="Oslo")),
        (row(3, who="Cy", place="Lima"), told(3, 9, toll=6, place="Lima")),
        (dated(row(4, who="Dee"), 4), dated(row(4, who="Dee"), 1, DateBasis.TEXT)),
        # One death in two stories, which give different details.
        (dated(row(5, who="Eve", age=70), 5), dated(row(7, who="Eve", cause="a fire"), 7)),
        (row(6, who="Flo"), row(6, who="Flo", status=Status.DENIED)),
        # A namesake, ten days later.
        (dated(row(1, who="Gus"), 1), dated(row(11, who="Gus"), 11)),
    ]
    publish(db, *zip(*pairs, strict=True))
    correct(merge_tables, "killed", "dies", {})
    assert db("SELECT who, age, toll, cause FROM discovered.dies ORDER BY row_id") == [
        ("Ada", 40, None, None),
        *((who, None, None, None) for who in ("Ben", "Cy", "Dee")),
        ("Eve", 70, None, "a fire"),
        *((who, None, None, None) for who in ("Flo", "Gus", "six people")),
        (None, None, 6, None),
        ("Gus", None, None, None),
    ]
    dee = "SELECT event_date, date_basis FROM discovered.dies WHERE who = 'Dee'"
    assert db(dee) == [(date(2024, 3, 1), "text")]
    ((summary,),) = db("SELECT summary FROM news.corrections")
    assert summary.endswith("3 rows were folded into a twin")


def test_verdicts_follow_their_rows_there_and_back(db, correct, undo):
    killed = [row(n, victim=f"Ben{n}", age=n) for n in (2, 3, 4)]
    publish(db, [row(1, age=1, who="Ada")], killed)
    for name, verdict in [
        ("dies", "correct"),
        *(("killed", v) for v in ("wrong value", "correct")),
    ]:
        with db.connection.begin():
            verdicts.judge(db.connection, verdicts.next_row(db.connection, name), verdict)
    correct(reject_row, db("SELECT row_id FROM news.verdicts WHERE verdict <> 'correct'")[0][0])
    merger = correct(merge_tables, "killed", "dies", {"victim": "who"})
    assert db(PRECISION) == [("dies", 0.667, 3)]
    assert db("SELECT DISTINCT table_name, is_current FROM news.verdicts") == [("dies", True)]
    undo(merger)
    assert db(PRECISION) == [("dies", 1, 1), ("killed", 0.5, 2)]


@pytest.mark.parametrize(
    ("row_id", "column", "value", "home"),
    [
        (3, "place", "Bern", "killed"),
        (3, "age", "30", "killed"),
        (1, "cause", "a fall", "dies"),
    ],
    ids=["a column of both", "of the other table", "that the merger added"],
)
def test_a_value_given_during_a_merger_outlasts_it(db, correct, undo, row_id, column, value, home):
    rows = (
        [row(1, who="Ada", age=9), row(2, who="Ben", place="Oslo")],
        [row(3, who="Cy"), row(4, who="Dee", place="Lima", cause="a fire")],
    )
    publish(db, *rows)
    merger = correct(merge_tables, "killed", "dies", {"place": "place", "cause": ""})
    fix = correct(fix_cell, row_id, column, value)
    undo(merger)
    given = f"SELECT {column}::text FROM discovered.{home} WHERE row_id = {row_id}"
    assert db(given) == [(value,)]
    publish(db, *rows)
    assert db(given) == [(value,)]
    undo(fix)
    assert db(given) == [(None,)]
    assert db("SELECT count(*) FROM news.catalog_columns") == [(6,)]


def test_an_entity_leads_to_the_one_that_now_stands_for_it(db, correct, undo):
    db.publish(table("dies", [row(1, who="Ada"), row(5, who="Ben"), row(9, who="Cy")]))
    correct(merge_entities, "Ada", "Ben")
    undo(correct(merge_entities, "Ben", "Cy"))
    assert db("SELECT old_id, new_id FROM news.successors WHERE kind = 'entity'") == [(1, 2)]
