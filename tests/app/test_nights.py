"""News that comes night by night. All names and events are invented."""

import json
import random
from itertools import count

import msgspec
import psycopg
import pytest

from broadsheet import tasks
from broadsheet.cli.jobs import DEMO_NEWS
from broadsheet.home import Home
from broadsheet.steps import discover, update
from discovery.memory.records import unpack_layout
from storage.browsing import verdicts
from storage.database import connect
from storage.work import analyses, memory

FIRMS = "Norvik Belmar Castor Delphos Embry Fenwick Garrow Halden Ivers Jessop Kendal Larkin"
TOWNS = "Leeds Oslo Lima Perth Cork Lyon"
PEOPLE = ["Anna Berg", "Carl Dunn", "Eva Frost", "Gary Holt", "Ida Jones", "Karl Lund"]
DEALS = [
    f"{buyer} Corp bought {target} Inc for ${price} million, the company said."
    for price, buyer, target in zip(count(2), FIRMS.split(), FIRMS.split()[6:])
]
RESCUES = [
    f"Firefighters rescued {name} from a flooded house in {town}."
    for name, town in zip(PEOPLE, TOWNS.split(), strict=True)
]
LARGE = "small_archive = 0\n"
# A few one-sentence articles say little of a table's quality, so none is asked.
LENIENT = "min_table_quality = 0\nmin_confidence = 0.35\n"
LAST_CHANGES = """SELECT change, row_id, column_name, old_value, new_value FROM news.changes
    WHERE run_id = (SELECT max(run_id) FROM news.runs) ORDER BY 1, 2, 3"""
DEMO_DAYS = sorted({json.loads(line)["published"][:10] for line in DEMO_NEWS.open()})


@pytest.fixture
def night(broadsheet, tmp_path):
    """Runs on some texts, each night a day later, as if the archive were large."""
    (broadsheet.home / "settings.toml").write_text(LARGE + LENIENT)
    days = count(1)

    def night(*texts, skip=0):
        day = [next(days) for _ in range(skip + 1)][-1]
        published = f"2024-{1 + day // 28:02}-{1 + day % 28:02}T12:00:00Z"
        lines = (json.dumps({"text": text, "published": published}) for text in texts)
        (tmp_path / "night.jsonl").write_text("\n".join(lines))
        broadsheet.ok("run", tmp_path / "night.jsonl")
        return broadsheet.rows(LAST_CHANGES)

    return night


def test_a_night_adds_to_a_known_table_and_reads_nothing_else(night, broadsheet, monkeypatch):
    night(*DEALS, *RESCUES)
    rescues = "SELECT row_id, xmin::text FROM broadsheet_private.facts WHERE fields ? 'person'"
    before, loaded, load = broadsheet.rows(rescues), [], analyses.load_readings

    def spy(connection, ids):
        loaded.extend(ids := list(ids))
        return load(connection, ids)

    monkeypatch.setattr(analyses, "load_readings", spy)
    monkeypatch.setattr("broadsheet.steps.recall._REVIEWED_AN_EVENT", 0)
    monkeypatch.setattr("broadsheet.steps.recall._FEWEST_REVIEWED", 0)
    changes = night("Mowbray Corp bought Orwell Inc for $40 million, the company said.", skip=40)
    assert (changes, loaded) == ([("added", 13, None, None, None)], [13])
    assert broadsheet.rows(
        "SELECT table_name, value FROM news.facts JOIN news.cells USING (row_id, table_name) "
        "WHERE row_id = 13 ORDER BY cell_id"
    ) == [("company_buys_organization", v) for v in ("Mowbray Corp", "Orwell Inc", "$40 million")]
    assert (len(before), broadsheet.rows(rescues)) == (6, before)
    assert broadsheet.rows("SELECT row_count FROM news.catalog ORDER BY 1") == [(6,), (7,)]


def test_leftovers_get_a_table_once_their_kind_has_recurred(night, broadsheet):
    night(*DEALS, *RESCUES[:2])
    assert night(*RESCUES[2:4]) == []
    night(RESCUES[4])
    assert broadsheet.rows("SELECT tables_added, rows_added, articles FROM news.runs") == [
        *((1, 6, 8), (0, 0, 2), (1, 5, 1))
    ]


def test_a_review_is_passed_over_if_its_events_are_too_large(night, broadsheet, monkeypatch):
    night(*DEALS, *RESCUES[:4])
    with monkeypatch.context() as patch:
        patch.setattr("broadsheet.steps.recall._ARTICLES_AN_EVENT", 0.001)
        assert night(RESCUES[4]) == []
    night(RESCUES[5])
    assert broadsheet.rows("SELECT row_count FROM news.catalog") == [(6,), (6,)]


