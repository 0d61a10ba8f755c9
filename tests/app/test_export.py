import csv
import json
import resource
import sqlite3
from contextlib import closing
from datetime import date, datetime

import psutil
import pytest
from openpyxl import load_workbook
from pyarrow import parquet

from broadsheet.export.xlsx import write_xlsx
from storage.browsing.snapshot import Sheet
from tests.app.hostile import FORMULA, MARKUP, QUOTES, RICH_TEXT, SECRET, publish_hostile_news

FORMATS = ["csv", "jsonl", "parquet", "xlsx", "sqlite"]


@pytest.fixture(scope="module")
def hostile(new_command):
    command = new_command()
    publish_hostile_news(command.url)
    return command


def read(path, part=None):
    """A sheet's records, read as another program would. `part` is None for the first."""
    if path.suffix == ".xlsx":
        book = load_workbook(path)
        header, *rows = book[part or book.sheetnames[0]].values
        return [dict(zip(header, row, strict=True)) for row in rows]
    if path.suffix == ".sqlite":
        with closing(sqlite3.connect(path)) as database:
            database.row_factory = sqlite3.Row
            name = part or database.execute("SELECT name FROM sqlite_master").fetchone()[0]
            return [dict(row) for row in database.execute(f"SELECT * FROM {name}")]
    path = path.with_suffix(f".{part}{path.suffix}") if part else path
    if path.suffix == ".parquet":
        return parquet.read_table(path).to_pylist()
    with path.open(encoding="utf-8", newline="") as file:
        assert path.suffix != ".csv" or file.read(1) == "\ufeff"
        return list(csv.DictReader(file) if path.suffix == ".csv" else map(json.loads, file))


@pytest.mark.parametrize("form", FORMATS)
def test_a_table_comes_with_its_evidence_and_a_note(hostile, tmp_path, form):
    path = tmp_path / f"my export.{form}"
    hostile.ok("export", path, "attack")
    rows = sorted(read(path), key=lambda row: row["event_date"])
    formula = f"'{FORMULA}" if form == "csv" else FORMULA
    assert [row["who"] for row in rows] == [MARKUP, formula, QUOTES, "Story"]
    assert rows[1]["whom"].strip() == RICH_TEXT
    tolls = ["", "-2.5", "", "7"] if form == "csv" else [None, -2.5, None, 7]
    assert [row["toll"] for row in rows] == tolls
    typed = {"parquet": date(2024, 3, 2), "xlsx": datetime(2024, 3, 2)}
    assert rows[0]["event_date"] == typed.get(form, "2024-03-02")

    evidence = read(path, "evidence")
    assert {line["row_id"] for line in evidence} == {row["row_id"] for row in rows}
    assert {"It was 3.", "It was 7."} <= {line["sentence"] for line in evidence}
    about = {(line["item"], line["value"]): line["count"] for line in read(path, "about")}
    assert int(about["table", "attack"]) == 4
    assert int(about["source", "Copycat"]) == 1
    assert {"exported_at", "run_id"} <= {item for item, _ in about}
    assert SECRET not in str([rows, evidence, about])
    with pytest.raises((FileNotFoundError, KeyError, sqlite3.OperationalError)):
        read(path, "articles")

    hostile.ok("export", path, "attack", "--articles", "--force", "--min-reports", 2)
    assert [row["who"] for row in read(path)] == ["Story"]
    assert [SECRET in article["text"] for article in read(path, "articles")] == [True] * 3


@pytest.mark.parametrize("form", FORMATS)
def test_all_tables_hold_every_published_row(published, tmp_path, form):
    path = tmp_path / f"all.{form}"
    published.ok("export", path)
    names = [table["table_name"] for table in published.json("tables")]
    if form in ("xlsx", "sqlite"):
        rows = [row for name in names for row in read(path, name[: 31 if form == "xlsx" else None])]
        assert len(read(path, "catalog")) == len(names)
    else:
        rows = read(path)
        cells = next(row["cells"] for row in rows if row["table_name"] == "acquisitions")
        assert "buyer" in (cells if form == "jsonl" else json.loads(cells))
    wanted = published.rows("SELECT row_id FROM news.facts WHERE published ORDER BY 1")
    assert sorted((int(row["row_id"]),) for row in rows) == wanted
    assert ("run_id", "1") in [(line["item"], line["value"]) for line in read(path, "about")]


@pytest.mark.parametrize("form", ["csv", "jsonl", "parquet"])
def test_each_of_several_tables_gets_a_file_with_its_own_columns(hostile, tmp_path, form):
    path = tmp_path / f"all.{form}"
    hostile.ok("export", path)
    assert list(read(path, "attack")[0]) == list(hostile.json("show", "attack")[0])
    assert sorted(row["who"] for row in read(path, "evidence.table")) == ["Ada", "Witness"]
    assert len(read(path)) == len(read(path, "attack")) + 2 == 6
    assert "sentence" in read(path, "evidence")[0]


