"""From a labelling model's lines to words, and the checks on them. All news is invented."""

from collections import Counter

import pytest

from discovery.cleaning.lead import lead
from discovery.records import Article
from training import checks
from training.corpus import load_examples
from training.labels import FOLDER, Label, read_labels, write_labels
from training.notation import Locator, invented

ARTICLE = Article(
    title="US Firm Beats Rival | Example Times",
    text="LEEDS (Wire) - Ivo Brandt’s firm paid us 2.5 million for 5 sites. "
    "Leeds beat Hull on Monday. York beat Derby, and Brandt watched.",
)


def quoted(line, faults=None):
    whole = f"{ARTICLE.title}\n{ARTICLE.text}"
    events = Locator(ARTICLE, lead(ARTICLE, 100), Counter() if faults is None else faults).events(
        [line]
    )
    return [
        [(start, whole[start:end]) for start, end in filler.mentions]
        for event in events
        for filler in event.fillers
    ]


@pytest.mark.parametrize(
    ("mention", "expected"),
    [
        ("Ivo Brandt's firm", ["Ivo Brandt’s firm"]),
        ("US", ["US"]),
        ("5", ["5"]),
        ("Leeds", ["Leeds"]),
        ("firm", ["Firm", "firm"]),
        ("[firm] paid", ["firm"]),
        ("Ivo Brandt~Brandt", ["Ivo Brandt", "Brandt", "Brandt"]),
    ],
)
def test_a_mention_is_found_wherever_it_stands_whole(mention, expected):
    (found,) = quoted(f"sale | h | paid | party={mention}")
    assert [text for _, text in found] == expected


def test_what_is_not_in_the_passage_is_counted_and_dropped():
    faults = Counter()
    assert quoted("sale | h | paid | party=Example Times", faults) == []
    assert quoted("sale | h | sold | party=Hull", faults) == []
    assert (faults["fillers not found"], faults["lines without status or trigger"]) == (1, 1)


@pytest.fixture
def examples(tmp_path, model):
    locator = Locator(ARTICLE, lead(ARTICLE, 100), Counter())
    lines = [
        "match result | h | beat | victor=Leeds | loser=Hull",
        "match | h | beat | winner=York | loser=Derby",
        "sale | h | paid | buyer=Ivo Brandt~Brandt",
    ]
    write_labels(
        tmp_path / "a.jsonl.xz", [Label("n-1", "lead", locator.read, locator.events(lines))]
    )
    (tmp_path / "names.toml").write_text(
        '[kinds]\nmatch = ["match result"]\n[roles.match]\nwinner = ["victor"]'
    )
    return load_examples(tmp_path, {"n-1": ARTICLE}, model, tmp_path, Counter())


def test_lines_get_settled_names_their_own_triggers_and_no_nested_mentions(examples):
    (example,) = examples
    text = example.passage.text
    assert [
        (
            line.kind,
            [text((trigger - 1, trigger)) for trigger in line.triggers],
            {each.role: list(map(text, each.mentions)) for each in line.participants},
        )
        for line in example.lines
    ] == [
        ("match", ["Leeds beat"], {"winner": ["Leeds"], "loser": ["Hull"]}),
        ("match", ["York beat"], {"winner": ["York"], "loser": ["Derby"]}),
        ("sale", ["firm paid"], {"buyer": ["Ivo Brandt", "Brandt"]}),
    ]


def test_another_report_of_a_scored_story_is_refused(examples):
    others = {f"n-{n}": Article(text=f"The council met about plot{n} today.") for n in range(3, 60)}
    retold = Article(text="Ivo Brandt watched as York beat Derby and Leeds beat Hull.")
    news = {"n-1": ARTICLE, "n-2": retold, **others}
    assert checks.near_scored(news, {"n-2"}) == {"n-1", "n-2"}
    assert "n-1" in next(iter(checks.problems(examples, {"n-1", "n-2"}, Counter())))
    assert list(checks.problems(examples, checks.near_scored(news, {"n-3"}), Counter())) == []


def test_the_committed_labels_are_whole():
    faults = Counter()
    labels = [label for path in FOLDER.glob("*.xz") for label in read_labels(path)]
    labels += [label for path in FOLDER.glob("invented/*") for _, label in invented(path, faults)]
    parts = Counter(label.part for label in labels)
    assert len({(label.id, label.part) for label in labels}) == len(labels) >= 30_000
    assert parts["later"] >= 4000 and parts["invented"] >= 1500
    assert faults["fillers not found"] < 0.01 * faults["fillers"]
    for label in labels:
        for event in label.events:
            for start, end in event.triggers + [m for each in event.fillers for m in each.mentions]:
                assert any(first <= start < end <= last for first, last in label.read)