def test_a_night_loads_the_layouts_of_its_own_tables_only(night, broadsheet, monkeypatch):
    night(*DEALS, *RESCUES)
    loaded, load = [], memory.load_layouts

    def spy(connection, ids):
        found = load(connection, ids)
        loaded.extend(unpack_layout(layout).table.name for layout in found.values())
        return found

    monkeypatch.setattr(memory, "load_layouts", spy)
    monkeypatch.setattr("broadsheet.steps.recall._REVIEWED_AN_EVENT", 0)
    monkeypatch.setattr("broadsheet.steps.recall._FEWEST_REVIEWED", 0)
    night("Mowbray Corp bought Orwell Inc for $40 million, the company said.", skip=40)
    assert loaded == ["company_buys_organization"]
    assert broadsheet.rows("SELECT row_count FROM news.catalog ORDER BY 1") == [(6,), (7,)]


def test_a_row_is_revised_and_withdrawn_under_its_id(night):
    night(*DEALS)
    ((_, row, *_),) = night("Mowbray Corp will buy Orwell Inc for $40 million, the company said.")
    assert night("Mowbray Corp bought Orwell Inc for $45 million, the company said.") == [
        ("revised", row, "amount", "40000000", "45000000"),
        ("revised", row, "status", "planned", "happened"),
    ]
    assert night("Mowbray Corp did not buy Orwell Inc, the company said.") == [
        ("withdrawn", row, "status", "happened", "denied")
    ]


def test_a_follow_up_in_another_story_joins_its_row_and_stays_there(night, broadsheet):
    (broadsheet.home / "settings.toml").write_text(f"{LARGE}{LENIENT}events.open_days = 0.5")
    night(*DEALS, *(f"{name} Corp bought Quill {name} Inc." for name in TOWNS.split()))
    reports = """SELECT count(DISTINCT row_id), count(DISTINCT article_id), count(DISTINCT event_id)
        FROM news.cells JOIN news.evidence USING (cell_id) JOIN news.articles USING (article_id)
        WHERE value LIKE 'Garrow%'"""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("broadsheet.steps.recall._REVIEWED_AN_EVENT", 0)
        patch.setattr("broadsheet.steps.recall._FEWEST_REVIEWED", 0)
        night("Shares rose after Norvik Corp bought Garrow Inc.", skip=1)
        assert broadsheet.rows(reports) == [(1, 2, 2)]
        night("Norvik Corp has bought Garrow Inc, and unions fear for jobs.", skip=1)
    assert broadsheet.rows(reports) == [(1, 3, 3)]


FINES = [
    f"A judge fined {firm} Corp ${amount} million for fraud."
    for amount, firm in enumerate(FIRMS.split()[:8], 11)
]


@pytest.mark.parametrize(
    ("stored", "follow_up"),
    [
        (DEALS, "Norvik Corp purchased Garrow Inc for $2 million, the company said."),
        (
            [*FINES, "A judge fined Mowbray Corp and Orwell Corp $40 million for fraud."],
            "A judge fined Orwell Corp $40 million for fraud.",
        ),
    ],
    ids=["in a new wording", "of a row that gave up its shared amount"],
)
def test_a_follow_up_adds_no_second_row(night, broadsheet, monkeypatch, stored, follow_up):
    (broadsheet.home / "settings.toml").write_text(f"{LARGE}{LENIENT}events.open_days = 0.5")
    monkeypatch.setattr("broadsheet.steps.recall._REVIEWED_AN_EVENT", 0)
    monkeypatch.setattr("broadsheet.steps.recall._FEWEST_REVIEWED", 0)
    night(*stored)
    assert "added" not in [change for change, *_ in night(follow_up, skip=1)]
    assert (follow_up,) in broadsheet.rows("SELECT sentence FROM news.evidence")
    assert_consistent(broadsheet)


def test_rejections_and_verdicts_reach_the_fill_step(night, broadsheet, monkeypatch):
    night(*DEALS)
    sentences = dict(broadsheet.rows("SELECT row_id, evidence_sentence FROM news.facts"))
    broadsheet.ok("correct", "reject-row", 1)
    with connect(broadsheet.url) as connection, connection.begin():
        sampled = verdicts.next_row(connection, "company_buys_organization")
        verdicts.judge(connection, sampled, "wrong value")
    told = []
    monkeypatch.setattr("discovery.fill.step.train", lambda *given: told.extend(given[-1]))
    broadsheet.ok("discover", "--rebuild")
    assert {sentence for _, sentence in told} == {sentences[1], sentences[sampled.row_id]}


def test_a_small_archive_has_the_same_facts_in_any_order_of_days(broadsheet, published):
    for day in random.Random(1).sample(DEMO_DAYS, len(DEMO_DAYS)):
        broadsheet.ok("backfill", day, day, DEMO_NEWS)
    broadsheet.ok("backfill", "2024-03-01", "2024-03-31", DEMO_NEWS)
    assert broadsheet.facts() == published.facts()
    assert broadsheet.rows(LAST_CHANGES) == []


def tallies(command):
    with psycopg.connect(command.url) as connection:
        stored = connection.execute("TABLE broadsheet_private.tallies")
        decoded = {digest: msgspec.msgpack.decode(counts) for digest, counts in stored}
    return {digest: counts for digest, counts in decoded.items() if counts}