def test_a_status_chooses_rows_and_marks_those_left_out(hostile, published, tmp_path):
    hostile.ok("export", tmp_path / "no.jsonl", "--status", "denied")
    ((together,), (own,)) = read(tmp_path / "no.jsonl"), read(tmp_path / "no.jsonl", "attack")
    assert (together["left_out_as"], together["cells"]["who"]) == ("denied", "Denier")
    assert (own["left_out_as"], own["toll"]) == ("denied", 40)

    done = published("export", tmp_path / "soon.jsonl", "--status", "planned")
    wanted = published.rows("SELECT row_id FROM news.facts WHERE published AND status = 'planned'")
    assert {(row["row_id"],) for row in read(tmp_path / "soon.jsonl")} == set(wanted)
    assert f"rows: {len(wanted)}, of which planned: {len(wanted)}." in done.stderr


def test_the_note_counts_planned_rows_apart(published, tmp_path):
    published.ok("export", path := tmp_path / "all.sqlite")
    about = {(line["item"], line["value"]): line["count"] for line in read(path, "about")}
    tables = published.rows("SELECT table_name, row_count, planned_count FROM news.catalog")
    assert any(0 < planned < rows for _, rows, planned in tables)
    for name, rows, planned in tables:
        counts = [about[item, name] for item in ("table", "happened", "planned")]
        assert counts == [rows, rows - planned, planned]


def test_a_renamed_column_comes_once_and_a_hidden_one_not_at_all(broadsheet, tmp_path):
    publish_hostile_news(broadsheet.url)
    broadsheet.ok("correct", "rename-column", "attack", "who", "attacker")
    broadsheet.ok("correct", "hide-column", "attack", "toll")
    broadsheet.ok("export", tmp_path / "a.jsonl", "attack")
    for rows in (read(tmp_path / "a.jsonl"), broadsheet.json("show", "attack")):
        assert list(rows[0])[10:] == ["whom", "whom_id", "attacker", "attacker_id"]


def test_a_workbook_may_have_more_sheets_than_there_can_be_open_files(tmp_path):
    limits, most = resource.getrlimit(resource.RLIMIT_NOFILE), psutil.Process().num_fds() + 50
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, limits[1]))
    try:
        sheets = (Sheet(f"t{n}", {"n": "int4"}, [[n]]) for n in range(most))
        write_xlsx(tmp_path / "a.xlsx", sheets)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert read(tmp_path / "a.xlsx", "t49") == [{"n": 49}]


def test_no_cell_of_a_workbook_is_a_formula_or_a_link(hostile, tmp_path):
    hostile.ok("export", tmp_path / "all.xlsx")
    book = load_workbook(tmp_path / "all.xlsx")
    assert book.sheetnames[:3] == ["attack", "evidence", "evidence_"]
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert FORMULA in [cell.value for cell in cells]
    assert [cell for cell in cells if cell.data_type == "f" or cell.hyperlink] == []


def test_a_workbook_takes_long_names_and_old_dates(tmp_path):
    names = ["x" * 40, "x" * 41, "history"]
    write_xlsx(
        tmp_path / "a.xlsx", [Sheet(n, {"day": "date"}, [[date(1815, 6, 18)]]) for n in names]
    )
    assert load_workbook(tmp_path / "a.xlsx").sheetnames == ["x" * 31, "x" * 29 + "~2", "history~2"]
    assert read(tmp_path / "a.xlsx") == [{"day": "1815-06-18"}]


@pytest.mark.parametrize("form", FORMATS)
def test_an_empty_database_gives_an_empty_export(broadsheet, tmp_path, form):
    broadsheet.ok("export", tmp_path / f"none.{form}")
    assert read(tmp_path / f"none.{form}", "evidence") == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mine.csv"], "mine.evidence.csv exists"),
        (["new.pdf"], "End it in .xlsx"),
        (["no/new.csv"], "no folder"),
        (["mine.csv", "atack", "--force"], "Try attack"),
    ],
)
def test_a_refusal_is_one_line_and_touches_nothing(hostile, tmp_path, arguments, message):
    (tmp_path / "mine.evidence.csv").write_text("my notes")
    done = hostile("export", tmp_path / arguments[0], *arguments[1:])
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert message in done.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["my notes"]


@pytest.mark.parametrize(
    ("limits", "rows"),
    [("--from 2024-03-03", 3), ("--to 2024-03-02", 1), ("--from 2999-01-01", 0)],
)
def test_a_range_may_be_open_at_either_end(hostile, tmp_path, limits, rows):
    hostile.ok("export", tmp_path / "part.csv", "attack", *limits.split())
    assert len(read(tmp_path / "part.csv")) == rows
