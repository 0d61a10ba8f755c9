from hypothesis import given
from hypothesis import strategies as st

from discovery.identity import identify_events

partitions = st.lists(st.integers(0, 5), max_size=20).map(
    lambda labels: [[i for i, x in enumerate(labels) if x == label] for label in set(labels)]
)


def test_new_events_are_numbered_by_their_first_article():
    assert identify_events([[9, 4], [2]], {}, 1).articles == {1: [2], 2: [4, 9]}


def test_the_larger_part_of_a_split_keeps_the_id():
    ids = identify_events([[1], [2, 3]], {1: 7, 2: 7, 3: 7}, 8)
    assert ids.articles == {8: [1], 7: [2, 3]}
    assert ids.ancestors[8] == {7, 8}


def test_the_smaller_part_of_a_merger_forwards_to_the_larger():
    ids = identify_events([[1, 2, 3, 4]], {1: 1, 2: 2, 3: 2}, 3)
    assert (ids.articles, ids.merged) == ({2: [1, 2, 3, 4]}, {1: 2})


@given(partitions, partitions)
def test_every_group_gets_its_own_id_and_keeps_it(first, second):
    def memberships(ids):
        return {article: event for event, group in ids.articles.items() for article in group}

    ids = identify_events(second, memberships(identify_events(first, {}, 1)), 100)
    assert sorted(ids.articles.values()) == sorted(second)
    assert identify_events(second[::-1], memberships(ids), 200).articles == ids.articles
