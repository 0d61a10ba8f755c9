"""Watches, sent to a mail server and a webhook on loopback."""

import logging
from types import SimpleNamespace

import feedparser
import pytest
from msgspec.structs import replace

from broadsheet.steps.notify import notify
from broadsheet.watching import checking
from discovery.records import Kind, Status
from storage.corrections import purging
from storage.schema import PRIVATE
from tests.app.hostile import MARKUP, articles, database
from tests.app.test_corrections import FIRST_NIGHT, write_night
from tests.findings import cell, row, table
from tests.receivers import SECRET, mail_server, webhook

OLD = row(1, who="Ada", toll=3)


@pytest.fixture
def desk(broadsheet):
    """`night` publishes a table of attacks, and returns what the webhook was then sent."""
    with database(broadsheet.url) as db, webhook() as hook, mail_server() as mail:

        def night(*rows, others=(), kind="run", more_to_come=False):
            db.publish(table("attack", [OLD, *rows], key=1, toll=Kind.COUNT), *others)
            notify(db.connection, kind, more_to_come)
            return hook.take()

        def watch(*arguments, name="mine"):
            return broadsheet.ok("watch", "add", name, *arguments, "--notify", hook.address)

        def feed():
            parsed = feedparser.parse(broadsheet.ok("watch", "feed", "mine").encode())
            assert (parsed.bozo, parsed.version) == (False, "atom10")
            return parsed.entries

        db.add(*articles(12))
        night()
        yield SimpleNamespace(db=db, hook=hook, mail=mail, night=night, watch=watch, feed=feed)


def titles(messages):
    return [message["title"] for message in messages]


def test_a_row_is_sent_once_and_again_when_it_is_revised(desk):
    assert "not sent: 1." in desk.watch("attack", "--min", "toll=2")
    (sent,) = desk.night(row(2, who="Bea", toll=12), row(3, who="Cy", toll=1))
    assert sent["title"] == "mine: 1 new row"
    assert sent["message"].startswith(
        "New in attack: Bea, 12\nWho: Bea\nToll: 12\nEvent date: 3 Mar 2024\nStatus: happened\n"
        "“It was 12.”"
    )
    assert "“It was Bea.”\nhttps://outlet2.example/%22%3E%3Cb%3E\nRow 2" in sent["message"]
    assert desk.night(row(2, cell("who", "Bea", [2], "Bea again."), toll=12)) == []

    (sent,) = desk.night(row(2, who="Bea", toll=47))
    assert (sent["title"], "Toll: 47 (was 12)" in sent["message"]) == ("mine: 1 revised row", True)
    (sent,) = desk.night(row(2, who="Bea", toll=47, status=Status.DENIED))
    assert "Status: denied (was happened)" in sent["message"]
    assert len({entry.id for entry in desk.feed()}) == 3
    assert (desk.night(), desk.feed()) == ([], [])


def test_a_second_report_brings_a_row_through_the_filter(desk):
    desk.watch("attack", "--min-reports", 2)
    assert desk.night(row(2, who="Bea")) == []
    both = row(2, cell("who", "Bea", [2, 3]))
    desk.db.publish(table("attack", [OLD, both], key=1, toll=Kind.COUNT), groups=[[1], [2, 3]])
    notify(desk.db.connection, "run")
    assert titles(desk.hook.take()) == ["mine: 1 new row"]


def test_entities_and_new_tables(desk, broadsheet):
    desk.watch("--entity", "ada")
    desk.watch("--new-tables", name="fresh")
    others = [table("visit", [row(4, guest="Ada"), row(5, guest="Bea")], key=2)]
    fresh, mine = desk.night(row(2, who="Bea"), others=others)
    assert fresh["message"].startswith("New table visit: 2 rows\nWho did visit\n“It was Ada.”")
    assert (mine["title"], mine["message"][:17]) == ("mine: 1 new row", "New in visit: Ada")

    broadsheet.ok("correct", "merge-entities", "Ada", "Bea")
    desk.night(row(2, who="Bea"), others=others)
    assert titles(desk.night(row(2, who="Bea"), row(6, who="Bea"), others=others)) == [
        "mine: 1 new row"
    ]


