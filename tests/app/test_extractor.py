import csv
import json
from datetime import UTC, datetime

import pytest

from broadsheet.extractors.keys import Key, in_order_of_date
from discovery.records import Article
from tests.invented_reports import reports


def write_articles(path, some):
    path.write_text("".join(json.dumps({"id": id_, "text": text}) + "\n" for id_, text, _ in some))
    return path


def write_answers(path, some, *extra):
    rows = [(id_, *answer) for id_, _, answers in some for answer in answers.items()]
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("article", "role", "value"), *rows, *extra])
    return path


def labelled(folder, some, *extra):
    articles = write_articles(folder / "articles.jsonl", some)
    return "--articles", articles, "--answers", write_answers(folder / "answers.csv", some, *extra)


@pytest.fixture(scope="module")
def trained(new_command, tmp_path_factory):
    command = new_command()
    command.training = labelled(tmp_path_factory.mktemp("training"), reports(60))
    command.figures = command.json("extractor", "train", "thefts", *command.training)
    return command


def test_train_and_score_give_figures_by_role(trained, tmp_path):
    scored = trained.json("extractor", "score", "thefts", *labelled(tmp_path, reports(20, seed=1)))
    for figures, answers in ((trained.figures, 30), (scored, 10)):
        assert [row["role"] for row in figures] == ["loot", "owner", "thief", "(mean)"]
        assert figures[0]["answers"] == answers
        assert figures[-1]["f1"] > 0.85


def test_scoring_on_the_training_articles_is_warned_of(trained):
    assert "trained on 60 of" in trained("extractor", "score", "thefts", *trained.training).stderr


def test_apply_prints_fillers_with_their_sentence(trained, tmp_path):
    theft = "Masked robbers stole a tractor from Ana Okoro on Monday."
    (tmp_path / "new.txt").write_text(f"The museum will show a boat in the spring. {theft}")
    rows = trained.json("extractor", "apply", "thefts", tmp_path / "new.txt")
    assert [(row["external_id"], row["role"], row["value"]) for row in rows] == [
        ("new", "loot", "tractor"),
        ("new", "owner", "Ana Okoro"),
        ("new", "thief", "Masked robbers"),
    ]
    for row in rows:
        assert row["sentence"] == theft
        assert theft[row["start_char"] : row["end_char"]] == row["value"]
        assert 0.5 < row["probability"] < 1
    assert trained.json("extractor", "apply", "thefts", tmp_path, "--min-probability", 1) == []


def test_weak_supervision_versions_and_removal(broadsheet, tmp_path):
    some = reports(60)
    (tmp_path / "seeds.txt").write_text("stole <object>\n\n<subject> was stolen\n")
    weak = (
        *("--relevant", write_articles(tmp_path / "thefts.jsonl", some[1::2])),
        *("--irrelevant", write_articles(tmp_path / "others.jsonl", some[::2])),
        *("--role", "loot=vehicle", "--role", "thief=robber,burglar"),
    )
    name = "o'brien; drop table"
    train = ("extractor", "train", name, *weak, "--method")
    broadsheet.ok(*train, "piper-self", "--seeds", tmp_path / "seeds.txt")
    warnings = broadsheet(*train, "piper-mil", "--role", "pet=animal").stderr
    assert warnings.count("Nothing was learnt") == 1
    assert "learnt for the role 'pet'" in warnings

    def listed():
        return [(row["version"], row["method"]) for row in broadsheet.json("extractor", "list")]

    assert listed() == [(1, "piper-self"), (2, "piper-mil")]
    clues = broadsheet.json("extractor", "explain", name, "--version", 1)
    assert ("loot", "steal <object>") in [(clue["role"], clue["feature"]) for clue in clues]
    broadsheet.ok("extractor", "remove", name, "--version", 2)
    assert listed() == [(1, "piper-self")]
    broadsheet.ok("extractor", "remove", name)
    assert f"no extractor {name!r}" in broadsheet("extractor", "explain", name).stderr


@pytest.mark.parametrize(
    ("action", "extra", "options", "message"),
    [
        ("train", [("report-0-1", "loot", "a yacht")], [], "row 32: the loot 'a yacht' is not in"),
        ("train", [("report-0-1", "looot", "a")], ["--skip-unfound"], "role 'looot'"),
        ("train", [], ["--role", "theif"], "no role 'theif' in the answers. Did you mean 'thief'"),
        ("train", [], ["--role", "loot=vehicle"], "are for --method piper-self"),
        ("train", [], ["--method", "piper-mil", "--role", "loot=vehicel"], "Try vehicle"),
        ("score", [("report-0-1", "witness", "a")], [], "no role 'witness' in the extractor"),
    ],
)
def test_a_fault_is_named_and_nothing_is_stored(trained, tmp_path, action, extra, options, message):
    done = trained(
        "extractor", action, "thefts", *labelled(tmp_path, reports(20), *extra), *options
    )
    assert done.returncode == 1
    assert message in done.stderr.splitlines()[-1]
    assert len(trained.json("extractor", "list")) == 1


def test_answers_follow_ids_and_numbers_that_a_spreadsheet_changed(trained, tmp_path):
    some = [("007", "Masked robbers stole 12,000 vans from Ana Okoro on Monday.", {})]
    given = labelled(tmp_path, some, ("7", "Loot", "12000"), ("8", "loot", "bus"))
    done = trained("extractor", "score", "thefts", *given, "--role", "loot", "--format", "json")
    assert json.loads(done.stdout)[0]["answers"] == 1
    assert "row 3: there is no article '8'" in done.stderr


def test_training_takes_articles_in_order_of_date():
    days = [3, None, 1, 3, None, 2]
    keys = [
        Key(Article(text=str(place), published_at=day and datetime(2024, 3, day, tzinfo=UTC)))
        for place, day in enumerate(days)
    ]
    assert "".join(key.article.text for key in in_order_of_date(keys)) == "250314"
