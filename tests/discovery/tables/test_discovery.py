"""All names and events here are invented."""

import random
from datetime import date

import pytest

from discovery.records import DateBasis, Discovery, Kind, Status
from discovery.settings import PROFILES, DiscoverySettings

FIRMS = [
    "Norvik",
    "Belmar",
    "Castor",
    "Delphos",
    "Embry",
    "Fenwick",
    "Garrow",
    "Halden",
    "Ivers",
    "Jessop",
    "Kendal",
    "Larkin",
]
PEOPLE = ["Anna Berg", "Carl Dunn", "Eva Frost", "Gary Holt", "Ida Jones", "Karl Lund"]
DEALS = [
    f"{FIRMS[i]} Corp bought {FIRMS[i + 6]} Inc for ${i + 2} million on Monday, the company said."
    for i in range(6)
]
RESCUES = [
    f"Firefighters rescued {name} from a flooded house in Leeds on Monday." for name in PEOPLE
]
WEAPONS = ["missiles", "rockets"]
BUYS = "company_buys_organization"


def only(found, word):
    (table,) = (table for name, table in found.items() if word in name)
    return table


def rows_about(table, value):
    return [row for row in table.rows if any(value in cell.value for cell in row.cells)]


def values(row):
    return {cell.column: cell.value for cell in row.cells}


def test_each_recurring_kind_of_event_gets_a_named_table(tables):
    found = tables([*DEALS, *RESCUES, "Mara Quist married Tom Reed in Oslo on Monday."])

    assert len(found) == 2
    deals = found[BUYS]
    assert deals.description == "[company] buys [organization] for [money]"
    assert [(column.name, column.kind) for column in deals.columns] == [
        ("company", Kind.ORGANIZATION),
        ("organization", Kind.ORGANIZATION),
        ("amount", Kind.MONEY),
    ]
    first = min(deals.rows, key=lambda row: row.event_id)
    assert [cell.value for cell in first.cells] == ["Norvik Corp", "Garrow Inc", "$2 million"]
    assert (first.cells[2].number, first.cells[2].unit) == (2e6, "$")
    assert (first.date.day, first.date.basis) == (date(2024, 3, 4), DateBasis.TEXT)
    assert len(only(found, "rescue").rows) == len(RESCUES)


def test_unrelated_tables_get_different_topics(tables):
    found = tables([*DEALS, *RESCUES])

    assert "company" in found[BUYS].topic
    assert "house" in only(found, "rescue").keywords
    assert found[BUYS].topic != only(found, "rescue").topic


def test_a_kind_of_event_must_recur(tables):
    assert tables(DEALS[:4]) == {}
    assert list(tables(DEALS[:4], min_rows=4)) == [BUYS]


def test_who_said_what_makes_no_table(tables):
    assert tables([f"{name} told Reuters on Monday." for name in PEOPLE]) == {}


@pytest.mark.parametrize(
    "sentence",
    [
        "Zenith Inc was bought by Orbis Corp for $40 million on Monday, the company said.",
        "Orbis Corp purchased Zenith Inc for $40 million on Monday, the company said.",
        "Orbis Corp completed the purchase of Zenith Inc for $40 million, the company said.",
    ],
)
def test_other_wordings_land_in_the_same_columns(tables, sentence):
    (row,) = rows_about(tables([*DEALS, sentence])[BUYS], "Zenith")

    assert values(row) == {
        "company": "Orbis Corp",
        "organization": "Zenith Inc",
        "amount": "$40 million",
    }


def test_an_opposite_never_shares_a_column(tables):
    sale = "Orbis Corp sold Zenith Inc for $40 million on Monday, the company said."

    assert rows_about(tables([*DEALS, sale])[BUYS], "Orbis") == []


def test_shared_rows_teach_that_losing_to_swaps_the_roles_of_beating(tables):
    towns = [
        "Leeds",
        "Bristol",
        "Derby",
        "Oxford",
        "Preston",
        "Cardiff",
        "Glasgow",
        "Belfast",
        "Dublin",
        "Exeter",
    ]
    pairs = list(zip(towns[::2], towns[1::2], strict=True))
    matches = [
        [f"{a} beat {b} 2-1 in the league on Monday.", f"{b} lost to {a} in the league on Monday."]
        for a, b in pairs
    ]
    found = tables([*matches, "Norwich lost to Plymouth in the league on Monday."])

    table = only(found, "beats")
    (row,) = rows_about(table, "Norwich")
    assert [cell.value for cell in row.cells[:2]] == ["Plymouth", "Norwich"]
    assert len(table.rows) == len(pairs) + 1


