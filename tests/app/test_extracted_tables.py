"""Trained extractors in the nightly run. All reports are invented."""

import json

import pytest

from broadsheet.extractors.lessons import read_seeds
from discovery.extractors.seeds import seeds
from tests.app.test_extractor import labelled
from tests.app.test_nights import assert_consistent
from tests.invented_reports import reports

THEFTS = "SELECT row_id, loot, owner, thief, event_date FROM discovered.thefts ORDER BY 1"
FIRMS = "Norvik Belmar Castor Delphos Embry Fenwick Garrow Halden Ivers Jessop Kendal Larkin"
FINE = "A judge fined {} {} for fraud."


def test_an_extractor_publishes_a_table_that_grows_and_keeps_its_ids(broadsheet, tmp_path):
    def night(day, text):
        article = {"text": text, "published": f"2024-03-{day}T12:00:00Z"}
        (tmp_path / "night.jsonl").write_text(json.dumps(article))
        return broadsheet("run", tmp_path / "night.jsonl")

    settings = broadsheet.home / "settings.toml"
    settings.write_text('extractors = ["thefts"]')
    first = "Masked robbers stole a tractor from Ana Okoro on Monday."
    assert "There is no extractor 'thefts'" in night(12, first).stderr
    training = "extractor", "train", "thefts", *labelled(tmp_path, reports(60))
    broadsheet.ok(*training)
    night(13, "The museum will show a boat in the spring.")
    night(14, "The council opened a library in Leeds.")
    night(20, "Armed burglars stole a truck from Tom Varga on Tuesday.")
    rows = [
        (1, "tractor", "Ana Okoro", "Masked robbers", "2024-03-11"),
        (2, "truck", "Tom Varga", "Armed burglars", "2024-03-19"),
    ]
    assert broadsheet.rows(THEFTS) == rows
    assert broadsheet.rows("SELECT DISTINCT origin FROM news.cells") == [("extractor",)]
    assert_consistent(broadsheet)

    broadsheet.ok(*training, "--method", "glacier-light")
    assert "Publishing" in broadsheet("discover").stderr
    assert broadsheet.rows(THEFTS) == rows
    settings.write_text("")
    broadsheet.ok("discover")
    assert broadsheet.rows(THEFTS) == []


@pytest.fixture
def fines(broadsheet, tmp_path):
    """Switches on an extractor of fines, and gives a way to run it on texts, one a day."""
    names = FIRMS.split()
    training = [
        (f"fine-{n}", FINE.format(firm, price), {"firm": firm, "fine": price})
        for n in range(30)
        for firm, price in [(f"{names[n % len(names)]} Corp", f"${n + 2} million")]
    ]
    broadsheet.ok("extractor", "train", "fines", *labelled(tmp_path, training + reports(30)[::2]))
    settings = 'extractors = ["fines"]'
    (broadsheet.home / "settings.toml").write_text(settings)

    def run(texts):
        lines = (
            json.dumps({"text": text, "published": f"2024-03-{day}T12:00:00Z"})
            for day, text in texts.items()
        )
        (tmp_path / "night.jsonl").write_text("\n".join(lines))
        broadsheet.ok("run", tmp_path / "night.jsonl")

    return run


def test_an_extractor_is_shown_the_sentences_that_a_run_would_skim_over(fines, broadsheet):
    chatter = "It is a question that many of us ask ourselves when the evenings grow long and dark."
    fines({12: f"{FINE.format('Tarn Corp', '$5 million')} {chatter}"})
    ((parse,),) = broadsheet.rows("SELECT encode(parse, 'escape') FROM broadsheet_private.parses")
    assert chatter in parse


def test_a_revised_number_makes_no_second_row(fines, broadsheet):
    fines({12: FINE.format("Mowbray Corp", "$40 million")})
    fines({13: FINE.format("Mowbray Corp", "$45 million") + " It will appeal."})
    assert broadsheet.rows("SELECT row_id, fine FROM discovered.fines") == [(1, 45e6)]
    numbers = "SELECT number FROM news.evidence WHERE number > 0 ORDER BY 1"
    assert broadsheet.rows(numbers) == [(40e6,), (45e6,)]


def test_a_rebuild_in_parts_keeps_an_extractors_columns(fines, broadsheet, monkeypatch):
    fines({10: "The mayor praised the library.", 12: FINE.format("Mowbray Corp", "$40 million")})
    before = broadsheet.json("show", "fines")
    monkeypatch.setattr("broadsheet.steps.update.ARTICLES_AT_ONCE", 1)
    broadsheet.ok("discover", "--rebuild")
    assert broadsheet.json("show", "fines") == before != []


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("[_] acquire", ["<subject> acquire", "was acquired by <np>"]),
        ("lay off [_]", ["lay off <object>", "<subject> was laid off"]),
        ("sue for [_]", ["sue for <np>", "was sued for <np>"]),
        ("cut job at [_]", ["job at <np>"]),
        ("lawsuit against [_]", ["lawsuit against <np>"]),
        ("acquisition [_]", ["acquisition of <np>"]),
        ("arrest: [_]", []),
    ],
)
def test_a_pattern_gives_a_seed_for_each_voice(pattern, expected):
    assert seeds(pattern) == expected


def test_a_tables_patterns_are_listed_and_make_a_file_of_seeds(published, tmp_path):
    assert "acquire [_]" in [row["pattern"] for row in published.json("patterns", "acquisitions")]
    (tmp_path / "seeds.txt").write_text(published.ok("patterns", "acquisitions", "--seeds"))
    assert "<subject> was acquired" in read_seeds(tmp_path / "seeds.txt")