def test_renamings_are_followed_and_a_lost_column_is_told(desk, broadsheet):
    desk.watch("attack", "--min", "toll=2")
    broadsheet.ok("correct", "rename-table", "attack", "raids")
    broadsheet.ok("correct", "rename-column", "raids", "toll", "dead")
    desk.db(f"UPDATE {PRIVATE}.watch_seen SET digest = ''")  # As another report would.
    (sent,) = desk.night(row(2, who="Bea", toll=5))
    assert (sent["title"], "Dead: 5" in sent["message"]) == ("mine: 1 new row", True)
    broadsheet.ok("correct", "hide-column", "raids", "dead")
    assert desk.night(row(3, who="Cy", toll=9)) == []
    assert "no column of numbers" in broadsheet.json("watch", "list")[0]["problem"]


def test_a_table_watched_for_an_entity_that_is_gone_says_so(desk, broadsheet):
    desk.night(row(2, who="Bea"))
    desk.watch("attack", "--entity", "Bea")
    desk.night()
    assert "There is no entity" in broadsheet.json("watch", "list")[0]["problem"]


def test_a_failed_address_alone_is_tried_again_and_no_secret_shows(
    desk, broadsheet, caplog, capsys
):
    caplog.set_level(logging.DEBUG)
    said = desk.watch("attack", "--notify", desk.mail.address)
    desk.mail.refuses = True
    assert titles(desk.night(row(2, who="Bea", toll=12))) == ["mine: 1 new row"]
    desk.hook.refuses = True
    desk.night(row(2, who="Bea", toll=47))
    (listed,) = broadsheet.json("watch", "list")
    assert listed["addresses"] == ["E-Mail to desk@example.com", "JSON"]
    assert "mail server answered 535" in listed["problem"]
    trial = broadsheet("watch", "test", "mine")
    assert (trial.returncode, "server answered 500" in trial.stderr) == (1, True)

    desk.mail.refuses = desk.hook.refuses = False
    mended = desk.mail.address.replace(SECRET, "another")
    broadsheet.ok("watch", "send", "mine", "--notify", mended, "--notify", desk.hook.address)
    assert titles(desk.night(row(2, who="Bea", toll=47))) == ["mine: 1 revised row"]
    (mail,) = desk.mail.take()
    assert mail["Subject"] == "mine: 1 new row"
    assert "Toll: 47" in mail.get_content().splitlines()
    assert (desk.night(row(2, who="Bea", toll=47)), desk.mail.take()) == ([], [])
    assert broadsheet.json("watch", "list")[0]["problem"] is None
    assert SECRET not in str([said, listed, trial, caplog.text, capsys.readouterr()])

    broadsheet.ok("watch", "remove", "mine")
    assert desk.db(f"TABLE {PRIVATE}.watch_addresses") == broadsheet.json("watch", "list") == []


def test_backfills_and_floods_are_summed_up(desk, monkeypatch):
    desk.watch("attack")
    rows = [row(n, who=f"Person {n}") for n in range(2, 13)]
    assert desk.night(*rows[:2], kind="backfill", more_to_come=True) == []
    assert desk.night(*rows[:8], kind="backfill", more_to_come=True) == []
    (sent,) = desk.night(*rows[:9])
    assert sent["title"] == "mine: 9 new rows"
    assert (sent["message"].count("Among them"), "Who: Person 10" in sent["message"]) == (5, True)
    monkeypatch.setattr(checking, "MOST_LISTED", 1)
    assert titles(desk.night(*rows)) == ["mine: 2 new rows"]
    assert [entry.title for entry in desk.feed()] == [
        "A run gave 2 new rows",
        "New in attack: Person 10",
        "A backfill gave 8 new rows",
    ]


def test_planned_rows_are_counted_apart(desk):
    plans = [row(n, who=f"Person {n}", status=Status.PLANNED) for n in range(2, 11)]
    desk.night(plans[0])
    assert "not sent: 2 (1 planned)." in desk.watch("attack")
    moved, done = replace(plans[0], date=None), row(11, who="Cy")
    assert titles(desk.night(moved, plans[1], done)) == [
        "mine: 2 new rows (1 planned) and 1 revised row (1 planned)"
    ]
    desk.night(moved, *plans[1:3], done, kind="backfill", more_to_come=True)
    (sent,) = desk.night(moved, *plans[1:], done, row(12, who="Dee"), kind="rebuild")
    assert sent["title"] == "mine: 8 new rows (7 planned)"
    assert desk.feed()[0].title == "A rebuild gave 7 new rows (6 planned)"