def test_a_follow_up_adds_evidence_and_its_number_stands(tables):
    first = "Orbis Corp bought Zenith Inc for $40 million on Monday, the company said."
    later = "Orbis bought Zenith for $45 million, the company said in a filing."

    (row,) = rows_about(tables([*DEALS, [first, later]])[BUYS], "Zenith")

    price = row.cells[2]
    assert price.number == 45e6
    assert sorted(evidence.number for evidence in price.evidence) == [40e6, 45e6]


def test_a_follow_up_that_was_not_grouped_with_its_event_adds_no_row(tables):
    again = "Norvik Corp bought Garrow Inc on Monday, the company said in a filing."

    (row,) = rows_about(tables([*DEALS, again])[BUYS], "Norvik")

    assert len(row.cells[0].evidence) == 2


def test_a_denial_of_some_other_deal_withdraws_no_row(tables):
    deal = "Orbis Corp bought Zenith Inc for $40 million on Monday, the company said."
    denial = "Orbis Corp has not bought a rival firm, the company said."

    (row,) = rows_about(tables([*DEALS, [deal, denial]])[BUYS], "Zenith")

    assert row.status is Status.HAPPENED


def test_the_same_people_on_two_days_make_two_rows(tables):
    twice = [f"Firefighters rescued Mia Nolan on {day} in Leeds." for day in ("Monday", "Friday")]

    rows = rows_about(only(tables([*RESCUES, twice]), "rescue"), "Mia Nolan")

    assert sorted(row.date.day for row in rows) == [date(2024, 3, 1), date(2024, 3, 4)]


@pytest.mark.parametrize(
    ("sentence", "days"),
    [
        ("Orbis Corp bought Zenith Inc in the 1990s.", []),
        ("Orbis Corp bought Zenith Inc in 1566.", [date(1566, 1, 1)]),
        ("Orbis Corp said it had bought Zenith Inc.", [date(2024, 3, 4)]),
    ],
)
def test_background_gets_its_own_date_or_no_row(tables, sentence, days):
    rows = rows_about(tables([*DEALS, sentence])[BUYS], "Zenith")

    assert [row.date.day for row in rows] == days


@pytest.mark.parametrize(("other", "rows"), [("a motorist", 1), ("a woman", 2)])
def test_a_man_and_a_woman_of_one_event_are_two_people(tables, other, rows):
    reports = [
        f"Firefighters rescued {who} from a flooded house in Oslo." for who in ("a man", other)
    ]

    assert len(rows_about(only(tables([*RESCUES, reports]), "rescue"), "Oslo")) == rows


def test_each_name_in_a_long_list_gets_a_row(tables):
    names = [
        f"{first} Nolan"
        for first in ["Mia", "Otto", "Rita", "Tom", "Una", "Vera", "Walter", "Yvonne", "Zoe"]
    ]
    sentence = f"Firefighters rescued {', '.join(names)} and Paul Nolan on Monday."

    assert len(rows_about(only(tables([*RESCUES, sentence]), "rescue"), "Nolan")) == 10


def test_one_price_for_two_targets_is_counted_once(tables):
    both = "Orbis Corp bought Zenith Inc and Yarrow Inc for $40 million, the company said."

    rows = rows_about(tables([*DEALS, both])[BUYS], "Orbis")

    assert [values(row)["organization"] for row in rows] == ["Zenith Inc", "Yarrow Inc"]
    assert sum(cell.number or 0 for row in rows for cell in row.cells) == 40e6


@pytest.mark.parametrize(
    ("verb", "status", "published"),
    [
        ("has bought", Status.HAPPENED, True),
        ("will buy", Status.PLANNED, True),
        ("has not bought", Status.DENIED, False),
        ("may buy", Status.UNCERTAIN, False),
    ],
)
def test_only_what_happened_or_is_planned_is_published(tables, verb, status, published):
    sentence = f"Orbis Corp {verb} Zenith Inc for $40 million, the company said."

    (row,) = rows_about(tables([*DEALS, sentence])[BUYS], "Zenith")

    assert (row.status, row.published) == (status, published)


