from importlib.metadata import version
from pathlib import Path

import pytest

from broadsheet.cli.arguments import parse_arguments


@pytest.mark.parametrize(
    ("mixed", "orderly"),
    [
        ("run a.csv --field text=story b.csv", "run a.csv b.csv --field text=story"),
        ("export a.xlsx --min-reports 2 fines", "export a.xlsx fines --min-reports 2"),
        (
            "backfill 2024-03-01 2024-03-02 --field text=story a.csv",
            "backfill 2024-03-01 2024-03-02 a.csv --field text=story",
        ),
        ("extractor apply mine a --format csv b", "extractor apply mine a b --format csv"),
    ],
)
def test_an_option_may_stand_anywhere(mixed, orderly):
    assert parse_arguments(mixed.split()) == parse_arguments(orderly.split())


def test_a_path_after_two_dashes_is_no_option():
    assert parse_arguments(["ingest", "--", "-a.csv"]).paths == [Path("-a.csv")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("serve --port 65536", "serve: error: argument --port: 65536 is too large"),
        ("airflow --port 65536", "airflow: error: argument --port: 65536 is too large"),
        ("serve --time-limit nan", "not a number above 0"),
        (f"show fines --limit {2**63}", "too large"),
        ("show fines arrests", "unrecognized arguments: arrests"),
        ("watch send mine json://127.0.0.1/secret", "after a --notify of its own"),
        ("--quiet run", "unrecognized arguments: --quiet"),
        ("run --sources mine.toml a.csv", "run: error: give either files or sources"),
    ],
)
def test_wrong_arguments_are_named(capsys, arguments, message):
    with pytest.raises(SystemExit, match="2"):
        parse_arguments(arguments.split())
    assert message in capsys.readouterr().err


def test_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        parse_arguments(["--version"])
    assert capsys.readouterr().out == f"broadsheet {version('broadsheet')}\n"
