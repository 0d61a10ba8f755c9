import pytest
from hypothesis import given
from hypothesis import strategies as st

from discovery.identity import (
    KnownCell,
    KnownColumn,
    KnownRow,
    KnownTable,
    Lineage,
    NextIds,
    identify_tables,
)
from discovery.records import Kind
from tests.findings import cell, findings, row, table

SAME_EVENTS = {event: {event} for event in range(10)}


def remembered(placed):
    columns = [
        KnownColumn(placed.column_ids[c.name], c.kind, c.patterns, c.name)
        for c in placed.table.columns
    ]
    rows = [
        KnownRow(
            r.id,
            placed.id,
            r.row.event_id,
            r.row.best_evidence.sentence,
            False,
            tuple(
                KnownCell(id_, placed.column_ids[c.column], c.value, c.entity_key, c.number)
                for id_, c in zip(r.cell_ids, r.row.cells, strict=True)
            ),
        )
        for r in placed.rows
    ]
    return KnownTable(placed.id, tuple(columns), tuple(rows), placed.table.key, placed.column_ids)


def two_runs(first, second, ancestors=SAME_EVENTS):
    before = identify_tables(findings(*first), [], Lineage(SAME_EVENTS), NextIds(1, 1)).tables
    last_row = sum(len(placed.rows) for placed in before)
    known = [remembered(placed) for placed in before]
    return before, identify_tables(
        findings(*second), known, Lineage(ancestors), NextIds(last_row + 1, 1000)
    ).tables


@pytest.mark.parametrize(
    ("was", "now", "same"),
    [
        ({"who": "Ada", "years": 5}, {"who": "Ada", "years": 7}, True),
        ({"years": 5}, {"years": 7}, True),
        ({"who": "Ada"}, {"who": "Ada", "years": 7}, True),
        ({"who": "Okafor"}, {"who": "Ada Okafor"}, True),
        ({"who": "Ada", "crime": "fraud"}, {"who": "Ada", "crime": "theft"}, True),
        ({"who": "Ada", "years": 5}, {"who": "Ben", "years": 5}, False),
        ({"who": "Ada", "crime": "fraud"}, {"who": "Ben", "crime": "fraud"}, False),
        ({"who": "a nurse", "years": 5}, {"who": "a pilot", "years": 5}, False),
    ],
)
def test_a_row_keeps_its_id_while_it_is_about_the_same_participants(was, now, same):
    steady = row(2, who="Cy", years=1, crime="arson")
    (before,), (after,) = two_runs(
        *([table("jail", [row(1, **cells), steady], years=Kind.DURATION)] for cells in (was, now))
    )
    assert (before.rows[0].id == after.rows[0].id) is same
    assert (before.rows[0].cell_ids[0] == after.rows[0].cell_ids[0]) is same


KINDS = {"place": Kind.PLACE, "firm": Kind.ORGANIZATION, "post": Kind.POSITION, "thing": Kind.THING}


@pytest.mark.parametrize("moves", [False, True])
@pytest.mark.parametrize(
    ("was", "now", "same"),
    [
        ({"who": "Ada", "place": "Leeds"}, {"who": "Ada", "place": "Kirkgate Market"}, True),
        ({"who": "Ada", "place": "Leeds"}, {"who": "Ben", "place": "Leeds"}, False),
        ({"post": "cook", "place": "Leeds"}, {"post": "cook", "place": "York"}, False),
        ({"who": "Ada", "firm": "Acme"}, {"who": "Ada", "firm": "Globex"}, False),
        ({"who": "Ada", "post": "chief executive"}, {"who": "Ada", "post": "the boss"}, True),
        ({"firm": "Acme's board"}, {"firm": "Acme"}, True),
        # The columns `whom` and `thing` have no successor.
        ({"whom": "Ada", "post": "chief executive"}, {"who": "Ada", "post": "the boss"}, True),
        ({"whom": "Ada", "post": "cook"}, {"who": "Ben", "post": "cook"}, False),
        ({"whom": "Ada", "firm": "Acme"}, {"who": "Ben", "firm": "Acme"}, False),
        ({"who": "Ada", "thing": "Rolex"}, {"who": "Ada", "firm": "Acme"}, True),
    ],
)
def test_a_fact_that_is_cut_differently_keeps_its_id_in_any_table(was, now, same, moves):
    steady = [row(event, who="Cy", post="clerk", firm="Initech", place="Hull") for event in (2, 3)]
    first = [table("dismiss", [row(1, **was), *steady], **KINDS)]
    if moves:
        first = [table("fire", [row(1, **was)], **KINDS), table("dismiss", steady, **KINDS)]
    second = table("dismiss", [row(1, **now), *steady], ["dismiss", "fire"], **KINDS)
    (before, *_), (after,) = two_runs(first, [second])
    assert (before.rows[0].id == after.rows[0].id) is same


