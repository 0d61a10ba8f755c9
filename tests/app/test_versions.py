"""Corrected, mended, removed and purged articles, on the demo's invented news."""

import csv
import json
import subprocess

import pytest

from broadsheet.cli.jobs import DEMO_NEWS
from storage.database import connect, take_turn
from tests.app.test_nights import LAST_CHANGES, PLAIN_NEWS, assert_consistent, written

NEWS = {record["id"]: record for record in map(json.loads, DEMO_NEWS.open())}
PRICE, APPOINTEE, COPIED = "a-001", "a-085", "a-069"
VALUES = "SELECT value FROM news.cells JOIN news.facts USING (row_id) WHERE published"
COUNT = "SELECT count(*) FROM news.articles"


def edited(id_, *swaps, **fields):
    line = json.dumps(NEWS[id_] | {"url": "URL"})
    for old, new in swaps:
        line = line.replace(old, new)
    return json.loads(line) | {"url": NEWS[id_]["url"]} | fields


CORRECTED = [
    edited(PRICE, ("$58", "$85")),
    edited(APPOINTEE, ("Priya", "Meera"), ("Raman", "Nair")),
]


@pytest.fixture
def file(tmp_path):
    return lambda *records: written(tmp_path / "news.jsonl", records)


@pytest.fixture
def demo(published, copy_of):
    return copy_of(published)


def values(command):
    return {value for (value,) in command.rows(VALUES)}


def dump(command):
    """All that a backup holds, with its bytes in hex."""
    return subprocess.check_output(["pg_dump", command.url], text=True).lower()


def holds(dumped, words):
    spellings = words.lower(), words.encode().hex(), words.lower().encode().hex()
    return any(spelling in dumped for spelling in spellings)


def test_a_correction_supersedes_its_original(demo, file):
    ((row,),) = demo.rows("SELECT row_id FROM news.cells WHERE number = 58e6")
    assert "0 new, 2 in place of an earlier version" in demo.ok("ingest", file(*CORRECTED))
    assert (
        demo.rows(
            "SELECT article_id FROM news.evidence EXCEPT SELECT article_id FROM news.articles"
        )
        == []
    )
    demo.ok("discover")
    changes = demo.rows(LAST_CHANGES)
    assert [change[1:2] + change[3:] for change in changes if change[0] == "revised"] == [
        (row, "58000000", "85000000")
    ]
    assert [change[0] for change in changes] == ["added", "revised", "withdrawn"]
    for step in (["run", DEMO_NEWS], ["discover", "--rebuild"]):
        demo.ok(*step)
        assert {"Meera Nair", "Priya Raman"} & values(demo) == {"Meera Nair"}
        prices = f"SELECT number FROM news.cells WHERE row_id = {row} AND number > 1e6"
        assert demo.rows(f"{prices} OR number = 58e6") == [(85e6,)]
        assert demo.rows(COUNT) == demo.rows("SELECT sum(stored) FROM news.coverage") == [(103,)]
        assert_consistent(demo)
    assert demo.rows("SELECT text, superseded_by FROM news.earlier_versions ORDER BY 2") == [
        (NEWS[PRICE]["text"], 104),
        (NEWS[APPOINTEE]["text"], 105),
    ]


def test_an_uncorrected_wire_copy_does_not_bring_the_error_back(demo, file):
    demo.ok("correct", "remove-article", 97)  # A later report of its own, whose price would stand.
    for step in (["run", file(edited(COPIED, ("$1.2", "$2.1")))], ["discover", "--rebuild"]):
        demo.ok(*step)
        prices = demo.rows("SELECT number FROM news.cells WHERE number IN (1.2e9, 2.1e9)")
        assert set(prices) == {(2.1e9,)}
        assert demo.rows("SELECT copy_of FROM news.articles WHERE article_id = 15") == [(104,)]
        assert_consistent(demo)


def test_the_latest_of_several_versions_stands_in_whatever_batches_they_come(broadsheet, file):
    first, second, third = (edited(PRICE, ("$58", f"${price}")) for price in (58, 60, 70))
    broadsheet.ok("ingest", file(first, second))
    broadsheet.ok("ingest", file(third, first | {"text": first["text"] + " "}, second))
    assert broadsheet.rows("SELECT article_id, text FROM news.articles") == [(3, third["text"])]
    assert broadsheet.rows("SELECT superseded_by FROM news.earlier_versions") == [(3,)] * 3
    assert broadsheet.rows("SELECT sum(articles) FROM broadsheet_private.article_days") == [(1,)]


def test_different_articles_under_one_key_are_all_kept(broadsheet, file):
    same = {"id": "1", "url": "https://a.example/live", "source": "A", "published": "2024-03-04"}
    originals = [record | same for record in NEWS.values() if " | " not in record["title"]]
    broadsheet.ok("ingest", file(*originals))
    assert broadsheet.rows(COUNT) == [(len(originals),)]


def test_a_rerun_with_the_date_column_named_mends_the_articles(broadsheet, new_command, tmp_path):
    with (path := tmp_path / "news.csv").open("w", newline="") as out:
        lines = [(r["text"], r["source"], r["published"], "2024-06-01") for r in PLAIN_NEWS]
        csv.writer(out).writerows([("text", "source", "filed", "seen"), *lines])
    named = "run", path, "--field", "published=filed"
    assert "--field published=NAME" in broadsheet("run", path).stderr
    assert "12 in place of" in broadsheet.ok(*named)
    assert "12 already stored" in broadsheet.ok("run", path)
    assert broadsheet.rows("SELECT count(*), count(published_at) FROM news.articles") == [(12, 12)]
    (dated := new_command()).ok(*named)
    dates = "SELECT evidence_sentence, event_date FROM news.facts ORDER BY 1"
    assert broadsheet.facts() == dated.facts() != []
    assert broadsheet.rows(dates) == dated.rows(dates)
    assert_consistent(broadsheet)


