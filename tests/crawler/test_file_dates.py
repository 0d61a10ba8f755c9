"""Which column has the date, and whether its day comes first."""

import json

import pyarrow
import pyarrow.parquet
import pytest

from crawler.files import Problem, read_articles


def days(items):
    return [str(i.published_at)[:10] for i in items if not isinstance(i, Problem)]


def problems(items):
    return [str(item) for item in items if isinstance(item, Problem)]


@pytest.mark.parametrize(
    "content",
    [
        "text,filed\na,2024-03-04\nb,2024-03-25",
        "text,Datum,words\na,04/03/2024,45000\nb,25/03/2024,45001",
        "text,created_utc\na,1709546400\nb,1711360800",
        "text,date,when\na,,20240304\nb,,20240325",
        "text,filed,scraped_at\na,4 March 2024,2024-06-01\nb,25 March 2024,2024-06-01",
    ],
)
def test_the_only_column_of_dates_is_used(read, content):
    items = read("a.csv", content)
    assert (days(items), problems(items)) == (["2024-03-04", "2024-03-25"], [])


def test_it_may_be_nested_or_in_parquet(read, tmp_path):
    record = {"text": "a", "thread": {"filed": "2024-03-04"}}
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([record]), tmp_path / "a.parquet")
    read("a.jsonl", json.dumps(record))
    assert days(read_articles([tmp_path])) == ["2024-03-04"] * 2


def test_of_several_the_user_is_asked_to_name_one(read):
    content = "text,filed,edited\na,2024-03-04,2024-05-01"
    items = read("a.csv", content)
    assert days(items) == ["None"]
    assert "'edited' or 'filed' may be the date; name it with --field pub" in problems(items)[0]
    assert days(read("a.csv", content, {"published": "filed"})) == ["2024-03-04"]


def test_a_number_that_may_be_an_id_is_not_taken_for_a_date(read):
    items = read("a.csv", "text,ref\na,45000")
    assert days(items) == ["None"] and "'ref' may be the date" in problems(items)[0]


def test_a_missing_date_is_not_made_up_from_another_column(read):
    items = read("a.csv", "text,date,edited\na,2024-03-04,2024-05-01\nb,,2024-05-01")
    assert (days(items), problems(items)) == (["2024-03-04", "None"], [])


@pytest.mark.parametrize(
    ("date", "day_first", "day", "said"),
    [
        ("03/04/2024", True, "2024-04-03", None),
        ("03/04/2024", False, "2024-03-04", None),
        ("03.04.2024", False, "2024-03-04", None),
        ("24-03-04", True, "2004-03-24", None),
        ("2024/03/04", True, "2024-03-04", None),
        ("03/04/2024", None, "None", "give --day-first or --month-first"),
        ("24-03-04", None, "None", "day and year cannot be told apart"),
        ("03/25/2024", True, "None", "does not fit --day-first"),
        ("25/03/2024", False, "None", "does not fit --month-first"),
    ],
)
def test_the_user_settles_the_order(read, date, day_first, day, said):
    items = read("a.csv", f"text,date\na,{date}", day_first=day_first)
    assert days(items) == [day]
    assert [said in problem for problem in problems(items)] == [True] * bool(said)
