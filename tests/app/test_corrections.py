"""Corrections through nights and rebuilds. All names and events are invented."""

import json
from itertools import count

import psycopg
import pytest
from psycopg.rows import dict_row

from broadsheet import tasks
from broadsheet.home import Home
from broadsheet.steps import update
from storage.database import connect, take_turn
from tests.app.test_nights import assert_consistent

DEALS = [
    *(("Norvik", "Garrow"), ("Belmar", "Halden"), ("Castor", "Ivers")),
    *(("Delphos", "Jessop"), ("Embry", "Kendal"), ("Fenwick", "Larkin")),
]
ARRESTED = [
    *(("Anna Berg", "Leeds"), ("Carl Dunn", "Oslo"), ("Eva Frost", "Lima")),
    *(("Gary Holt", "Perth"), ("Ida Jones", "Cork"), ("Karl Lund", "Lyon")),
]
DEAD = [
    *(("Anna Berg", "Leeds"), ("Ben Cole", "Paris"), ("Dora Egan", "Rome")),
    *(("Finn Gale", "Madrid"), ("Hana Irwin", "Tokyo"), ("Jon Kerr", "Dublin")),
]
# Rows 1 to 8 are the acquisitions, in this order. Anna Berg has rows 9 and 15.
FIRST_NIGHT = [
    *(
        ("Ledger", f"{buyer} Corp bought {target} Inc for ${price} million, the company said.")
        for price, (buyer, target) in enumerate(DEALS, 2)
    ),
    *(("Herald", f"{name} was arrested in {town}.") for name, town in ARRESTED),
    ("Tattler", "Norvik Corp bought Garrow Inc for $9 million, Norvik said."),
    ("Tattler", "Quill Corp bought Rowan Inc for $8 million, the company said."),
    ("Tattler", "Sable Corp bought Tern Inc for $11 million, the company said."),
    ("Courier", "Sable Corp bought Tern Inc for $11 million, the company said."),
    *(("Herald", f"{name} died in {town}.") for name, town in DEAD),
]
SECOND_NIGHT = [
    ("Post", "Belmar Corp bought Halden Inc for $30 million, Belmar said."),
    ("Post", "Castor Corp bought Orwell Inc for $40 million, the company said."),
    ("Post", "Mia Nash was arrested in Bern."),
    ("Tattler", "Umber Corp bought Vane Inc for $12 million, the company said."),
]
# For each correction: its arguments, a query, and the answer before and after the second night.
CASES = {
    "reject-row": (
        [2],
        """SELECT count(*), count(*) FILTER (WHERE buyer = 'Belmar Corp')
        FROM discovered.acquisitions""",
        *([(7, 0)], [(9, 0)]),
    ),
    "fix-cell": (
        [2, "price", "about €3.5m"],
        """SELECT price, price_currency, price_qualifier, independent_reports
        FROM discovered.acquisitions JOIN news.cells USING (row_id) WHERE origin = 'user'""",
        *([(3_500_000, "EUR", "about", 1)], [(3_500_000, "EUR", "about", 2)]),
    ),
    "rename-table": (
        ["acquisitions", "deals"],
        """SELECT count(*), min(table_name) FROM discovered.deals
        JOIN discovered.acquisitions USING (row_id) JOIN news.facts USING (row_id)""",
        *([(8, "deals")], [(10, "deals")]),
    ),
    "hide-table": (
        ["arrests"],
        """SELECT count(*), (SELECT count(*) FROM discovered.arrests),
        (SELECT count(*) FROM news.catalog) FROM news.facts""",
        *([(14, 0, 2)], [(16, 0, 2)]),
    ),
    "rename-column": (
        ["acquisitions", "price", "cost"],
        """SELECT count(*) FROM discovered.acquisitions JOIN news.cells USING (row_id)
        WHERE (cost, cost_currency) = (price, price_currency) AND column_name = 'cost'""",
        *([(8,)], [(10,)]),
    ),
    "hide-column": (
        ["acquisitions", "price"],
        """SELECT count(*), count(price), (SELECT count(number) FROM news.cells),
        (SELECT count(*) FROM news.catalog_columns WHERE type = 'money')
        FROM discovered.acquisitions""",
        *([(8, 0, 0, 0)], [(10, 0, 0, 0)]),
    ),
    "merge-tables": (
        ["arrests", "deaths"],
        """SELECT count(*), count(DISTINCT old.suspect), (SELECT count(*) FROM news.catalog_columns
        WHERE table_name = 'deaths') FROM discovered.deaths new JOIN discovered.arrests old
        USING (row_id) WHERE strpos(new::text, old.suspect) > 0""",
        *([(11, 11, 2)], [(12, 12, 2)]),
    ),
    "merge-entities": (
        ["Castor Corp", "Norvik Corp"],
        """SELECT count(*), min(aliases::text) FROM discovered.acquisitions
        JOIN news.entities ON entity_id = buyer_id WHERE buyer = 'Norvik Corp'""",
        *([(2, '{Norvik,"Castor Corp"}')], [(3, '{Norvik,"Castor Corp"}')]),
    ),
    "split-entity": (
        ["Anna Berg", 15, "--name", "Anna K. Berg"],
        """SELECT row_id, value, name FROM news.cells JOIN news.entities USING (entity_id)
        WHERE name LIKE 'Anna%' ORDER BY 1""",
        *[[(9, "Anna Berg", "Anna Berg"), (15, "Anna K. Berg", "Anna K. Berg")]] * 2,
    ),
    "remove-article": (
        [13],
        """SELECT price, independent_reports, (SELECT count(*) FROM news.articles)
        FROM discovered.acquisitions WHERE row_id = 1""",
        *([(2_000_000, 1, 21)], [(2_000_000, 1, 25)]),
    ),
    "remove-source": (
        ["tattler"],
        """SELECT count(*), sum(price), array_agg(DISTINCT source) FROM discovered.acquisitions
        JOIN news.cells USING (row_id) JOIN news.evidence USING (cell_id)
        JOIN news.articles USING (article_id) WHERE column_name = 'price' AND source <> 'Post'""",
        *([(7, 38_000_000, ["Courier", "Ledger"])], [(7, 65_000_000, ["Courier", "Ledger"])]),
    ),
}