def test_the_last_word_on_day_and_month_holds(broadsheet, tmp_path):
    (path := tmp_path / "a.csv").write_text("text,date\nIt shut.,03/04/2024\nIt shut.,05/04/2024")
    for options, days in (
        ([], [None]),
        (["--day-first"], ["2024-04-03", "2024-04-05"]),
        (["--month-first"], ["2024-03-04", "2024-05-04"]),
        (["--day-first"], ["2024-04-03", "2024-04-05"]),
    ):
        broadsheet.ok("ingest", path, *options)
        found = broadsheet.rows("SELECT published_at::date FROM news.articles ORDER BY 1")
        assert found == [(day,) for day in days], options


RETURNS = [
    edited(APPOINTEE, text=NEWS[APPOINTEE]["text"] + " ", url=NEWS[APPOINTEE]["url"] + "?utm_a=1"),
    edited(APPOINTEE, id="another", url="https://marketminute.example/?p=85"),
    edited(APPOINTEE, id=None, url=None, published=None),
    edited(APPOINTEE, ("nine years", "ten years")),
]


def test_a_removed_article_stays_removed_until_that_is_undone(demo, file):
    demo.ok("correct", "remove-article", 85)
    assert "4 kept out by a removal" in demo.ok("run", file(*RETURNS))
    assert "Priya Raman" not in values(demo)
    assert demo.rows(COUNT) + demo.rows("TABLE news.earlier_versions") == [(102,)]
    demo.ok("correct", "undo", 1)
    assert "Priya Raman" in values(demo)
    assert demo.rows(f"{COUNT} WHERE text ~ 'Raman.*ten years'") + demo.rows(COUNT) == [
        (1,),
        (103,),
    ]


def whole_rows(command):
    """All that users see of each row, by its id."""
    return dict(
        command.rows("""
        SELECT row_id, array_agg(concat(f, c, e) ORDER BY cell_id, article_id) FROM news.facts f
        JOIN news.cells c USING (row_id) JOIN news.evidence e USING (cell_id) GROUP BY 1""")
    )


def test_removing_a_source_changes_only_rows_that_cite_it_and_undoing_restores_all(demo):
    def everything():
        views = ("catalog", "catalog_columns", "entities", "events", "articles")
        return whole_rows(demo), [demo.rows(f"SELECT * FROM news.{v} v ORDER BY v") for v in views]

    before = rows, _ = everything()
    # Of several kinds of event, of an original that has copies, and of one report among several.
    sources = ("marketminute.example", NEWS[COPIED]["source"], "lakeshoretribune.example")
    for correction, source in enumerate(sources, 1):
        citing = f"""SELECT row_id FROM news.cells JOIN news.evidence USING (cell_id)
            JOIN news.articles USING (article_id) WHERE source = '{source}'"""
        cited = {id_ for (id_,) in demo.rows(citing)}
        demo.ok("correct", "remove-source", source)
        left = whole_rows(demo)
        changed = {id_ for id_ in {*rows, *left} if rows.get(id_) != left.get(id_)}
        assert changed == cited != set(), source
        assert_consistent(demo)
        demo.ok("correct", "undo", correction)
        assert everything() == before, source


def test_a_table_outlasts_the_removal_of_the_news_that_it_was_learnt_from(broadsheet, file):
    broadsheet.ok("run", file(*PLAIN_NEWS))
    before = whole_rows(broadsheet)
    for source in ("outlet-0", "outlet-1", "outlet-2"):
        broadsheet.ok("correct", "remove-source", source)
    left = whole_rows(broadsheet)
    assert (len(left), len(broadsheet.json("tables"))) == (3, 2)
    assert left == {id_: before[id_] for id_ in left}
    for correction in (2, 1, 3):
        broadsheet.ok("correct", "undo", correction)
    assert whole_rows(broadsheet) == before


@pytest.mark.usefixtures("client_tools")
def test_a_purge_leaves_nothing_of_any_version_in_a_backup(demo, file):
    secrets = [
        *("previously treasurer of", "demand for knee implants", "Priya Raman", "priya-raman"),
        *("Meera Nair", "Arden Medical"),
    ]
    ((row,),) = demo.rows("SELECT row_id FROM news.cells WHERE value = 'Priya Raman'")
    demo.ok("correct", "reject-row", row)
    demo.ok("run", file(*CORRECTED))
    assert "is not removed" in demo("correct", "purge", 105).stderr
    with connect(demo.url) as run:  # So that the purge has to complete the removal.
        take_turn(run)
        demo.ok("correct", "remove-article", 105)
    before = dump(demo)
    assert [words for words in secrets if holds(before, words)] == secrets
    assert "with their versions: 2" in demo.ok("correct", "purge", 105)
    facts = demo.facts()
    for step in (["discover"], ["run", file(*RETURNS, *NEWS.values())], ["discover", "--rebuild"]):
        demo.ok(*step)
        after = dump(demo)
        assert [words for words in secrets if holds(after, words)] == [], step
    assert (demo.rows(COUNT), demo.facts()) == ([(102,)], facts)
    assert "was purged" in demo("correct", "undo", 2).stderr
    demo.ok("correct", "undo", 1)
    assert_consistent(demo)


def test_purging_a_source_names_the_copies_and_outlasts_an_undoing(demo):
    demo.ok("correct", "remove-source", NEWS[COPIED]["source"])
    left = demo.rows(COUNT)
    assert "are not removed: articles 15" in demo.ok("correct", "purge", "--all")
    demo.ok("correct", "undo", 1)
    assert demo.rows(COUNT) == left < [(103,)]
    assert_consistent(demo)
