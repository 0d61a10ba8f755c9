import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from discovery.identity import Namespace
from discovery.records import Kind


@pytest.mark.parametrize(
    ("proposal", "name"),
    [
        ("step down", "step_down"),
        ("Café-owner", "cafe_owner"),
        ("join", "join_event"),
        ("4x4", "event_4x4"),
        ("地震", "event"),
        ("sign", "sign_club"),
    ],
)
def test_proposals_become_plain_names(proposal, name):
    assert Namespace(["sign"], {"join"}, "event").claim(proposal, ["sign", "club"]) == name


@pytest.mark.parametrize(
    ("proposal", "kind", "name"),
    [
        ("player", Kind.PERSON, "player"),
        ("to", Kind.ORGANIZATION, "to_organization"),
        ("rank", Kind.COUNT, "rank_number"),
        ("place", Kind.PLACE, "place_2"),
    ],
)
def test_a_column_that_cannot_have_its_name_says_what_it_holds(proposal, kind, name):
    assert Namespace(["rank", "place"], {"to"}, "value").claim_column(proposal, kind) == name


@given(st.lists(st.text() | st.sampled_from(["a", "a 2", "a_id", "join", "x" * 99])))
def test_names_are_distinct_short_and_need_no_quotes(proposals):
    namespace = Namespace([], {"join"}, "value")
    names = [namespace.claim(proposal) for proposal in proposals]
    names += [namespace.claim_beside(name, part) for name in names for part in ("id", "qualifier")]
    assert len(set(names)) == len(names)
    assert all(re.fullmatch("[a-z][a-z0-9_]{0,62}", name) and name != "join" for name in names)
