"""News that comes night by night. All names and events are invented."""

import json
import random
from itertools import count, pairwise

import msgspec
import psycopg
import pytest

from broadsheet import tasks
from broadsheet.cli.jobs import DEMO_NEWS
from broadsheet.home import Home
from broadsheet.steps import update
from storage.work import analyses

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
LAWSUITS = [
    f"{name} sued {town} Airways for negligence."
    for name, town in zip(PEOPLE, TOWNS.split(), strict=True)
]
FINES = [
    f"A judge fined {firm} Corp ${amount} million for fraud."
    for amount, firm in enumerate(FIRMS.split()[:8], 11)
]
NEW_DEAL = "Mowbray Corp bought Orwell Inc for $40 million, the company said."
# Two kinds of event on six days, which any reader gets right in a moment.
PLAIN_NEWS = [
    {"text": text, "source": f"outlet-{n % 4}", "published": f"2024-03-{1 + n % 6:02}T12:00:00Z"}
    for n, text in enumerate([*DEALS, *LAWSUITS])
]
# For tests of one fact that is told, within a week, in stories which are not grouped.
SEPARATE_DAYS = "events.open_days = 0.5"
LAST_CHANGES = """SELECT change, row_id, column_name, old_value, new_value FROM news.changes
    WHERE run_id = (SELECT max(run_id) FROM news.runs) ORDER BY 1, 2, 3"""
DEMO_DAYS = sorted({json.loads(line)["published"][:10] for line in DEMO_NEWS.open()})
ROW_COUNTS = "SELECT row_count FROM news.catalog ORDER BY 1"


def written(path, records):
    path.write_text("\n".join(map(json.dumps, records)))
    return path


def row_of(command, value):
    """The id and the table of the one row with this value."""
    (found,) = command.rows(f"SELECT row_id, table_name FROM news.cells WHERE value = '{value}'")
    return found


@pytest.fixture
def night(broadsheet, tmp_path):
    """Runs on some texts, each night a day later, and returns what changed."""
    days = count(1)

    def night(*texts, skip=0):
        day = [next(days) for _ in range(skip + 1)][-1]
        published = f"2024-{1 + day // 28:02}-{1 + day % 28:02}T12:00:00Z"
        records = ({"text": text, "published": published} for text in texts)
        broadsheet.ok("run", written(tmp_path / "night.jsonl", records))
        return broadsheet.rows(LAST_CHANGES)

    return night


@pytest.fixture
def plain_news(tmp_path):
    return written(tmp_path / "plain.jsonl", PLAIN_NEWS)


@pytest.fixture(scope="module")
def at_once(new_command):
    """The facts of the plain news, from one run."""
    command = new_command()
    command.ok("run", written(command.home / "plain.jsonl", PLAIN_NEWS))
    assert len(command.facts()) == len(PLAIN_NEWS)
    return command.facts()


def readings_loaded(monkeypatch):
    """Fills with the ids of the articles from now on."""
    loaded, load = [], analyses.load_readings

    def spy(connection, ids):
        loaded.extend(ids := list(ids))
        return load(connection, ids)

    monkeypatch.setattr(analyses, "load_readings", spy)
    return loaded


def test_a_night_follows_a_chain_of_shared_rows_only_a_few_links(broadsheet, tmp_path, monkeypatch):
    (broadsheet.home / "settings.toml").write_text(SEPARATE_DAYS)
    fines = [
        f"A judge fined {f} Corp ${n} million for fraud." for n, f in enumerate(FIRMS.split(), 11)
    ]
    news = [
        {"text": f"{one} {other}", "published": f"2024-03-{day:02}T12:00:00Z"}
        for day, (one, other) in enumerate(pairwise(fines), 1)
    ]
    broadsheet.ok("run", written(tmp_path / "chain.jsonl", news[:-1]))
    loaded = readings_loaded(monkeypatch)
    broadsheet.ok("run", written(tmp_path / "link.jsonl", news[-1:]))
    assert sorted(loaded) == [8, 9, 10, 11]
    by_night = broadsheet.facts()
    assert (
        sorted(broadsheet.rows("SELECT independent_reports FROM news.facts"))
        == [(1,)] * 2 + [(2,)] * 10
    )

    sketches = "SELECT xmin::text FROM broadsheet_private.sketches ORDER BY article_id"
    before = broadsheet.rows(sketches)
    broadsheet.ok("discover", "--rebuild")
    assert (broadsheet.facts(), broadsheet.rows(sketches)) == (by_night, before)


