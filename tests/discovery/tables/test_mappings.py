from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.preprocessing import normalize

from discovery.english.inflection import participle, with_ing, with_s
from discovery.features.reading import Predicate
from discovery.mappings.scoring import best_mappings
from discovery.mappings.wordings import kinship, lexical_keys


def rows(*vectors):
    return normalize(sparse.csr_matrix(np.array(vectors, dtype=np.float32)))


def as_scores(mappings):
    ends = zip(mappings.sources.tolist(), mappings.targets.tolist(), strict=True)
    return dict(zip(ends, mappings.scores.tolist(), strict=True))


def test_a_mapping_scores_the_sum_of_its_log_cosines():
    topics, local = rows([1, 1], [1, 0]), rows([3, 4], [1, 0])

    scores = as_scores(best_mappings([topics, local], np.array([0, 1]), (0, 0)))

    expected = pytest.approx(log(0.5**0.5) + log(0.6), abs=1e-6)
    assert scores == {(0, 1): expected, (1, 0): expected}


def test_tuples_with_no_topic_word_in_common_map_only_with_smoothing():
    parts = [rows([1, 0], [0, 1])]

    assert as_scores(best_mappings(parts, np.array([0, 1]), (0,))) == {}
    assert len(as_scores(best_mappings(parts, np.array([0, 1]), (0.01,)))) == 2


@given(st.lists(st.integers(0, 20), min_size=1, max_size=400))
def test_each_tuple_maps_to_a_few_of_other_events(events):
    events = np.array(events)

    found = best_mappings([rows(*[[1, 1]] * len(events))], events, (0,))

    assert (events[found.sources] != events[found.targets]).all()
    assert np.bincount(found.sources, minlength=1).max() <= 5


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (Predicate("", "acquisition"), Predicate("acquire")),
        (Predicate("", "lawsuit"), Predicate("sue")),
        (Predicate("", "takeover"), Predicate("take_over")),
        (Predicate("", "temblor"), Predicate("", "earthquake")),
        (Predicate("step_down"), Predicate("resign")),
        (Predicate("outpoint"), Predicate("beat")),
        (Predicate("beat"), Predicate("outpoint")),
        (Predicate("launch", "service"), Predicate("launch")),
        (Predicate("purchase", "share"), Predicate("buy", "share")),
    ],
)
def test_related_wordings_are_kin_and_find_each_other(first, second):
    assert kinship(first, second) > 0
    assert set(lexical_keys(first, seeking=True)) & set(lexical_keys(second, seeking=False))


@pytest.mark.parametrize(("first", "second"), [("kill", "injure"), ("convict", "acquit")])
def test_neighbours_and_opposites_are_no_kin(first, second):
    assert kinship(Predicate(first), Predicate(second)) == 0


@pytest.mark.parametrize(
    ("verb", "forms"),
    [
        ("buy", ("buys", "buying", "bought")),
        ("sue", ("sues", "suing", "sued")),
        ("marry", ("marries", "marrying", "married")),
        ("ban", ("bans", "banning", "banned")),
        ("steal", ("steals", "stealing", "stolen")),
        ("address", ("addresses", "addressing", "addressed")),
        ("hit", ("hits", "hitting", "hit")),
        ("flee", ("flees", "fleeing", "fled")),
    ],
)
def test_verb_forms_for_names(verb, forms):
    assert (with_s(verb), with_ing(verb), participle(verb)) == forms
