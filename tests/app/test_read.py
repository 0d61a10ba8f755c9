"""`broadsheet read`, on invented news."""

import json
import shutil

import pytest

from broadsheet.cli.jobs import DEMO_NEWS
from broadsheet.steps import analyse
from discovery.reader.weights import MANIFEST, SHIPPED

TEXT = "Velmar Group bought Ostrand Foods for $340 million on Monday."


@pytest.fixture
def news(tmp_path):
    path = tmp_path / "news.jsonl"
    path.write_text(json.dumps({"id": "a-1", "text": TEXT}))
    return path


def test_a_line_for_each_argument(broadsheet, news):
    lines = broadsheet.json("read", news)
    assert [(line["role"], line["value"]) for line in lines] == [
        ("buyer", "Velmar Group"),
        ("target", "Ostrand Foods"),
        ("price", "$340 million"),
    ]
    shared = ("external_id", "report", "kind", "status", "trigger", "sentence")
    for line in lines:
        assert [line[key] for key in shared] == [
            *("a-1", 1, "acquisition", "happened", "bought", TEXT)
        ]
        assert line["date_words"].endswith("Monday")
        assert TEXT[line["start_char"] : line["end_char"]] == line["value"]
    assert broadsheet.json("read", news, "--min-probability", "1") == []


def test_two_workers_give_what_one_gives(broadsheet, news, monkeypatch):
    monkeypatch.setattr(analyse, "BATCH", 3)
    news.write_text("\n".join(DEMO_NEWS.read_text().splitlines()[:9]))
    results = []
    for workers in (1, 2):
        (broadsheet.home / "settings.toml").write_text(f"workers = {workers}")
        results.append(broadsheet.json("read", news))
    assert len(results[0]) > 15
    assert results[0] == results[1]


def test_the_setting_names_other_weights(broadsheet, news):
    (broadsheet.home / "settings.toml").write_text('reader = "mine"')
    refused = broadsheet("read", news, "--format", "csv")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "lacks reader.json" in refused.stderr

    manifest = shutil.copytree(SHIPPED, broadsheet.home / "mine") / MANIFEST
    assert len(broadsheet.json("read", news)) == 3
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"threshold": 1}))
    assert broadsheet.json("read", news) == []