def test_a_night_adds_to_a_known_table_and_reads_nothing_else(night, broadsheet, monkeypatch):
    night(*DEALS, *LAWSUITS)
    stored = "SELECT row_id, xmin::text FROM broadsheet_private.facts ORDER BY 1"
    before, loaded = broadsheet.rows(stored), readings_loaded(monkeypatch)
    changes = night(NEW_DEAL, skip=40)
    row, table = row_of(broadsheet, "Mowbray Corp")
    assert (changes, loaded) == ([("added", row, None, None, None)], [13])
    assert table == row_of(broadsheet, "Norvik Corp")[1]
    assert broadsheet.rows(
        f"SELECT value FROM news.cells WHERE row_id = {row} ORDER BY number, 1"
    ) == [*(("$40 million",), ("Mowbray Corp",), ("Orwell Inc",))]
    assert broadsheet.rows(stored)[:-1] == before
    assert broadsheet.rows(ROW_COUNTS) == [(6,), (7,)]


def test_a_table_is_added_once_its_kind_has_recurred_and_takes_in_stored_news(night, broadsheet):
    night(*DEALS, *LAWSUITS[:2])
    assert night(*LAWSUITS[2:4], skip=40) == []
    night(LAWSUITS[4], skip=40)
    runs = "SELECT tables_added, rows_added, articles FROM news.runs ORDER BY run_id"
    assert broadsheet.rows(runs) == [(1, 6, 8), (0, 0, 2), (1, 5, 1)]
    assert len({row_of(broadsheet, name)[1] for name in PEOPLE[:5]}) == 1
    assert_consistent(broadsheet)


def test_a_column_is_added_once_its_role_has_recurred_and_fills_stored_rows(night, broadsheet):
    # So many that three more do not double the table, which would lay it out again.
    buyers, targets = "Alden Brixley Corwin Dunlow Elmhurst", "Quill Rowan Selby Tarn Usher"
    for buyer, target in zip(buyers.split(), targets.split(), strict=True):
        night(f"{buyer} Corp bought {target} Inc, the company said.", skip=1)
    night(DEALS[0], skip=1)
    night(DEALS[1], skip=40)
    prices = "SELECT row_id, number FROM news.cells WHERE number IS NOT NULL ORDER BY 2"
    assert broadsheet.rows(prices) == []
    (first, table), (second, _) = (row_of(broadsheet, f"{f} Corp") for f in ("Norvik", "Belmar"))
    changes = night(DEALS[2], skip=40)
    third, _ = row_of(broadsheet, "Castor Corp")
    assert broadsheet.rows(prices) == [(first, 2e6), (second, 3e6), (third, 4e6)]
    ((price,),) = broadsheet.rows(
        "SELECT column_name FROM news.catalog_columns WHERE type = 'money'"
    )
    assert [change for change in changes if change[2] != f"{price}_currency"] == [
        ("added", third, None, None, None),
        ("revised", first, price, None, "2000000"),
        ("revised", second, price, None, "3000000"),
    ]
    assert broadsheet.rows(f"SELECT sum({price}) FROM discovered.{table}") == [(9e6,)]


def test_a_row_is_revised_and_withdrawn_under_its_id(night, broadsheet):
    night(*DEALS)
    ((price,),) = broadsheet.rows(
        "SELECT column_name FROM news.catalog_columns WHERE type = 'money'"
    )
    ((_, row, *_),) = night("Mowbray Corp will buy Orwell Inc for $40 million, the company said.")
    assert set(night("Mowbray Corp bought Orwell Inc for $45 million, the company said.")) == {
        ("revised", row, price, "40000000", "45000000"),
        ("revised", row, "status", "planned", "happened"),
    }
    assert night("Mowbray Corp did not buy Orwell Inc, the company said.") == [
        ("withdrawn", row, "status", "happened", "denied")
    ]


def test_a_follow_up_in_another_story_joins_its_row_and_stays_there(night, broadsheet):
    (broadsheet.home / "settings.toml").write_text(SEPARATE_DAYS)
    night(*DEALS)
    reports = """SELECT count(DISTINCT row_id), count(DISTINCT article_id), count(DISTINCT event_id)
        FROM news.cells JOIN news.evidence USING (cell_id) JOIN news.articles USING (article_id)
        WHERE value LIKE 'Garrow%'"""
    night("Shares rose after Norvik Corp bought Garrow Inc.", skip=1)
    assert broadsheet.rows(reports) == [(1, 2, 2)]
    night("Norvik Corp has bought Garrow Inc, and unions fear for jobs.", skip=1)
    assert broadsheet.rows(reports) == [(1, 3, 3)]


