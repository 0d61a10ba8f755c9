"""From a question and made-up readings to rows. All news is invented."""

import numpy as np
import pytest

from discovery.asking.marks import Mark, Verdict, mentions_in
from discovery.asking.question import Question
from discovery.asking.request import Names
from discovery.asking.senses import senses_of
from discovery.asking.understand import understand
from discovery.reader.weights import NAMES, KnownNames
from discovery.rows.fold import fold
from discovery.settings import DiscoverySettings
from tests.discovery.hand_readings import (
    FIRMS,
    PEOPLE,
    TOWNS,
    amount,
    direction,
    told,
    tuples,
    values,
)

KINDS = ["pardon", "arrest", "walkout", "air raid", "wedding"]
ROLES = ["person", "attacker", "company", "place", "killed", "injured", "partner"]


@pytest.fixture(scope="module")
def asked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("names")
    sorts = {"kinds": KINDS, "roles": ROLES}
    vectors = {f"{sort}_vectors": list(map(direction, own)) for sort, own in sorts.items()}
    np.savez(folder / NAMES, **sorts, **vectors, triggers=[""] * len(KINDS))
    names = Names(KnownNames(folder, "kinds"), KnownNames(folder, "roles"))

    def asked(words, columns, events, marks=(), only_published=True):
        question, reports = Question.of(words, columns), tuples(events)
        senses = senses_of(question, reports, names.kinds)
        request = understand(question, senses, reports, marks, names)
        rows = request.rows(fold(request.facts(reports, names)), DiscoverySettings().min_confidence)
        own = (row for row, _ in rows if row.published or not only_published)
        return sorted(own, key=lambda row: row.event_id)

    return asked


def test_a_report_is_found_by_its_kind_in_other_words(asked):
    events = [told("pardon", "spare", person=PEOPLE[0]), told("arrest", "hold", person=PEOPLE[1])]
    assert list(map(values, asked("pardons", ["who"], events))) == [{"who": PEOPLE[0].value}]


def test_a_possessive_ending_is_no_word_to_look_for(asked):
    rows = asked(
        f"{TOWNS[0].value}’s arrests",
        ["person"],
        [told("arrest", person=PEOPLE[0], place=TOWNS[0])],
    )
    assert list(map(values, rows)) == [{"person": PEOPLE[0].value}]


def test_a_word_that_the_kind_does_not_imply_must_be_said(asked):
    events = [told("arrest", person=PEOPLE[at], place=TOWNS[at]) for at in range(3)]
    rows = asked(f"{TOWNS[1].value} arrests", ["person"], events)
    assert list(map(values, rows)) == [{"person": PEOPLE[1].value}]


@pytest.mark.parametrize(
    ("columns", "filled"),
    [
        (["town", "deaths", "wounded"], {"town": "Kakakaby", "deaths": "3", "wounded": "9"}),
        (
            ["town", "victim", "killed", "injured"],
            {"town": "Kakakaby", "killed": "3", "injured": "9"},
        ),
        (["town", "wounded"], {"town": "Kakakaby", "wounded": "9"}),
        ([], {"attacker": "Kakakax", "injured": "9", "killed": "3", "place": "Kakakaby"}),
    ],
)
def test_a_column_takes_the_role_that_it_means_and_never_its_opposite(asked, columns, filled):
    cast = {"attacker": FIRMS[0], "place": TOWNS[0], "killed": amount(3), "injured": amount(9)}
    (row,) = asked("air raid", columns, [told("air raid", "bomb", **cast)])
    assert values(row) == filled


def test_a_role_that_comes_in_pairs_fills_two_columns(asked):
    events = [told("wedding", partner=PEOPLE[at : at + 2]) for at in (0, 2, 4)]
    rows = asked("wedding", ["person", "spouse"], events)
    assert [set(values(row).values()) for row in rows] == [
        {each.value for each in PEOPLE[at : at + 2]} for at in (0, 2, 4)
    ]


def test_marks_take_out_the_other_rows_of_a_wrong_kind(asked):
    kinds = ["air raid", "walkout"] * 6
    events = [told(kind, "strike", company=FIRMS[at]) for at, kind in enumerate(kinds)]
    before = asked("strike", ["company"], events)
    verdicts = [Verdict.WRONG_KIND, Verdict.RIGHT] * 3
    marks = [Mark(verdict, mentions_in(before[at])) for at, verdict in enumerate(verdicts)]
    assert len(before) == 12
    assert [row.event_id for row in asked("strike", ["company"], events, marks)] == [
        *range(1, 12, 2)
    ]


def test_right_marks_raise_other_rows_that_the_reader_doubted(asked):
    events = [told("pardon", "spare", probability=0.1, person=who) for who in PEOPLE[:8]]
    doubtful = asked("pardon", ["person"], events, only_published=False)
    marks = [Mark(Verdict.RIGHT, mentions_in(row)) for row in doubtful[:5]]
    rows = asked("pardon", ["person"], events, marks, only_published=False)
    assert [row.confidence for row in rows[:5]] == [1] * 5
    assert rows[-1].confidence > doubtful[-1].confidence + 0.05