def test_a_doubtful_row_is_kept_but_not_published(tables):
    events = [*DEALS, "Markets fell sharply. Traders left after Zenith Inc was bought."]
    *sure, doubtful = tables(events, min_confidence=0)[BUYS].rows
    between = (doubtful.confidence + min(row.confidence for row in sure)) / 2

    stricter = tables(events, min_confidence=between)[BUYS].rows

    assert values(doubtful) == {"organization": "Zenith Inc"}
    assert [row.published for row in stricter] == [True] * len(DEALS) + [False]


def test_lengths_of_time_in_one_column_share_a_unit(tables):
    terms = ["two years", "three years", "four years", "five years", "six years", "18 months"]
    found = tables(
        f"A judge sentenced {name} to {term} in prison on Monday."
        for name, term in zip(PEOPLE, terms, strict=True)
    )

    (row,) = rows_about(only(found, "sentence"), "Karl Lund")

    assert [(c.number, c.unit) for c in row.cells if c.column == "duration"] == [(1.5, "year")]


def test_senses_of_one_verb_are_split_by_topic(tables):
    chance = random.Random(0)
    armies = [
        f"Soldiers of the {i + 2}th Brigade fired heavy {chance.choice(WEAPONS)} in "
        f"Kharkiv on Monday as artillery, drones and tanks pounded the frontline trenches."
        for i in range(2, 17)
    ]
    offices = [
        f"{firm} Corp fired {name} on Monday as shareholders questioned payroll, "
        "accounting, bonuses and salary contracts."
        for firm, name in zip(FIRMS * 2, [*PEOPLE * 2, "Mia Nolan", "Otto Pike"], strict=False)
    ]

    def sizes(**settings):
        found = tables([*armies, *offices], **settings)
        return sorted(len(table.rows) for name, table in found.items() if "fire" in name)

    assert sizes() == [len(offices), len(armies)]
    assert sizes(split_senses=False) == [len(offices) + len(armies)]


def test_every_cell_has_evidence_that_cuts_its_mention_out_of_an_article(read_events, discover):
    texts = [*DEALS, *RESCUES]
    found = discover(read_events(texts), DiscoverySettings(min_table_quality=0))

    cells = [cell for table in found.tables for row in table.rows for cell in row.cells]
    assert len(cells) > 2 * len(texts)
    for cell in cells:
        (evidence,) = cell.evidence
        assert evidence.sentence in texts[evidence.article_id]
        assert evidence.sentence[evidence.start : evidence.end] == cell.value
    assert {cell.entity_key for cell in cells} - {None} == {e.key for e in found.entities}


def test_the_order_of_events_changes_nothing(read_events, discover):
    readings = read_events([*DEALS, *RESCUES])
    shuffled = list(readings.items())
    random.Random(0).shuffle(shuffled)

    settings = DiscoverySettings(min_table_quality=0)
    assert discover(dict(shuffled), settings) == discover(readings, settings)


@pytest.mark.parametrize("texts", [[], ["Hello."], ["It rained all day and we stayed at home."]])
@pytest.mark.parametrize("profile", PROFILES)
def test_no_news_gives_no_tables(read_events, discover, texts, profile):
    assert discover(read_events(texts), PROFILES[profile]) == Discovery((), ())


def test_the_thesis_pairs_entities_that_no_predicate_links(read_events, discover):
    events = [
        [f"{firm} Corp collapsed on Monday. {name} resigned after the scandal."] * 5
        for firm, name in zip(FIRMS, PEOPLE, strict=False)
    ]
    readings = read_events(events)

    def pairs(settings):
        rows = (row for table in discover(readings, settings).tables for row in table.rows)
        return {frozenset(cell.value for cell in row.cells) for row in rows}

    unlinked = frozenset({"Norvik Corp", "Anna Berg"})
    assert unlinked in pairs(PROFILES["thesis"])
    assert unlinked not in pairs(DiscoverySettings(min_table_quality=0))


def test_a_name_from_another_sentence_comes_with_that_sentence(tables):
    naming = "Mara Quist is a retired teacher."
    story = f"{naming} Firefighters rescued her from a flooded house in Leeds on Monday."
    rescues = only(tables([*RESCUES, story]), "rescue")

    named_in = {c.value: c.evidence[0].named_in for row in rescues.rows for c in row.cells}

    assert (named_in["Mara Quist"], named_in["Anna Berg"]) == (naming, None)