def write_night(folder, day, articles):
    published = (f"2024-03-0{day}T12:{minute:02}:00Z" for minute in count())
    lines = (
        json.dumps({"source": source, "text": text, "published": next(published)})
        for source, text in articles
    )
    (path := folder / f"night{day}.jsonl").write_text("\n".join(lines))
    return path


def everything(command, known=None):
    """All that users see of the news, as a set of lines. Of the ids, only those `known` count."""
    views = "catalog catalog_columns facts cells evidence entities events articles"
    queries = {view: f"TABLE news.{view}" for view in views.split()}
    with psycopg.connect(command.url, row_factory=dict_row) as connection:
        for line in connection.execute("""
            SELECT table_name, string_agg(array_to_string(column_name || companions, ', '), ', '
                ORDER BY position) FROM news.catalog_columns GROUP BY 1"""):
            table, names = line.values()
            queries[table] = f"SELECT row_id, {names} FROM discovered.{table}"
        found = {view: connection.execute(query).fetchall() for view, query in queries.items()}
    ids = {(view, *pair) for view, *line in known or () for pair in line}

    def shown(view, column, value):
        is_new = known and column.endswith("_id") and (view, column, str(value)) not in ids
        return column, "new" if is_new else str(value)

    return {
        (view, *(shown(view, *pair) for pair in line.items()))
        for view, lines in found.items()
        for line in lines
    }


def assert_sound(command):
    assert_consistent(command)
    assert (
        command.rows("""
        SELECT 'cell without evidence, or the reverse' FROM news.cells c
        FULL JOIN news.evidence v USING (cell_id) WHERE c.cell_id IS NULL OR v.cell_id IS NULL
        UNION SELECT 'evidence without article' FROM news.evidence
        LEFT JOIN news.articles USING (article_id) WHERE coalesce(strpos(text, sentence), 0) = 0
        UNION SELECT 'row without cell, or the reverse' FROM news.facts f
        FULL JOIN news.cells c USING (row_id, table_name)
        WHERE f.event_id IS NULL OR c.cell_id IS NULL""")
        == []
    )


