"""What the shipped weights make of invented news. None of it is among the labels."""

import json
from pathlib import Path

import numpy as np
import pytest

from discovery.reader.reports import Standing, above
from discovery.records import Article
from discovery.vectors import unit

LINES = Path(__file__).with_name("invented-faults.jsonl").read_text().splitlines()
FAULTS = {a["id"]: Article(title=a["title"], text=a["text"]) for a in map(json.loads, LINES)}
PUBLISHED = (Standing.HAPPENED, Standing.PLANNED)


@pytest.fixture
def reports(read, reader):
    def shown(article, **options):
        return above(reader.manifest.threshold, read(article, **options)[0].reports)

    return shown


@pytest.fixture
def rows(reports, reader):
    """The published reports of one kind, each as its values in the roles."""

    def of(article, kind, *roles, **options):
        return [
            tuple(
                " + ".join(a.span.text for a in r.arguments if reader.roles.name_of(a.role) == role)
                for role in roles
            )
            for r in reports(article, **options)
            if r.status in PUBLISHED and reader.kinds.name_of(r.kind) == kind
        ]

    return of


def test_a_distant_negation_publishes_nothing(reports):
    assert [r for r in reports(FAULTS["neg-5"]) if r.status in PUBLISHED] == []


@pytest.mark.parametrize(
    ("id_", "kind", "roles", "expected"),
    [
        (
            "list-3",
            "sentencing",
            ("defendant", "sentence"),
            [("Corwin Haldane", "eight years"), ("Petra Lusk", "three years")],
        ),
        (
            "list-2",
            "acquisition",
            ("buyer", "target"),
            [("Norvane Rail", "Tipton Signals"), ("Eskdale Transit", "Wardle Coachworks")],
        ),
        (
            "list-1",
            "acquisition",
            ("buyer", "target"),
            [
                ("Fernhollow Group", "Abbeygate Vets"),
                ("Fernhollow Group", "Moorside Animal Care"),
                ("Fernhollow Group", "Pickering Pet Clinics"),
            ],
        ),
        (
            "list-4",
            "appointment",
            ("person", "position"),
            [("Leona Treadwell", "chief executive"), ("Bashir Onyango", "chief financial officer")],
        ),
        (
            "list-6",
            "sentencing",
            ("defendant", "sentence"),
            [("Ivo Marchetti", "nine years"), ("Greta Solheim", "four years")],
        ),
        ("short-2", "lawsuit", ("plaintiff",), [("Marguerite Stone",)]),
    ],
)
def test_each_row_is_whole_and_rightly_paired(rows, id_, kind, roles, expected):
    assert sorted(rows(FAULTS[id_], kind, *roles)) == sorted(expected)


def test_a_victim_is_not_sentenced(rows):
    text = "The killer of Maren Oduya was sentenced to life in prison on Friday."
    found = rows(Article(title="", text=text), "sentencing", "defendant", "sentence")
    assert [sentence for _, sentence in found] == ["life in prison"]
    assert not any(defendant == "Maren Oduya" for defendant, _ in found)


def test_whoever_announces_a_death_does_not_die_and_a_cardiac_arrest_is_no_arrest(rows):
    article = Article(
        title="Painter dies at 81",
        text="Tomas Verhane announced on Monday that his mother, the painter Ilse Verhane, had "
        "died after a cardiac arrest. She was 81.",
    )
    ((person, age),) = rows(article, "death", "person", "age")
    assert "Tomas" not in person
    assert age == "81"
    assert rows(article, "arrest", "suspect") == []


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Velmar Group bought Ostrand Foods on Monday.", Standing.HAPPENED),
        ("Velmar Group has agreed to buy Ostrand Foods.", Standing.PLANNED),
        ("Velmar Group is said to be in talks to buy Ostrand Foods.", Standing.UNCERTAIN),
        ("Velmar Group denied that it had bought Ostrand Foods.", Standing.DENIED),
        ("Velmar Group, which bought Ostrand Foods in 2011, is based in Leeds.", "background"),
    ],
)
def test_status(reports, text, status):
    assert [report.status for report in reports(Article(text=text))] == [status]


def test_date_words_are_no_argument(reports):
    (report,) = reports(Article(text="Velmar Group bought Ostrand Foods on Monday."))
    assert report.date.text == "on Monday"
    assert [argument.span.text for argument in report.arguments] == [
        "Velmar Group",
        "Ostrand Foods",
    ]


def test_a_price_far_below_the_lead_is_found(rows):
    filler = " ".join(
        f"Shoppers in {town} have long known the brand for its soups, sauces and frozen pies."
        for town in ("Leeds", "York", "Hull", "Derby", "Bath", "Ely", "Truro", "Wells", "Ripon")
    )
    article = Article(
        title="Velmar buys Ostrand Foods",
        text=f"Velmar Group bought Ostrand Foods on Monday. {filler} "
        "Velmar paid $340 million in cash for Ostrand Foods.",
    )
    assert rows(article, "acquisition", "buyer", "price") == [("Velmar Group", "$340 million")]


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("Corwin Haldane pleaded not guilty to fraud in Leeds on Monday.", "guilty plea"),
        ("Missing walker Petra Lusk was found safe and well near Ripon.", "body discovery"),
        ("Ivo Marchetti was stabbed with a knife outside a bar in Hull on Friday.", "shooting"),
        ("A heat wave gripped Seville on Monday as temperatures reached 44C.", "cold wave"),
        ("Leona Treadwell and Bashir Onyango got engaged in Bath on Sunday.", "wedding"),
    ],
)
def test_a_rare_kind_is_not_taken_for_its_common_neighbour(reports, reader, text, wrong):
    kinds = [reader.kinds.name_of(report.kind) for report in reports(Article(text=text))]
    assert kinds
    assert wrong not in kinds


def test_a_vector_near_no_name_keeps_its_place_whatever_the_cues_hint(reader):
    random = np.random.default_rng(0)
    vector = unit(random.normal(size=reader.kinds.vectors.shape[1]).astype(np.float32))
    hints = 10 * random.normal(size=len(reader.kinds.names))
    assert reader.kinds.sharpened(vector, hints).vector @ vector > 0.99
