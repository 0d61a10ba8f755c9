"""What release 0.1.0 stored opens whole.

That release made the backup: the demo's invented news, then corrected versions of three articles
(1, 85 and 101), five corrections, a verdict, an extractor and a view of the user's own.
"""

import os
import subprocess
from pathlib import Path

import psycopg
import pytest

from broadsheet.cli.jobs import DEMO_NEWS
from broadsheet.home import cache_folder
from storage.browsing import verdicts
from storage.database import connect
from storage.embedded import programs
from tests.app.test_nights import assert_consistent

BACKUP = Path(__file__).parent / "release-0.1.0.dump"
VIEWS = """SELECT table_schema || '.' || table_name,
        string_agg(quote_ident(column_name), ', ' ORDER BY ordinal_position)
    FROM information_schema.columns
    WHERE table_schema IN ('news', 'discovered', 'public') GROUP BY 1"""
# The release's views, each with the columns that any reader fills again.
RELEASED = {
    "organization_acquires_organization": "acquiring_organization acquired_organization amount",
    "organization_appoints_person": "organization person position person_age",
    "person_beats_person": "beating_person beaten_person score",
    "person_sentenced": "person duration sentenced_for age",
    "tenant_sues_organization": "tenant organization",
    "quakes": "place magnitude killed",
    "earthquakes": "place magnitude killed",
}
CELLS = "SELECT row_id, table_name, column_name, value FROM news.cells"
REJECTED_ROW, FIXED_ROW = 6, 3
# The release took a sentence about a bedroom for an appointment.
MISREAD_ROW = 52

pytestmark = pytest.mark.usefixtures("client_tools")


def contents(url, views):
    with psycopg.connect(url) as connection:
        return {
            view: sorted(map(str, connection.execute(f"SELECT {columns} FROM {view}")))
            for view, columns in views
        }


def test_its_database_and_its_backup_show_all_that_they_showed(new_command, database_url):
    in_place, restored = new_command(database_url), new_command(database_url)
    subprocess.run(["pg_restore", "--no-owner", "--dbname", in_place.url, BACKUP], check=True)
    with psycopg.connect(in_place.url) as connection:
        views = connection.execute(VIEWS).fetchall()
    released = contents(in_place.url, views)
    sizes = [len(released[view]) for view in ("news.articles", "news.verdicts", "public.mine")]
    assert sizes == [105, 1, 6]
    restored.ok("db", "restore", BACKUP)
    for command in (in_place, restored):
        assert "thefts" in command.ok("extractor", "list")
        assert contents(command.url, views) == released


@pytest.fixture(scope="module")
def upgraded(new_command):
    """After its first run. `views` and `cells` are from before that."""
    command = new_command()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", f"{programs.binaries(cache_folder())}:{os.environ['PATH']}")
        command.ok("db", "restore", BACKUP)
    command.ok("correct", "reject-row", MISREAD_ROW)
    command.ok("correct", "rename-column", "person_sentenced", "sentenced_for", "offence")
    with connect(command.url) as connection, connection.begin():
        while sampled := verdicts.next_row(connection, "organization_acquires_organization"):
            verdicts.judge(connection, sampled, "correct")
    command.views, command.cells = command.rows(VIEWS), command.rows(CELLS)
    command.verdicts = command.rows("SELECT row_id, verdict FROM news.verdicts ORDER BY 1")
    command.summary = command.ok("run", DEMO_NEWS)
    return command


def test_the_first_run_finds_its_corrected_articles(upgraded):
    assert "0 new, 103 already stored" in upgraded.summary
    superseded = "SELECT article_id, superseded_by FROM news.earlier_versions ORDER BY 1"
    assert upgraded.rows(superseded) == [(1, 104), (85, 105)]
    # Its user had removed 101 in favour of its corrected version.
    kept = "SELECT article_id FROM news.articles WHERE external_id = 'a-101'"
    assert upgraded.rows(kept) == [(106,)]
    assert upgraded.rows("SELECT * FROM news.cells WHERE value = 'Priya Raman'") == []
    assert_consistent(upgraded)


def test_every_view_keeps_its_columns_in_their_order(upgraded):
    now = dict(upgraded.rows(VIEWS))
    assert [view for view, had in upgraded.views if not now[view].startswith(had)] == []
    assert len(upgraded.rows("TABLE public.mine")) == 6


@pytest.mark.parametrize("view", RELEASED)
def test_an_old_view_has_values_under_its_old_names(upgraded, view):
    counts = ", ".join(f"count({name}) AS {name}" for name in RELEASED[view].split())
    (filled,) = upgraded.json("sql", f"SELECT {counts} FROM discovered.{view}")
    assert min(filled.values()) >= 2, filled


def test_a_fact_that_is_found_again_keeps_its_row_id(upgraded):
    def by_names(cells):
        rows = {}
        for id_, table, column, value in cells:
            if column in RELEASED.get(table, "").split()[:2]:
                rows.setdefault((table, id_), set()).add((column, value))
        return [
            (id_, (table, frozenset(own))) for (table, id_), own in rows.items() if len(own) == 2
        ]

    before, after = by_names(upgraded.cells), by_names(upgraded.rows(CELLS))
    refound = {fact for _, fact in before} & {fact for _, fact in after}
    assert len(refound) >= 20
    assert refound == {fact for _, fact in set(before) & set(after)}


def test_users_names_and_corrections_hold(upgraded):
    assert {"quakes", "earthquakes"} & {t["table_name"] for t in upgraded.json("tables")} == {
        "quakes"
    }
    offence = "SELECT offence FROM discovered.person_sentenced WHERE person = 'Lorraine Tibbs'"
    assert upgraded.rows(offence) == [("fraud",)]
    fixed = f"SELECT tenant_age FROM discovered.tenant_sues_organization WHERE row_id = {FIXED_ROW}"
    assert upgraded.rows(fixed) == [(35,)]
    assert upgraded.rows(f"SELECT row_id FROM news.facts WHERE row_id = {REJECTED_ROW}") == []


def test_a_verdict_is_kept_and_counts_while_its_row_is_as_judged(upgraded):
    def cells_of(id_, cells):
        return {cell for cell in cells if cell[0] == id_}

    judged = upgraded.rows("SELECT row_id, verdict, is_current FROM news.verdicts ORDER BY 1")
    assert [line[:2] for line in judged] == upgraded.verdicts
    current, now = {id_ for id_, _, is_current in judged if is_current}, upgraded.rows(CELLS)
    assert current
    assert all(cells_of(id_, now) == cells_of(id_, upgraded.cells) for id_ in current)


def test_corrections_whose_rows_are_not_found_again_are_listed(upgraded):
    lapsed = upgraded.rows("SELECT correction_id, row_id FROM news.corrections WHERE lapsed")
    listed = upgraded.json("correct", "list", "--lapsed")
    assert {line["correction_id"] for line in listed} == {id_ for id_, _ in lapsed}
    assert MISREAD_ROW in dict(lapsed).values()
    assert {row for _, row in lapsed} <= {MISREAD_ROW, REJECTED_ROW}
    assert "correct list --lapsed" in upgraded.summary


def test_a_restore_costs_no_view_of_the_users_own(broadsheet):
    broadsheet.ok("db", "url")
    with psycopg.connect(broadsheet.url) as connection:
        connection.execute("CREATE VIEW public.other AS SELECT title FROM news.articles")
    assert "depend" in broadsheet("db", "restore", BACKUP).stderr
    assert broadsheet.rows("TABLE public.other") == []
