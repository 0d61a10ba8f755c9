import pytest

from discovery.records import Status
from storage.browsing import verdicts
from tests.findings import cell, row, table


def judge_next(db, verdict="correct"):
    with db.connection.begin():
        verdicts.judge(db.connection, verdicts.next_row(db.connection, "flood"), verdict)


@pytest.mark.parametrize(
    ("revised", "stands"),
    [
        (row(1, cell("who", "Ada", [1, 2]), toll=5), True),
        (row(1, who="Ada", toll=6), False),
        (row(1, who="Ada"), False),
        (row(1, who="Ada", toll=5, where="Leeds"), False),
        (row(1, who="Ada", toll=5, status=Status.PLANNED), False),
        (row(1, who="Ada", toll=5, status=Status.DENIED), False),
    ],
    ids=["another report", "new number", "cell lost", "cell gained", "new status", "unpublished"],
)
def test_a_verdict_vouches_only_for_what_was_judged(db, revised, stands):
    original = row(1, who="Ada", toll=5)
    db.publish(table("flood", [original]))
    judge_next(db)
    db.publish(table("flood", [revised]))
    assert db("SELECT is_current FROM news.verdicts") == [(stands,)]
    assert db("SELECT precision, reviewed FROM news.catalog") == [(1, 1) if stands else (None, 0)]
    db.publish(table("flood", [original]))
    assert db("SELECT precision, reviewed FROM news.catalog") == [(1, 1)]


def test_a_changed_row_is_drawn_again(db):
    db.publish(table("flood", [row(1, who="Ada", toll=5), row(2, who="Bo", status=Status.DENIED)]))
    judge_next(db, "wrong value")
    assert db("SELECT precision, precision_low FROM news.catalog") == [(0, 0)]
    with db.connection.begin():
        assert verdicts.next_row(db.connection, "flood") is None
    db.publish(table("flood", [row(1, who="Ada", toll=6)]))
    judge_next(db)
    assert db("SELECT precision, precision_high, reviewed FROM news.catalog") == [(1, 1, 1)]
