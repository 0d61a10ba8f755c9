"""From readings to the catalogue. All news is invented."""

import dataclasses

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from discovery.catalogue import Catalogue
from discovery.learn.learn import is_due
from discovery.records import Kind, Status
from tests.discovery.hand_readings import (
    FIRMS,
    PEOPLE,
    TOWNS,
    Mention,
    amount,
    article,
    described,
    place,
    tabulate,
    told,
    tuples,
    values,
)

MANY = range(12)


def deal(n, trigger="buy", **more):
    roles = {"buyer": FIRMS[n], "target": FIRMS[n + 100], "price": amount(n + 1, "$")}
    return told("acquisition", trigger, **roles | more)


def jailing(n, **more):
    roles = {"defendant": PEOPLE[n], "term": amount(n + 2, "year")}
    return told("sentencing", "jail", **roles | more)


DEALS, JAILINGS = [deal(n) for n in MANY], [jailing(n) for n in MANY]


@pytest.fixture(scope="module")
def learn(learner):
    def learn(events, known=None, whole=()):
        return learner.learn(tuples(events), known or Catalogue(), set(whole))

    return learn


def layout(catalogue):
    tables = (relation.table for relation in catalogue.relations)
    return {table.name: {c.name: c.kind for c in table.columns} for table in tables}


def test_each_recurring_kind_gets_a_table_with_named_and_typed_columns(learn):
    found = learn([*DEALS, *JAILINGS, told("wedding", bride=PEOPLE[0], groom=PEOPLE[1])])
    assert layout(found) == {
        "acquisitions": {"buyer": "organization", "target": "organization", "price": "money"},
        "sentencings": {"defendant": "person", "term": "duration"},
    }
    assert len(found.by_key) == 2


def test_a_kind_that_no_label_knows_is_named_from_its_own_words(learn):
    events = [told("unseen", "resign", leaver=PEOPLE[n], employer=FIRMS[n]) for n in MANY]
    assert layout(learn(events)) == {
        "resignations": {"person": Kind.PERSON, "company": Kind.ORGANIZATION}
    }


@pytest.mark.parametrize(("word", "name"), [("twister", "tornado"), ("earthquake", "earthquake")])
def test_a_label_names_a_table_only_if_the_news_agrees(learn, word, name):
    (found,) = layout(learn([told("tornado", word, place=TOWNS[n]) for n in MANY]))
    assert found.startswith(name)


def test_roles_with_nothing_to_go_by_still_get_different_names(learn):
    events = [told("unseen", **{f"r{k}": PEOPLE[20 * k + n] for k in range(4)}) for n in MANY]
    (columns,) = layout(learn(events)).values()
    assert len(columns) == 4


def test_opposites_stay_apart_though_they_have_the_same_roles_and_people(learn):
    events = [
        told(verb, defendant=PEOPLE[n], place=TOWNS[n])
        for verb in ("convict", "acquit")
        for n in MANY
    ]
    tables = tabulate(tuples(events), learn(events))
    assert sorted(sorted(row.event_id for row in table.rows) for table in tables) == [
        list(range(12)),
        list(range(12, 24)),
    ]


def test_other_wordings_and_orders_line_up_in_the_same_columns(learn):
    passives = [told("acquisition", "acquire", target=FIRMS[n], buyer=FIRMS[n + 20]) for n in MANY]
    events = [*DEALS, *passives]
    (table,) = tabulate(tuples(events), learn(events))
    assert {row.event_id: values(row)["buyer"] for row in table.rows} == {
        id_: event.roles["buyer"][0].participant.value for id_, event in enumerate(events)
    }
    (buyer,) = (column for column in table.columns if column.name == "buyer")
    assert set(buyer.patterns) == {"buy buyer [_]", "acquire buyer [_]"}


@pytest.mark.parametrize(("count", "min_rows", "tables"), [(4, 5, 0), (5, 5, 1), (2, 2, 1)])
def test_a_kind_must_recur_in_min_rows_stories(learner, count, min_rows, tables):
    own = dataclasses.replace(learner, min_rows=min_rows)
    assert len(own.learn(tuples(DEALS[:count]), Catalogue(), set()).relations) == tables


@pytest.mark.parametrize(
    "events",
    [
        [],
        [article()],
        [DEALS],
        [deal(n, status=Status.DENIED) for n in MANY],
        [deal(n, probability=0.3) for n in MANY],
        [told("arrest", suspect=described("a man")) for _ in MANY],
        [told(f"kind {n}", who=PEOPLE[n]) for n in MANY],
        [told("vague", **{f"role {n}": PEOPLE[n]}) for n in MANY],
    ],
    ids=["nothing", "no report", "one story", "denials", "doubts", "nobody", "odd", "odd roles"],
)
def test_what_makes_no_table(learn, events):
    assert learn(events) == Catalogue()


def test_a_role_that_is_rare_or_doubtful_gets_no_column(learn):
    events = [deal(n, place=Mention(TOWNS[n], 0.3)) for n in MANY] + [deal(20, broker=PEOPLE[0])]
    assert layout(learn(events)) == layout(learn(DEALS))


def test_two_parties_share_a_row_and_two_defendants_do_not(learn):
    meetings = [told("meeting", party=[PEOPLE[n], PEOPLE[n + 50]]) for n in MANY]
    events = [*meetings, *JAILINGS, jailing(30, defendant=PEOPLE[30:32])]
    rows = [row for table in tabulate(tuples(events), learn(events)) for row in table.rows]
    assert [set(values(row)) for row in rows if row.event_id == 0] == [{"party", "party 2"}]
    assert [values(row)["defendant"] for row in rows if row.event_id == len(events) - 1] == [
        each.value for each in PEOPLE[30:32]
    ]


