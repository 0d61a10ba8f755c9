"""Mappings between tuples, and their clusters. All news is invented."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from discovery.catalogue import Catalogue
from discovery.learn.clustering import cluster_tuples, grow
from discovery.learn.mappings import find_mappings, in_common
from tests.discovery.hand_readings import FIRMS, near, told, tuples

THRESHOLDS = Catalogue().thresholds


def report(kind, n, *roles):
    return told(kind, **{role: FIRMS[n + 100 * at] for at, role in enumerate(roles)})


def mappings(*events):
    return find_mappings(tuples(events), THRESHOLDS)


def test_entities_correspond_by_role_and_not_by_position():
    found = mappings(report("deal", 0, "a", "b", "c"), report("deal", 1, "b", "d", "a"))
    assert found.ends.tolist() == [[0, 1]]
    assert found.counterparts[0, :3].tolist() == [2, 0, -1]


def test_a_mapping_needs_one_kind_and_two_pairs():
    first = report("deal", 0, "a", "b")
    assert len(mappings(first, report("suit", 1, "a", "b")).ends) == 0
    assert len(mappings(first, report("deal", 1, "a", "c")).ends) == 0
    assert len(mappings(first, report("deal", 1, "a")).ends) == 1


def test_the_mapping_with_most_pairs_comes_first():
    found = mappings(*(report("deal", n, *roles) for n, roles in enumerate(["ab", "abc", "abc"])))
    assert found.ends[0].tolist() == [1, 2]


def test_two_vectors_have_in_common_only_what_both_have():
    shared = in_common(np.array([3.0, -4, 1, 0]), np.array([5.0, -9, -1, 2]))
    np.testing.assert_allclose(shared, [0.6, -0.8, 0, 0])


def test_mappings_join_different_stories_and_grow_with_the_tuples_not_their_square():
    found = tuples([report("deal", n + k, "a", "b") for k in range(3)] for n in range(100))
    ends = find_mappings(found, THRESHOLDS).ends
    assert len(found) / 2 <= len(ends) < 20 * len(found)
    assert all(found[one].story is not found[other].story for one, other in ends)


@settings(max_examples=30)
@given(st.lists(st.sampled_from("abcd"), max_size=40))
def test_growing_puts_each_vector_with_its_like(kinds):
    vectors = np.array([near(kind, n) for n, kind in enumerate(kinds)])
    assert [members.tolist() for _, members in grow(vectors, 0.8)] == [
        [n for n, own in enumerate(kinds) if own == kind] for kind in dict.fromkeys(kinds)
    ]


def test_each_kind_is_one_cluster_and_the_largest_is_first():
    kinds = ["suit"] * 6 + ["deal"] * 15 + ["odd"]
    found = tuples(report(kind, n, "a", "b") for n, kind in enumerate(kinds))
    clusters = cluster_tuples(found, THRESHOLDS)
    assert [cluster.rows for cluster in clusters] == [set(found[6:21]), set(found[:6])]
