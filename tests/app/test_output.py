import os
import subprocess
import sys

import pytest

from broadsheet.cli.jobs import DEMO_NEWS

MIXED = """SELECT DATE '2024-03-01' AS day, TIMESTAMPTZ '2024-03-01 10:00+02' AS moment,
    NULL AS nothing, 58000000.50 AS price, true AS yes,
    ARRAY['a', 'b'] AS list, E'é,"\\n' AS text"""


def test_csv(broadsheet):
    assert broadsheet.csv("sql", MIXED) == [
        ["day", "moment", "nothing", "price", "yes", "list", "text"],
        [
            "2024-03-01",
            "2024-03-01T08:00:00+00:00",
            "",
            "58000000.50",
            "true",
            '["a","b"]',
            'é,"\n',
        ],
    ]


def test_json(broadsheet):
    assert [tuple(row.values()) for row in broadsheet.json("sql", MIXED)] == [
        ("2024-03-01", "2024-03-01T08:00:00Z", None, 58000000.5, True, ["a", "b"], 'é,"\n')
    ]
    assert broadsheet.json("sql", "SELECT 1 AS a, 'NaN'::numeric AS a") == [{"a": 1, "a:2": None}]


def test_no_match_is_an_empty_result(broadsheet):
    assert broadsheet.json("tables", "eruption") == []
    assert broadsheet.csv("sql", "SELECT 1 AS n WHERE false") == [["n"]]


def test_only_the_table_format_is_cut_short_and_says_so(broadsheet):
    query = "SELECT generate_series(1, 3000)"
    assert len(broadsheet.json("sql", query)) == len(broadsheet.csv("sql", query)) - 1 == 3000
    assert "first 1,000 rows" in broadsheet("sql", query).stderr


def test_text_steers_neither_terminal_nor_spreadsheet(broadsheet):
    assert broadsheet.ok("sql", r"SELECT E'a\x1b[2J\nb' AS t") == "t\n-------\na [2J b\n"
    query = "SELECT '=1+1', '@SUM(A1)', '-2+3', ' +1', 'a=b', -5"
    assert broadsheet.csv("sql", query)[1] == ["'=1+1", "'@SUM(A1)", "'-2+3", "' +1", "a=b", "-5"]


def test_csv_has_no_escapes_in_its_header_or_rows_and_json_keeps_them(broadsheet):
    query = "SELECT E'a\\x1b[2J\\u009b\\tb' AS \"x\x1b[1m\""
    assert broadsheet.csv("sql", query) == [["x [1m"], ["a [2J \tb"]]
    assert broadsheet.json("sql", query) == [{"x\x1b[1m": "a\x1b[2J\x9b\tb"}]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sql", "SELECT titel FROM news.articles"], 'column "titel" does not exist. Perhaps'),
        (["sql", "DROP VIEW news.facts"], "one SELECT that only reads"),
        (["show", "nothing"], "no table named 'nothing'"),
        (["run", "missing.jsonl"], "missing.jsonl: no such file"),
    ],
)
def test_errors_are_one_line(broadsheet, arguments, message):
    done = broadsheet(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert message in done.stderr


def test_output_is_utf8_in_any_locale(broadsheet, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    query = broadsheet.start("sql", "SELECT chr(233) AS letter", "--format", "csv")
    assert query.communicate()[0].split() == ["letter", "é"]


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "broadsheet", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "argparse" in imported
    assert not imported & {"numpy", "spacy", "sqlalchemy", "psycopg", "rich", "scrapy"}


def test_work_goes_on_when_nobody_reads_its_progress(broadsheet, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    # The bad line is reported before the articles are stored.
    (news := tmp_path / "news.jsonl").write_bytes(b"{broken\n" + DEMO_NEWS.read_bytes())
    command = [sys.executable, "-m", "broadsheet", "ingest", news]
    environment = os.environ | broadsheet.environment
    done = subprocess.run(command, env=environment, stdout=writer, stderr=writer)
    os.close(writer)
    assert done.returncode == 0
    assert broadsheet.rows("SELECT count(*) FROM news.articles") == [(103,)]