def test_a_column_of_mostly_numbers_is_numeric_and_counts_in_its_usual_unit(learn):
    others = [described("life in prison", Kind.ACT), amount(18, "month")]
    found = learn([*JAILINGS, *(jailing(20 + n, term=term) for n, term in enumerate(others))])
    (term,) = (role for role in found.relations[0].roles if role.columns[0].name == "term")
    assert (term.columns[0].kind, term.period) == (Kind.DURATION, "year")


def test_tables_get_their_own_keywords_and_related_ones_share_a_topic(learn):
    subjects = {
        "arrest": ("police", "prosecutor", "crime"),
        "convict": ("jury", "prosecutor", "crime"),
        "flood": ("river", "rain", "storm"),
        "evacuate": ("hurricane", "rain", "storm"),
    }
    events = [
        article(told(kind, place=TOWNS[n]), topic=words)
        for kind, words in subjects.items()
        for n in MANY
    ]
    topics = {frozenset(r.table.keywords): r.table.topic for r in learn(events).relations}
    arrests, convictions, floods, evacuations = (topics[frozenset(w)] for w in subjects.values())
    assert arrests == convictions != floods == evacuations


def test_the_same_news_again_adds_no_twin(learn):
    known = learn(DEALS)
    assert learn([deal(n + 20) for n in MANY], known) == known


def test_a_later_kind_gets_a_table_and_leaves_the_earlier_as_it_was(learn):
    known = learn(DEALS)
    first, second = learn(JAILINGS, known).relations
    assert first == known.relations[0]
    assert (second.table.name, second.table.key != first.table.key) == ("sentencings", True)


@pytest.mark.parametrize(("count", "added"), [(1, []), (8, ["place"])])
def test_a_later_role_gets_a_column_once_it_recurs(learn, count, added):
    known = learn(DEALS)
    (after,) = learn([deal(n + 20, place=TOWNS[n]) for n in range(count)], known).relations
    had = known.relations[0].table.columns
    assert after.table.columns[: len(had)] == had
    assert [column.name for column in after.table.columns[len(had) :]] == added


def test_a_table_that_is_laid_out_again_keeps_its_names_and_types(learn):
    known = learn(JAILINGS)
    unlike = [told("sentencing", "fine", term=amount(n, "$"), place=TOWNS[n]) for n in range(40)]
    after = learn(unlike, known, whole=known.by_key)
    assert layout(after) == {"sentencings": layout(known)["sentencings"] | {"place": Kind.PLACE}}
    assert after.relations[0].stories == len(unlike)


def test_a_table_that_was_just_laid_out_is_not_due_again(learn):
    rumours = [deal(n + 20, status=Status.UNCERTAIN) for n in range(30)]
    (relation,) = learn([*DEALS, *rumours]).relations
    assert not is_due(relation, len(DEALS) + len(rumours))


def test_a_stored_catalogue_gives_the_same_rows(learn):
    known = learn([*DEALS, *JAILINGS])
    stored = msgspec.msgpack.decode(msgspec.msgpack.encode(known), type=Catalogue)
    assert stored == known
    assert [len(table.rows) for table in tabulate(tuples(DEALS + JAILINGS), stored)] == [12, 12]


@settings(max_examples=10)
@given(st.permutations([*DEALS[:7], *JAILINGS[:7], *(deal(n, place=TOWNS[n]) for n in (7, 8, 9))]))
def test_the_order_of_stories_does_not_matter(learn, events):
    found = learn(events)
    assert len(found.relations) == 2
    assert found == learn(sorted(events, key=repr))


_FILLERS = st.sampled_from(
    [*PEOPLE[:3], *TOWNS[:2], amount(0), amount(3, "$"), amount(2, "month"), described("a man")]
)
_ROLES = st.dictionaries(st.sampled_from("wxyz"), st.lists(_FILLERS, min_size=1, max_size=3))
_NIGHTS = st.lists(
    st.builds(lambda kind, roles: told(kind, **roles), st.sampled_from("ab"), _ROLES.filter(bool)),
    min_size=10,
    max_size=20,
)


@settings(max_examples=20)
@given(_NIGHTS, _NIGHTS, st.booleans())
def test_nothing_is_ever_taken_away(learn, first, second, is_whole):
    before = learn([*DEALS[:5], *first])
    after = learn(second, before, whole=before.by_key if is_whole else ())
    for key, relation in before.by_key.items():
        was, now = relation.table, after.by_key[key].table
        assert now.name == was.name
        assert {(c.name, c.kind) for c in was.columns} <= {(c.name, c.kind) for c in now.columns}
        assert len({c.name for c in now.columns}) == len(now.columns)


def test_whether_a_role_s_names_recur_is_learnt_from_its_table(learn):
    events = [deal(n, buyer=FIRMS[n % 20]) for n in range(40)]
    (relation,) = learn(events).relations
    named = [role for role in relation.roles if role.columns[0].kind is Kind.ORGANIZATION]
    assert {role.columns[0].name: role.is_unrepeated for role in named} == {
        "buyer": False,
        "target": True,
    }


def test_a_role_of_bodies_that_were_all_taken_for_places_holds_organizations(learn):
    councils = (place(f"{TOWNS[n].value} City Council") for n in MANY)
    (relation,) = learn([deal(n, buyer=each) for n, each in enumerate(councils)]).relations
    assert {column.name: column.kind for column in relation.table.columns}[
        "buyer"
    ] == "organization"
