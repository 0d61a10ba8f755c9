"""Who does what, on the real model. All sentences are invented."""

import pytest


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("#Ann Reed *expelled by Norvia", {"subject": "Norvia", "object": "Ann Reed"}),
        ("Acme was forced to *recall the Zeta.", {"subject": "Acme", "object": "Zeta"}),
        ("Acme persuaded Globex to *hire Ann Reed.", {"subject": "Globex", "object": "Ann Reed"}),
        ("The plant that Acme *opened employs Ann Reed.", {"subject": "Acme", "object": "plant"}),
        ("Ann Reed was hired by Acme and *founded Globex.", {"subject": "Ann Reed"}),
        ("Acme thanked Ann Reed for *rescuing Tom Hale.", {"subject": "Ann Reed"}),
        ("Tom Hale was arrested after *ramming Acme Bank.", {"subject": "Tom Hale"}),
        ("Acme *awarded Globex a contract.", {"subject": "Acme", "to": "Globex"}),
        ("Ann Reed was *awarded the Orion Prize by Acme.", {"subject": "Acme", "to": "Ann Reed"}),
    ],
)
def test_constructions_are_read_as_active_clauses(frame_at, sentence, expected):
    found = {(relation, who.value) for relation, who in frame_at(sentence)[1]}
    assert found >= set(expected.items())


@pytest.mark.parametrize(
    "sentence",
    [
        "Police arrested Tom Hale after *ramming Acme Bank.",
        "Acme criticised the delay in *rescuing Tom Hale.",
    ],
)
def test_a_doubtful_subject_is_left_out(frame_at, sentence):
    assert "subject" not in dict(frame_at(sentence)[1])


@pytest.mark.parametrize(
    ("sentence", "relation", "number"),
    [
        ("The *avalanche in Tirol claimed two lives.", "claim.count", 2),
        ("The death toll from the *quake rose to 31.", "die.count", 31),
        ("The toll from the *floods in Belmar reached 54.", "toll.count", 54),
        ("An *avalanche struck Tirol, killing at least 12 people.", "kill.count", 12),
        ("Acme *offered 45 cents a share for Globex.", "extent", 0.45),
    ],
)
def test_amounts_reach_their_event(frame_at, sentence, relation, number):
    assert dict(frame_at(sentence)[1])[relation].number == number