def test_a_row_follows_its_articles_into_another_event():
    (before,), (after,) = two_runs(
        [table("jail", [row(1, who="Ada")])],
        [table("jail", [row(3, who="Ada"), row(2, who="Ada")])],
        {2: {1, 2}, 3: {3}},
    )
    assert [r.id for r in after.rows] == [2, before.rows[0].id]


def test_tables_that_hold_the_same_tuples_are_told_apart_by_patterns():
    rows = [row(event, who="Ada") for event in range(4)]
    before, after = two_runs(
        [table("arrest", rows), table("charge", rows)],
        [table("charge", rows), table("arrest", rows[:3])],
    )
    assert [t.id for t in after] == [before[1].id, before[0].id]


def test_senses_of_one_verb_are_told_apart_by_rows():
    players, laws = [row(1, who="Ada"), row(2, who="Ben")], [row(3, who="Cy")]
    before, after = two_runs(
        [table("sign", players), table("sign", laws)], [table("sign", laws), table("sign", players)]
    )
    assert [t.id for t in after] == [before[1].id, before[0].id]


def test_columns_follow_their_patterns_and_not_their_proposed_names():
    (before,), (after,) = two_runs(
        [table("buy", [row(1, a="Acme", b="Globex")])],
        [table("buy", [row(1, b="Acme", a="Globex")], roles={"a": "b", "b": "a"})],
    )
    assert after.column_ids == {"b": before.column_ids["a"], "a": before.column_ids["b"]}


@pytest.mark.parametrize(
    ("name", "kind", "numbers", "same"),
    [
        ("age", Kind.AGE, (34, 52, 77), True),
        ("age", Kind.COUNT, (34, 52, 77), True),
        ("age", Kind.MONEY, (34, 52, 77), False),
        ("age", Kind.AGE, (34, 1, 2), False),
        ("years", Kind.AGE, (34, 1, 2), True),
        ("years", Kind.AGE, (1, 2, 3), False),
    ],
)
def test_a_column_in_other_words_is_known_by_its_numbers(name, kind, numbers, same):
    people = list(enumerate(["Ada", "Ben", "Cy"], 1))
    old = [
        row(event, cell("years", f"{n}-year-old", [event], number=n), who=who)
        for (event, who), n in zip(people, (34, 52, 77), strict=True)
    ]
    new = [row(e, who=who, **{name: n}) for (e, who), n in zip(people, numbers, strict=True)]
    (before,), (after,) = two_runs(
        [table("sued", old, years=Kind.AGE)],
        [table("sued", new, roles={name: "reworded"}, **{name: kind})],
    )
    assert after.id == before.id
    assert (after.column_ids[name] == before.column_ids["years"]) is same


def test_a_settled_table_that_gains_a_column_keeps_every_id():
    """Its key is enough, though its wordings have changed and another table has the old ones."""
    (before,), (rival, after) = two_runs(
        [table("jail", [row(1, who="Ada", crime="fraud")], key=7)],
        [
            table("jail", [row(2, who="Ben", crime="theft")], key=8),
            table("jail", [row(1, judge="Cy", who="Ada", crime="fraud")], ["imprison"], key=7),
        ],
    )
    assert after.id == before.id != rival.id
    assert before.column_ids.items() < after.column_ids.items()
    assert len({*after.column_ids.values(), *rival.column_ids.values()}) == 5
    (was,), (now,) = before.rows, after.rows
    assert (now.id, now.cell_ids[1:]) == (was.id, was.cell_ids)


rows = st.builds(
    row, st.integers(1, 3), who=st.sampled_from(["Ada", "Ben", "Ada Ben"]), n=st.integers(1, 2)
)
runs = st.dictionaries(st.sampled_from("abc"), st.lists(rows, min_size=1, max_size=4)).map(
    lambda found: [table(name, rows, n=Kind.COUNT) for name, rows in found.items()]
)


@given(runs, runs)
def test_ids_are_never_shared(first, second):
    _, after = two_runs(first, second)
    for ids in (
        [t.id for t in after],
        [id_ for t in after for id_ in t.column_ids.values()],
        [r.id for t in after for r in t.rows],
        [id_ for t in after for r in t.rows for id_ in r.cell_ids],
    ):
        assert len(set(ids)) == len(ids)


@given(runs)
def test_the_same_findings_get_the_same_ids_in_any_order(found):
    before, after = two_runs(found, found[::-1])
    assert after[::-1] == before
