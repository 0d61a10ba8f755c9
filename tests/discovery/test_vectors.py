import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from discovery.vectors import nearest, packed, unit, unpacked
from tests.discovery.hand_readings import direction, near

A, B = direction("a"), direction("b")


def test_each_row_gets_unit_length_and_zero_stays_zero():
    np.testing.assert_allclose(unit(np.array([[3.0, 4], [0, 0]])), [[0.6, 0.8], [0, 0]])
    assert not unpacked([packed(0 * A)]).any()


@given(st.text(), st.floats(1e-3, 1e3))
def test_storing_keeps_the_direction_in_a_byte_a_dimension(name, length):
    stored = packed(length * direction(name))
    assert len(stored) == len(A)
    assert unpacked([stored])[0] @ direction(name) == pytest.approx(1, abs=1e-3)


def test_each_vector_goes_to_its_nearest_centre():
    places, cosines = nearest(np.array([near("b", 0), unit(A + 0.9 * B)]), np.array([A, B]))
    assert places.tolist() == [1, 0]
    assert cosines[1] == pytest.approx(unit(A + 0.9 * B) @ A)


def test_a_settled_vector_stays_though_a_later_centre_is_nearer():
    assert nearest(near("a", 0)[None], np.array([B, A, near("a", 0)]))[0].tolist() == [1]


def test_with_no_centres_nothing_is_near():
    assert nearest(np.array([A, B]), np.array([]))[1].tolist() == [-1, -1]
