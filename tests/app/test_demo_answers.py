"""The demo's counts and sums, against the model-labelled answers to its invented news."""

import json
from collections import Counter
from pathlib import Path

import pytest

ANSWERS = Path(__file__).with_name("demo-answers.jsonl").read_text("utf-8").splitlines()
STORY_OF = {answer["id"]: answer["story"] for answer in map(json.loads, ANSWERS)}
# The table of each type, and the role and column that are summed.
TABLES = {
    "acquisition": ("acquisitions", "price", "price"),
    "appointment": ("appointments", None, None),
    "earthquake": ("earthquakes", "killed", "killed"),
    "lawsuit": ("lawsuits", None, None),
    "match": ("matches", None, None),
    "sentencing": ("sentencings", "term", "sentence"),
}
# These may have no row: the reader takes them for another kind, or is so unsure that a processor's
# rounding decides. The last three are forecasts, which the answers count as plans.
DOUBTFUL = {"sa-042", "sa-078", "sa-034", "sa-015", "sa-023", "sa-073", "sa-020", "sa-063"}


def rows_by_story(published, kind):
    rows = published.rows(f"""
        SELECT min(external_id) FROM discovered.{TABLES[kind][0]} JOIN news.cells USING (row_id)
        JOIN news.evidence USING (cell_id) JOIN news.articles USING (article_id) GROUP BY row_id""")
    return Counter(STORY_OF[id_] for (id_,) in rows)


def happenings(published, kind):
    """Each story's reports of it."""
    missed = DOUBTFUL.difference(rows_by_story(published, kind))
    found = {}
    for answer in map(json.loads, ANSWERS):
        for event in answer["events"]:
            if event["type"] == kind and event["status"] in ("happened", "planned"):
                found.setdefault(answer["story"], []).append(event)
    return {story: events for story, events in found.items() if story not in missed}


@pytest.mark.parametrize("kind", TABLES)
def test_each_happening_has_one_row_for_each_party_and_nothing_else_has_any(published, kind):
    assert rows_by_story(published, kind) == {
        story: max(map(len, events[0]["roles"].values()))
        for story, events in happenings(published, kind).items()
    }


@pytest.mark.parametrize("kind", [kind for kind in TABLES if TABLES[kind][1]])
def test_a_sum_has_each_happening_once_at_its_last_figure(published, kind):
    table, role, column = TABLES[kind]
    # In these stories every revision is upwards.
    expected = sum(
        max(event["numbers"].get(role, 0) for event in events)
        for events in happenings(published, kind).values()
    )
    ((total,),) = published.rows(f"SELECT sum({column}) FROM discovered.{table}")
    assert total == pytest.approx(expected)
