"""The Python API, as a notebook uses it."""

import json
import re
import subprocess
import sys
from datetime import UTC, date, datetime
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import broadsheet as api
from broadsheet.cli.jobs import DEMO_NEWS
from crawler.files import Problem, frame_of, read_articles

MANUAL = (Path(__file__).parents[2] / "docs" / "python.md").read_text()
DEAL = "Velmar Group bought Ostrand Foods for $340 million on Monday."


@pytest.fixture
def news(published):
    return api.connect(published.home, database_url=published.url)


def test_the_manuals_code_runs(published, monkeypatch):
    for name, value in published.environment.items():
        monkeypatch.setenv(name, value)
    names = {}
    code = "".join(re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL))
    exec(code.replace("demo=True", ""), names)
    shown = published.json("show", "acquisitions")
    assert list(names["deals"].columns) == list(shown[0])
    assert list(names["deals"].row_id) == [row["row_id"] for row in shown]
    assert set(names["evidence"]["row_id"].to_pylist()) >= set(names["deals"].row_id)
    assert len(names["large"]) == sum((row["price"] or 0) >= 100e6 for row in shown) > 0


def test_importing_changes_no_global_setting():
    script = """if True:
        import gc, logging, os, signal
        def settings():
            root = logging.getLogger()
            return (dict(os.environ), root.level, list(root.handlers), gc.isenabled(),
                    gc.get_freeze_count(), signal.getsignal(signal.SIGINT))
        before = settings()
        from broadsheet import connect, read
        assert settings() == before
        assert not logging.getLogger("broadsheet").handlers"""
    subprocess.run([sys.executable, "-c", script], env={}, cwd=DEMO_NEWS.parents[2], check=True)


def test_columns_have_their_types_with_rows_or_without(news):
    query = """SELECT 1 AS n, 2.5::numeric(3, 1) AS n, date '2024-03-01' AS day, '{a,NULL}'::text[],
        timestamptz(0) '2024-03-01 10:00+02' AS at, '{"a": 1}'::jsonb, inet '192.0.2.1', true b"""
    found = news.sql(query)
    assert found.to_pylist() == [
        {
            **{"n": 1, "n:2": 2.5, "day": date(2024, 3, 1), "text": ["a", None]},
            **{"at": datetime(2024, 3, 1, 8, tzinfo=UTC), "jsonb": '{"a":1}'},
            **{"inet": "192.0.2.1", "b": True},
        }
    ]
    assert news.sql(f"{query} LIMIT 0").schema == found.schema
    assert news.table("acquisitions", limit=0).schema.field("price").type == pa.float64()
    assert news.tables("takeover")["table_name"][0].as_py() == "acquisitions"
    assert news.sql("SELECT %s::text AS t", ["'; --"])["t"].to_pylist() == ["'; --"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda news: news.table("acquisition"), "Try acquisitions"),
        (lambda news: news.table("acquisitions", limit="1; --"), "not a whole number"),
        (lambda news: news.sql("DELETE FROM broadsheet_private.runs"), "only reads"),
        (lambda news: news.sql("SELECT ARRAY[[1], [2]]"), "Cast its column to text"),
        (lambda news: news.run(None), "from a NoneType"),
        (lambda news: news.run(pl.LazyFrame({"text": [DEAL]})), r"collect\(\)"),
        (lambda _: api.read([{"words": DEAL}]), 'fields={"text": NAME}'),
        (lambda _: api.read(DEAL, min_probability=50), "up to 1"),
    ],
)
def test_a_mistake_raises_one_error_with_its_remedy(news, call, message):
    with pytest.raises(api.Error, match=message):
        call(news)


def test_the_demo_must_have_run_and_no_password_is_shown(news, published):
    with pytest.raises(api.Error, match="Run `broadsheet demo`"):
        api.connect(published.home, demo=True)
    assert repr(news) == f"<Broadsheet in {published.home}>"


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.Table.from_pylist, iter])
def test_a_frame_gives_the_articles_that_its_file_gives(make):
    records = [json.loads(line) for line in DEMO_NEWS.read_text().splitlines()]
    assert list(read_articles([frame_of(make(records))])) == list(read_articles([DEMO_NEWS]))


def test_missing_values_and_an_index_of_dates():
    days = pd.to_datetime(["2024-03-01 23:30", None, "2024-03-03 00:00"]).tz_localize("US/Eastern")
    frame = pd.DataFrame({"id": [7, None, 9], "text": [DEAL, DEAL, pd.NA]}, index=days)
    first, second, lost = read_articles([frame_of(frame)])
    assert (first.external_id, first.published_at.isoformat()) == ("7", "2024-03-01T23:30:00-05:00")
    assert (second.external_id, second.published_at) == (None, None)
    assert lost == Problem("<DataFrame>", 3, "empty text")


def test_texts_are_read_by_their_position_and_nothing_is_stored(tmp_path):
    found = api.read(pd.Series([None, DEAL, DEAL]), home=tmp_path)
    assert found["external_id"].to_pylist() == ["1"] * 3 + ["2"] * 3
    assert api.read(" ", home=tmp_path) == found.slice(0, 0)
    assert list(tmp_path.iterdir()) == []


def test_a_run_takes_a_frame_and_tells_what_it_skipped(broadsheet, capsys, tmp_path):
    # A copy is not parsed, which spares the run's process the loading of the models.
    (original := tmp_path / "first.jsonl").write_text(DEMO_NEWS.read_text().splitlines()[0])
    broadsheet.ok("run", original)
    first = json.loads(original.read_text())
    frame = pd.DataFrame({"copy": [first["text"], ""], "outlet": "Echo", "day": "2024-03-12"})
    news = api.connect(broadsheet.home, database_url=broadsheet.url)
    assert news.run(frame, fields={"text": "copy"}) == api.Run(2, 1, {"empty text": 1}, 0, 0, 0, [])
    assert "Publishing" in capsys.readouterr().err
    stored = news.sql("SELECT source FROM news.articles WHERE copy_of = 1")
    assert stored.to_pylist() == [{"source": "Echo"}]
