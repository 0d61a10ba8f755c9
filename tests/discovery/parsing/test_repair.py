"""Rules on hand-built parses of invented sentences."""

import pytest

from discovery.parsing.repair import repair
from discovery.parsing.tree import Sentence
from tests.discovery.hand_parses import parsed


def repaired(spec, is_headline=False):
    sentence = Sentence(0, parsed(spec, is_headline))
    repair(sentence)
    return {token.word: (token.dep, token.head.word) for token in sentence.tokens}


@pytest.mark.parametrize(
    ("is_headline", "expected"), [(True, ("nsubj", "sues")), (False, ("compound", "Globex"))]
)
def test_a_headline_of_nouns_gets_its_verb(is_headline, expected):
    spec = "Acme/NNP/compound/2 sues/NNS/compound/2 Globex/NNP/ROOT/2"
    assert repaired(spec, is_headline)["Acme"] == expected


@pytest.mark.parametrize(("word", "root"), [("scraps", "scraps"), ("workers", "plan")])
def test_a_scrapped_plan_is_no_verb(word, root):
    spec = f"Acme/NNP/compound/1 {word}/NNS/nsubj/2 plan/VBP/ROOT/2 to/TO/aux/4 move/VB/xcomp/2"
    assert [w for w, (dep, _) in repaired(spec, True).items() if dep == "ROOT"] == [root]


@pytest.mark.parametrize(
    ("noun", "expected"), [("priests", ("dobj", "held")), ("morning", ("appos", "Friday"))]
)
def test_an_object_after_a_date_is_found(noun, expected):
    spec = "Police/NNS/nsubj/1 held/VBD/ROOT/1 on/IN/prep/1 Friday/NNP/pobj/2/DATE"
    assert repaired(f"{spec} {noun}/NNS/appos/3")[noun] == expected


def test_a_second_subject_is_an_apposition():
    spec = "president/NN/nsubj/2 Lee/NNP/nsubj/2 spoke/VBD/ROOT/2"
    assert repaired(spec)["Lee"] == ("appos", "president")


def test_a_name_before_as_is_the_object():
    spec = "Acme/NNP/nsubj/1 named/VBD/ROOT/1 Lee/NNP/oprd/1 as/IN/prep/1 chair/NN/pobj/3"
    assert repaired(spec)["Lee"] == ("dobj", "named")


@pytest.mark.parametrize(("is_headline", "subject"), [(True, "mayor"), (False, "Avon")])
def test_a_name_before_a_headline_noun_only_modifies_it(is_headline, subject):
    spec = "Avon/NNP/nsubj/3/PERSON former/JJ/amod/2 mayor/NN/appos/0 resigns/VBZ/ROOT/3"
    assert [w for w, (dep, _) in repaired(spec, is_headline).items() if dep == "nsubj"] == [subject]


@pytest.mark.parametrize(("noun", "subject"), [("woman", "woman"), ("town", "Avon")])
def test_a_resident_is_not_her_town(noun, subject):
    spec = (
        "Avon/NNP/nsubj/5/GPE ,/,/punct/0 Ohio/NNP/appos/0/GPE ,/,/punct/0 "
        f"{noun}/NN/appos/0 voted/VBD/ROOT/5"
    )
    assert repaired(spec)[subject] == ("nsubj", "voted")


def test_a_name_that_runs_into_a_noun_is_no_subject():
    spec = "Avon/NNP/nsubj/3 65/CD/nummod/2 crew/NN/nsubj/3 landed/VBD/ROOT/3"
    assert repaired(spec)["Avon"] == ("nmod", "crew")
