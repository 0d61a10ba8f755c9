"""Names and descriptions that must stay apart, on hand-built parses of invented news."""

import pytest

from tests.discovery.hand_parses import chain_at


def known_as(sentence, word, *specs):
    return chain_at(sentence, word, *specs).best.text


@pytest.mark.parametrize(("owner", "expected"), [("Avon", "mayor"), ("Leeds", "Avon")])
def test_the_mayor_of_a_town_is_not_the_town(owner, expected):
    first = "Avon/NNP/nsubj/3/PERSON ,/,/punct/0 mayor/NN/appos/0 spoke/VBD/ROOT/3"
    second = (
        f"The/DT/det/1 mayor/NN/nsubj/4 of/IN/prep/1 {owner}/NNP/pobj/2/PERSON resigned/VBD/ROOT/4"
    )
    assert known_as(1, "mayor", first, second) == expected


@pytest.mark.parametrize(
    ("rest", "is_joined"), [("Rovers", True), ("PD", False), ("Water Authority", False)]
)
def test_only_a_team_goes_by_the_name_of_its_town(rest, is_joined):
    words = ["Velmar", *rest.split()]
    body = [f"{word}/NNP/compound/{len(words) - 1}/ORG" for word in words[:-1]]
    body += [f"{words[-1]}/NNP/nsubj/{len(words)}/ORG", f"spoke/VBD/ROOT/{len(words)}"]
    found = known_as(1, "Velmar", " ".join(body), "Velmar/NNP/nsubj/1/GPE won/VBD/ROOT/1")
    assert found == (" ".join(words) if is_joined else "Velmar")


@pytest.mark.parametrize(("noun", "is_named"), [("German/NNP", False), ("Germans/NNPS", True)])
def test_one_national_has_no_name(noun, is_named):
    who = chain_at(
        0, noun.partition("/")[0], f"The/DT/det/1 {noun}/nsubj/2/NORP resigned/VBD/ROOT/2"
    )
    assert who.is_named == is_named


LEFT = "Okoro/NNP/nsubj/1/PERSON left/VBD/ROOT/1 ./././1"


@pytest.mark.parametrize(
    ("description", "sequel", "expected"),
    [
        ("A/DT/det/1 teacher", LEFT, "Okoro"),
        ("A/DT/det/1 couple", LEFT, "couple"),
        ("Her/PRP$/poss/1 teacher", LEFT, "teacher"),
        ("A/DT/det/1 teacher", "It/PRP/nsubj/1 rained/VBD/ROOT/1 as/IN/mark/4 "
         "Okoro/NNP/nsubj/4/PERSON left/VBD/advcl/1 ./././1", "teacher"),
    ],
)  # fmt: skip
def test_the_next_name_takes_over_only_a_plain_description(description, sequel, expected):
    first = f"{description}/NN/nsubj/2 resigned/VBD/ROOT/2 ./././2"
    assert known_as(0, description.split()[-1], first, sequel) == expected


@pytest.mark.parametrize(("preposition", "expected"), [("in", "Okoro"), ("for", "man")])
def test_one_who_is_held_for_something_is_not_the_victim(preposition, expected):
    first = (
        f"A/DT/det/1 man/NN/nsubjpass/3 was/VBD/auxpass/3 held/VBN/ROOT/3 {preposition}/IN/prep/3 "
        "a/DT/det/6 robbery/NN/pobj/4 ./././3"
    )
    second = (
        "Police/NNS/nsubj/1 identified/VBD/ROOT/1 the/DT/det/3 victim/NN/dobj/1 as/IN/prep/1 "
        "Okoro/NNP/pobj/4/PERSON ./././1"
    )
    assert known_as(0, "man", first, second) == expected


def test_a_subject_does_not_describe_the_source_before_it():
    spec = (
        "Per/IN/prep/5 Okoro/NNP/pobj/0/PERSON ,/,/punct/1 the/DT/det/4 man/NN/appos/1 "
        "left/VBD/ROOT/5"
    )
    assert known_as(0, "man", spec) == "man"