@pytest.fixture(scope="module")
def nights(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nights")
    return write_night(folder, 1, FIRST_NIGHT), write_night(folder, 2, SECOND_NIGHT)


@pytest.fixture(scope="module")
def after_first_night(new_command, copy_of, nights):
    """Makes a home that has had the first night."""
    original = new_command()
    original.ok("run", nights[0])
    return lambda: copy_of(original)


@pytest.fixture(scope="module")
def uncorrected(after_first_night, nights):
    command = after_first_night()
    first = everything(command)
    command.ok("run", nights[1])
    command.ok("discover", "--rebuild")
    return first, everything(command, first)


@pytest.mark.parametrize("action", CASES)
def test_a_correction_outlasts_a_night_and_a_rebuild_and_leaves_no_trace_when_undone(
    after_first_night, nights, uncorrected, action
):
    command = after_first_night()
    arguments, query, at_once, later = CASES[action]
    for step, expected in (
        (["correct", action, *arguments], at_once),
        (["run", nights[1]], later),
        (["discover", "--rebuild"], later),
    ):
        command.ok(*step)
        assert command.rows(query) == expected, step
        assert_sound(command)
    assert command.rows("SELECT max(run_id) FROM news.changes") != command.rows(
        "SELECT run_id FROM news.runs WHERE kind = 'rebuild'"
    )
    command.ok("correct", "undo", 1)
    assert_sound(command)
    # A correction may use up ids, so those that the second night gave need not be the same.
    first, whole = uncorrected
    assert sorted(everything(command, first) ^ whole) == []


def test_a_removal_does_not_wait_for_a_run_and_the_next_one_completes_it(after_first_night):
    command = after_first_night()
    before = everything(command)
    deals = "SELECT row_id, price FROM discovered.acquisitions WHERE row_id IN (1, 7, 8) ORDER BY 1"
    with connect(command.url) as run:
        take_turn(run)
        assert "A run is going on" in command.ok("correct", "remove-source", "Tattler")
        assert command.rows(deals) == []
        assert command.rows("SELECT articles FROM news.events WHERE event_id IN (1, 13, 14)") == [
            *((1,), (1,))
        ]
        command.ok("correct", "undo", 1)
        assert sorted(everything(command) ^ before) == []
        command.ok("correct", "remove-source", "Tattler")
    command.ok("discover", "--rebuild")
    assert command.rows(deals) == [(1, 2_000_000), (8, 11_000_000)]
    assert_sound(command)
    command.ok("correct", "undo", 2)
    assert sorted(everything(command) ^ before) == []


def test_a_removal_in_the_middle_of_a_run_is_not_lost(after_first_night, nights, monkeypatch):
    command = after_first_night()
    tabulate = update.Update.tabulate

    def tabulate_then_remove(self):
        outcome = tabulate(self)
        command.ok("correct", "remove-source", "Tattler")
        return outcome

    with monkeypatch.context() as patch:
        patch.setattr(update.Update, "tabulate", tabulate_then_remove)
        command.ok("run", nights[1])
    assert command.rows("SELECT * FROM news.entities WHERE name ~ 'Umber|Quill|Sable'") == []
    command.ok("discover")
    assert command.rows(CASES["remove-source"][1]) == CASES["remove-source"][3]
    assert_sound(command)


def test_an_undoing_between_two_tasks_outdates_their_drafts(after_first_night):
    command = after_first_night()
    before, home = everything(command), Home(command.home, command.url)
    for correction in (["remove-article", 14], ["undo", 1]):
        with connect(command.url) as run:
            take_turn(run)
            command.ok("correct", *correction)
        tasks.cluster(home)
    tasks.publish(home, tasks.start(home, "night", "run", None, None))
    assert sorted(everything(command) ^ before) == []


def test_every_source_can_be_removed_and_brought_back(after_first_night):
    command = after_first_night()
    before = everything(command)
    for source in ("Ledger", "Herald", "Tattler", "Courier"):
        command.ok("correct", "remove-source", source)
        assert_sound(command)
    assert (
        command.rows("SELECT event_id FROM news.events UNION SELECT row_id FROM news.facts") == []
    )
    for correction in (4, 3, 2, 1):
        command.ok("correct", "undo", correction)
    assert sorted(everything(command) ^ before) == []
    command.ok("discover", "--rebuild")
    assert sorted(everything(command) ^ before) == []


def test_corrections_are_listed_and_a_refused_one_changes_nothing(after_first_night):
    command = after_first_night()
    assert command.ok("correct", "reject-row", 3, "--reason", "A duplicate") == (
        "Correction 1: Rejected row 3 of acquisitions.\n"
        "Run 2 added 0 rows, revised 0 and withdrew 1.\n"
    )
    command.ok("correct", "hide-table", "deaths")
    command.ok("correct", "undo", 2)
    (line,) = command.json("correct", "list")
    assert [line[name] for name in ("action", "table_name", "row_id", "reason", "undone_at")] == [
        *("reject-row", "acquisitions", 3, "A duplicate", None)
    ]
    assert "Hid the table deaths" in command.ok("correct", "list", "--all")
    before = everything(command)
    for arguments, complaint in (
        (["undo", 2], "already been undone"),
        (["undo", 9], "no correction 9"),
        (["reject-row", 3], "no row 3"),
        (["fix-cell", 1, "price", "a lot"], "needs a number"),
        (["fix-cell", 1, "cost", "5"], "Its roles are buyer, target, price"),
        (["remove-article", 99], "no article 99"),
        (["remove-source", "Gazette"], "source 'Gazette'"),
        (["merge-entities", "Oslo", "oslo"], "two different entities"),
        (["split-entity", "Oslo", 1], "Row 1 does not name Oslo"),
        (["merge-tables", "acquisitions", "arrests", "--column", "price=place"], "cannot go into"),
    ):
        done = command("correct", *arguments)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        assert complaint in done.stderr
    assert sorted(everything(command) ^ before) == []
