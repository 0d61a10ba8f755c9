import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from discovery.identity import Namespace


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


@given(st.lists(st.text() | st.sampled_from(["a", "a 2", "a_id", "join", "x" * 99])))
def test_names_are_distinct_short_and_need_no_quotes(proposals):
    namespace = Namespace([], {"join"}, "value")
    names = [namespace.claim(proposal) for proposal in proposals]
    names += [namespace.claim_beside(name, part) for name in names for part in ("id", "qualifier")]
    assert len(set(names)) == len(names)
    assert all(re.fullmatch("[a-z][a-z0-9_]{0,62}", name) and name != "join" for name in names)