def test_text_stays_text_in_mail_chat_and_feed(desk, broadsheet, monkeypatch):
    monkeypatch.setenv("CHAT", f"mmost://{desk.hook.place}/{SECRET}")
    addresses = "--notify", desk.mail.address, "--notify", "env:CHAT"
    broadsheet.ok("watch", "add", "mine", "attack", *addresses)
    name = f"{MARKUP} <!channel> @all [a](b)\r\nBcc: x@example.com\x0b\uffff"
    long = [row(n, who=f"Long {n} {'x' * 400}") for n in range(3, 12)]
    (chat,) = desk.night(row(2, who=name), *(replace(each, date=None) for each in long))
    assert not set("<>@[") & set(chat["text"])
    assert len(chat["text"]) <= 4000
    assert ("‹!channel›" in chat["text"], "more: see the page" in chat["text"]) == (True, True)
    (mail,) = desk.mail.take()
    assert (mail.get_content_type(), mail["Bcc"]) == ("text/plain", None)
    assert (MARKUP in mail.get_content(), mail.get_content().count("New in")) == (True, 10)
    xml = broadsheet.ok("watch", "feed", "mine")
    assert (len(desk.feed()), "<script" in xml, "&lt;script" in xml) == (10, False, True)


def test_a_purge_erases_what_a_watch_remembers(desk, broadsheet):
    desk.watch("attack")
    desk.night(row(2, who="Bea", toll=98765))
    desk.night(row(2, who="Bea", toll=5))
    kept = f"SELECT shown FROM {PRIVATE}.watch_seen UNION SELECT was FROM {PRIVATE}.watch_items"
    assert "98,765" in str(desk.db(kept))
    broadsheet.ok("correct", "remove-article", 2)
    with desk.db.connection.begin():
        purging.purge(desk.db.connection, [2])
    assert ("98,765" in str(desk.db(kept)), "Bea" in str(desk.db(kept))) == (False, False)


def test_a_purge_loses_no_revision_of_another_row_of_the_story(desk, broadsheet):
    def night(*rows):
        attacks = table("attack", [OLD, *rows], key=1, toll=Kind.COUNT)
        desk.db.publish(attacks, groups=[[1], [2, 3]])
        notify(desk.db.connection, "run")
        return titles(desk.hook.take())

    desk.watch("attack")
    night(row(2, who="Bea", toll=5))
    broadsheet.ok("correct", "remove-article", 3)
    with desk.db.connection.begin():
        purging.purge(desk.db.connection, [3])
    assert night(row(2, who="Bea", toll=7)) == ["mine: 1 revised row"]


def test_a_refusal_is_one_line_and_adds_nothing(desk, broadsheet):
    desk.watch("attack")
    for arguments, message in {
        "mine attack": "already a watch",
        "a/b attack": "letters, digits",
        "new": "either a TABLE",
        "new atack": "Try attack",
        "new attack --min who=3": "It has confidence, independent_reports, toll",
        "new attack --from 2024-03-02 --to 2024-03-01": "before it starts",
        "new --entity Nobody": "No entity",
        "new --new-tables --status planned": "Filters need a TABLE",
        "new attack --notify env:NOT_SET": "NOT_SET is not set",
        f"new attack --notify http://{desk.hook.place}/{SECRET}": "jsons://HOST/PATH",
    }.items():
        done = broadsheet("watch", "add", *arguments.split())
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert (message in done.stderr, SECRET in done.stderr) == (True, False), done.stderr
    assert [line["name"] for line in broadsheet.json("watch", "list")] == ["mine"]


def test_a_run_ends_well_though_its_message_is_refused(broadsheet, tmp_path):
    with webhook() as hook:
        broadsheet.ok("watch", "add", "mine", "--new-tables", "--notify", hook.address)
        hook.refuses = True
        done = broadsheet("run", write_night(tmp_path, 1, FIRST_NIGHT))
        assert (done.returncode, "answered 500. The next run tries" in done.stderr) == (0, True)
        hook.refuses = False
        broadsheet.ok("discover")
        (sent,) = hook.take()
    assert sent["message"].count("New table") == len(broadsheet.json("tables")) > 0