def assert_consistent(command):
    faults = command.rows("""
        SELECT 'article without event' FROM news.articles
        WHERE event_id IS NULL OR event_id NOT IN (SELECT event_id FROM news.events)
        UNION SELECT 'miscounted event' FROM news.events e
        WHERE articles <> (SELECT count(*) FROM news.articles a WHERE a.event_id = e.event_id)
        UNION SELECT 'copy of a copy' FROM news.articles c
        JOIN news.articles o ON o.article_id = c.copy_of
        WHERE o.copy_of IS NOT NULL OR o.event_id <> c.event_id
        UNION SELECT 'row without event or table' FROM news.facts
        WHERE event_id NOT IN (SELECT event_id FROM news.events)
            OR table_name NOT IN (SELECT table_name FROM news.catalog)
        UNION SELECT 'miscounted table' FROM news.catalog c WHERE row_count <> (
            SELECT count(*) FROM news.facts f WHERE f.table_name = c.table_name AND published)
        UNION SELECT 'entity without cell, or the reverse'
        FROM news.entities e FULL JOIN news.cells c USING (entity_id)
        WHERE (e.entity_id IS NULL) <> (c.entity_id IS NULL)
        UNION SELECT 'lost event' FROM broadsheet_private.events
        WHERE withdrawn AND articles > 0 AND coalesce(merged_into, 0) NOT IN (
            SELECT event_id FROM broadsheet_private.events WHERE NOT withdrawn OR articles = 0)
        UNION SELECT 'changes that do not add up' FROM news.changes WHERE row_id IS NOT NULL
        HAVING sum((change = 'added')::int - (change = 'withdrawn')::int) <> (
            SELECT count(*) FROM news.facts WHERE published)
    """)
    assert faults == []


@pytest.mark.parametrize("seed", [0, 1])
def test_a_large_archive_stays_consistent_in_any_order_of_days(broadsheet, published, seed):
    (broadsheet.home / "settings.toml").write_text(LARGE)
    for day in random.Random(seed).sample(DEMO_DAYS, len(DEMO_DAYS)):
        broadsheet.ok("backfill", day, day, DEMO_NEWS)
        assert_consistent(broadsheet)
    counted = "SELECT count(*) FROM news.facts WHERE published"
    assert broadsheet.rows(counted)[0][0] >= 0.7 * published.rows(counted)[0][0]
    broadsheet.ok("discover", "--rebuild")
    assert_consistent(broadsheet)
    assert broadsheet.facts() == published.facts()


def test_counts_kept_night_by_night_are_those_of_the_whole(night, broadsheet):
    night(*DEALS, *RESCUES)
    night("Norvik Corp bought Garrow Inc for $3 million, Norvik said.", "Anna Berg was rescued.")
    assert broadsheet.rows("SELECT max(articles) FROM news.events") == [(2,)]
    kept = tallies(broadsheet)
    broadsheet.ok("discover", "--rebuild")
    assert tallies(broadsheet) == kept


def test_more_articles_than_fit_at_once_are_worked_off_in_parts(broadsheet, monkeypatch):
    for module in (discover, update):
        monkeypatch.setattr(module, "ARTICLES_AT_ONCE", 40)
    monkeypatch.setattr(update, "ADDED_AT_ONCE", 30)
    assert broadsheet("run", DEMO_NEWS).stderr.count("Publishing") == 4
    assert_consistent(broadsheet)
    ids = "SELECT row_id, table_name FROM news.facts WHERE published ORDER BY 1"
    before = broadsheet.rows(ids)
    broadsheet.ok("discover", "--rebuild")
    assert_consistent(broadsheet)
    assert before
    assert broadsheet.rows(ids) == before


def run_as_tasks(command, before_publishing):
    home = Home(command.home, command.url)
    run_id = tasks.start(home, "night", "run", None, None)
    for batch in tasks.find_comparable_articles(home):
        tasks.analyse_batch(home, *batch)
    tasks.find_features(home)
    tasks.cluster(home)
    assert command.rows("SELECT count(event_id) FROM news.articles") == [(0,)]
    before_publishing()
    tasks.publish(home, run_id)


def test_the_last_task_publishes_what_the_others_drafted(broadsheet, published, monkeypatch):
    broadsheet.ok("ingest", DEMO_NEWS)
    run_as_tasks(broadsheet, lambda: monkeypatch.setattr(update, "Tabulation", None))
    assert broadsheet.facts() == published.facts()


@pytest.mark.parametrize("between", ["ingest", "run"])
def test_drafts_that_another_run_outdates_are_made_again(broadsheet, published, tmp_path, between):
    (tmp_path / "some.jsonl").write_text("".join(DEMO_NEWS.read_text().splitlines(True)[:60]))
    broadsheet.ok("ingest", tmp_path / "some.jsonl")
    run_as_tasks(broadsheet, lambda: broadsheet.ok(between, DEMO_NEWS))
    assert broadsheet.facts() == published.facts()
    assert_consistent(broadsheet)
