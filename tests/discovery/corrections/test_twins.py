import random
from datetime import date, timedelta

import pytest

from discovery.corrections import twins
from discovery.corrections.claims import Claim, Judge
from discovery.identity import NumberedCell, NumberedRow
from discovery.records import Kind
from tests.findings import cell, row

JUDGE = Judge({0: Kind.PERSON, 1: Kind.ORGANIZATION, 2: Kind.MONEY}, {"ann", "ben"})


def claim(number, table, event, values):
    cells = {
        column: NumberedCell(0, cell("", value, sentence=f"Row {number} has {value}."))
        for column, value in enumerate(values)
        if value
    }
    numbered = NumberedRow(number, 1, row(event, *(own.cell for own in cells.values())), cells)
    keys = {column: own.cell.entity_key for column, own in cells.items()}
    return Claim(table, keys, numbered, numbered, date(2024, 3, 1) + timedelta(event % 28))


@pytest.mark.parametrize("seed", range(5))
def test_the_index_finds_the_same_twins_as_trying_every_group(seed):
    chance = random.Random(seed)
    columns = [["Ann", "Ben", "a man"], ["Police", "Army", "officers", None], [3, 4, None]]
    claims = [
        claim(n, chance.randrange(3), chance.randrange(200), [*map(chance.choice, columns)])
        for n in range(150)
    ]
    expected = []
    for each in claims:
        group = next((group for group in expected if twins._belongs(each, group, JUDGE)), None)
        group.append(each) if group else expected.append([each])
    assert 10 < len(expected) < 140
    assert twins.group_twins(claims, JUDGE) == expected


def test_a_name_that_every_row_has_does_not_make_each_meet_all_others(monkeypatch):
    tried, belongs = [], twins._belongs
    monkeypatch.setattr(twins, "_belongs", lambda *pair: tried.append(pair) or belongs(*pair))
    claims = [claim(n, n % 2, 28 * n, [f"Suspect {n // 2}", "Police"]) for n in range(1000)]
    assert len(twins.group_twins(claims, JUDGE)) == 500
    assert len(tried) == 500