@pytest.mark.parametrize(
    ("stored", "follow_up"),
    [
        (DEALS, "Norvik Corp purchased Garrow Inc for $2 million, the company said."),
        (
            [*FINES, "A judge fined Anna Berg and Carl Dunn $40 million for fraud."],
            "A judge fined Carl Dunn $40 million for fraud.",
        ),
    ],
    ids=["in a new wording", "of one of two who shared an amount"],
)
def test_a_follow_up_adds_no_second_row(night, broadsheet, stored, follow_up):
    (broadsheet.home / "settings.toml").write_text(SEPARATE_DAYS)
    night(*stored)
    assert "added" not in [change for change, *_ in night(follow_up, skip=1)]
    assert (follow_up,) in broadsheet.rows("SELECT sentence FROM news.evidence")
    assert_consistent(broadsheet)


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


def backfill_day_by_day(command, news, days, order):
    for day in days if order == "in order" else random.Random(1).sample(days, len(days)):
        command.ok("backfill", day, day, news)
        assert_consistent(command)


@pytest.mark.parametrize("order", ["in order", "shuffled"])
def test_nights_of_plain_news_give_the_facts_of_a_rebuild(broadsheet, plain_news, at_once, order):
    days = sorted({record["published"][:10] for record in PLAIN_NEWS})
    backfill_day_by_day(broadsheet, plain_news, days, order)
    assert broadsheet.facts() == at_once
    broadsheet.ok("discover", "--rebuild")
    assert (broadsheet.facts(), broadsheet.rows(LAST_CHANGES)) == (at_once, [])


@pytest.mark.parametrize("order", ["in order", "shuffled"])
def test_nights_of_the_demo_give_nearly_the_facts_of_a_rebuild(broadsheet, published, order):
    backfill_day_by_day(broadsheet, DEMO_NEWS, DEMO_DAYS, order)
    nightly, whole = broadsheet.facts(), published.facts()
    shared = [fact for fact in nightly if fact in whole]
    # A kind or a role that only just recurs may fall either way, and here a row counts for 1.5%.
    assert len(shared) >= 0.9 * max(len(nightly), len(whole))
    broadsheet.ok("discover", "--rebuild")
    assert_consistent(broadsheet)
    assert broadsheet.facts() == whole


def test_counts_kept_night_by_night_are_those_of_the_whole(night, broadsheet):
    night(*DEALS, *RESCUES)
    night("Norvik Corp bought Garrow Inc for $3 million, Norvik said.", "Anna Berg was rescued.")
    assert broadsheet.rows("SELECT max(articles) FROM news.events") == [(2,)]
    kept = tallies(broadsheet)
    broadsheet.ok("discover", "--rebuild")
    assert tallies(broadsheet) == kept


def test_more_articles_than_fit_at_once_are_worked_off_in_parts(
    broadsheet, plain_news, at_once, monkeypatch
):
    monkeypatch.setattr(update, "ARTICLES_AT_ONCE", 5)
    assert broadsheet("run", plain_news).stderr.count("Publishing") == 4
    assert_consistent(broadsheet)
    assert broadsheet.facts() == at_once
    ids = "SELECT row_id, table_name FROM news.facts WHERE published ORDER BY 1"
    before = broadsheet.rows(ids)
    broadsheet.ok("discover", "--rebuild")
    assert_consistent(broadsheet)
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


def test_the_last_task_publishes_what_the_others_drafted(
    broadsheet, plain_news, at_once, monkeypatch
):
    broadsheet.ok("ingest", plain_news)
    run_as_tasks(broadsheet, lambda: monkeypatch.setattr(update, "Tabulation", None))
    assert broadsheet.facts() == at_once


@pytest.mark.parametrize("between", ["ingest", "run"])
def test_drafts_that_another_run_outdates_are_made_again(
    broadsheet, plain_news, at_once, tmp_path, between
):
    broadsheet.ok("ingest", written(tmp_path / "some.jsonl", PLAIN_NEWS[:8]))
    run_as_tasks(broadsheet, lambda: broadsheet.ok(between, plain_news))
    assert broadsheet.facts() == at_once
    assert_consistent(broadsheet)


def test_earlier_rows_follow_when_later_news_shows_two_names_to_be_one(broadsheet, tmp_path):
    def deal(buyer, target, published):
        text = f"{buyer} bought {target} Inc for ${len(target)} million, the company said."
        return {"text": text, "published": f"{published}T12:00:00Z"}

    first = [*PLAIN_NEWS, deal("Mowbridge Corp", "Orwell", "2024-03-07")]
    later = [
        deal("Mow Bridge Corp", "Pimlott", "2024-06-01"),
        deal("Mow Bridge Corp", "Quennell", "2024-08-01"),
    ]
    for night in (first, later):
        broadsheet.ok("run", written(tmp_path / "night.jsonl", night))
    buyers = "SELECT count(*), count(DISTINCT entity_id) FROM news.cells WHERE value LIKE 'Mow%'"
    assert broadsheet.rows(buyers) == [(3, 1)]
