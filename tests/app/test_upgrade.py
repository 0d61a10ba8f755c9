"""What release 0.1.0 stored opens whole.

That release made the backup: the demo's invented news, then corrected versions of three articles
(1, 85 and 101), five corrections, a verdict, an extractor and a view of the user's own.
"""

import subprocess
from pathlib import Path

import psycopg
import pytest

from broadsheet.cli.jobs import DEMO_NEWS
from tests.app.test_nights import assert_consistent

BACKUP = Path(__file__).parent / "release-0.1.0.dump"
VIEWS = """SELECT table_schema || '.' || table_name,
        string_agg(quote_ident(column_name), ', ' ORDER BY ordinal_position)
    FROM information_schema.columns
    WHERE table_schema IN ('news', 'discovered', 'public') GROUP BY 1"""

pytestmark = pytest.mark.usefixtures("client_tools")


def contents(url, views):
    with psycopg.connect(url) as connection:
        return {
            view: sorted(map(str, connection.execute(f"SELECT {columns} FROM {view}")))
            for view, columns in views
        }


def test_its_database_and_its_backup_show_all_that_they_showed(new_command):
    in_place, restored = new_command(), new_command()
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


def test_the_next_run_keeps_its_corrections_and_finds_its_corrected_articles(broadsheet):
    broadsheet.ok("db", "restore", BACKUP)
    assert "0 new, 103 already stored" in broadsheet.ok("run", DEMO_NEWS)
    superseded = "SELECT article_id, superseded_by FROM news.earlier_versions ORDER BY 1"
    assert broadsheet.rows(superseded) == [(1, 104), (85, 105)]
    # Its user had removed 101 in favour of its corrected version.
    kept = "SELECT article_id FROM news.articles WHERE external_id = 'a-101'"
    assert broadsheet.rows(kept) == [(106,)]
    assert broadsheet.rows("SELECT value FROM news.cells WHERE origin = 'user'") == [("35",)]
    assert broadsheet.rows("SELECT * FROM news.cells WHERE value = 'Priya Raman'") == []
    assert broadsheet.rows("SELECT count(*) > 5 FROM discovered.quakes") == [(True,)]
    assert_consistent(broadsheet)


def test_a_restore_costs_no_view_of_the_users_own(broadsheet):
    broadsheet.ok("db", "url")
    with psycopg.connect(broadsheet.url) as connection:
        connection.execute("CREATE VIEW public.other AS SELECT title FROM news.articles")
    assert "depend" in broadsheet("db", "restore", BACKUP).stderr
    assert broadsheet.rows("TABLE public.other") == []
