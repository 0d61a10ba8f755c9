"""The pronoun rules, on hand-built parses of invented news."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from discovery.entities.document import Document
from discovery.entities.pronouns import rule_links
from discovery.parsing.parse import Parse
from tests.discovery.hand_parses import parsed


def links(*specs):
    document = Document(Parse([parsed(spec) for spec in specs]))
    return [
        (document.token(link.anaphor).word, document.token(link.antecedent).word)
        for link in rule_links(document)
    ]


def left(subject):
    return f"{subject}/PRP/nsubj/1 left/VBD/ROOT/1"


MET = "Okoro/NNP/nsubj/1/PERSON met/VBD/ROOT/1 Varga/NNP/dobj/1/PERSON"
HIRED = "Acme/NNP/nsubj/1/ORG hired/VBD/ROOT/1 Varga/NNP/dobj/1/PERSON"
COUPLE = "A/DT/det/1 man/NN/nsubj/2 met/VBD/ROOT/2 a/DT/det/4 woman/NN/dobj/2"


@pytest.mark.parametrize(
    ("first", "pronoun", "antecedent"),
    [
        (MET, "He", "Okoro"),
        (HIRED, "She", "Varga"),
        (HIRED, "It", "Acme"),
        (COUPLE, "He", "man"),
        (COUPLE, "She", "woman"),
        ("Okoro/NNP/nsubj/1/PERSON met/VBD/ROOT/1 workers/NNS/dobj/1", "They", "workers"),
    ],
)
def test_the_most_salient_agreeing_phrase_wins(first, pronoun, antecedent):
    assert links(first, left(pronoun)) == [(pronoun, antecedent)]


def test_nothing_agrees():
    assert links(COUPLE, left("It")) == []


def test_a_full_name_is_never_it():
    cut = "Okoro/NNP/nsubj/{0}/PERSON cut/VBD/ROOT/{0} its/PRP$/poss/{1} prices/NNS/dobj/{0}"
    assert links(cut.format(1, 3)) == [("its", "Okoro")]
    full = parsed("Ada/NNP/compound/1 " + cut.format(2, 4))
    assert rule_links(Document(Parse([replace(full, names=[(0, 2, "PERSON")])]))) == []


def test_level_candidates_give_no_link():
    both = (
        "Okoro/NNP/nsubj/1/PERSON spoke/VBD/ROOT/1 and/CC/cc/1 "
        "Varga/NNP/nsubj/4/{} listened/VBD/conj/1"
    )
    assert links(both.format("PERSON"), left("He")) == []
    assert links(both.format("ORG"), left("He")) == [("He", "Okoro")]


def test_two_mentions_of_one_person_are_no_rivals():
    twice = (
        "Okoro/NNP/nsubj/1/PERSON spoke/VBD/ROOT/1 and/CC/cc/1 "
        "Okoro/NNP/nsubj/4/PERSON listened/VBD/conj/1"
    )
    assert links(twice, left("He")) == [("He", "Okoro")]


def test_one_person_is_not_both_he_and_she():
    thanked = "He/PRP/nsubj/1 thanked/VBD/ROOT/1 her/PRP/dobj/1"
    assert links(MET, thanked) == [("He", "Okoro"), ("her", "Varga")]


@pytest.mark.parametrize(
    "empty",
    [
        "It/PRP/nsubj/1 is/VBZ/ROOT/1 likely/JJ/acomp/1 prices/NNS/nsubj/4 rise/VBP/ccomp/1",
        "It/PRP/nsubj/1 seems/VBZ/ROOT/1 so/RB/advmod/1",
        "It/PRP/nsubjpass/2 is/VBZ/auxpass/2 said/VBN/ROOT/2 prices/NNS/nsubj/4 rose/VBD/ccomp/2",
    ],
)
def test_an_empty_it_is_not_linked(empty):
    assert links(HIRED, empty) == []


@pytest.mark.parametrize(("word", "expected"), [("him", []), ("himself", [("himself", "Okoro")])])
def test_only_a_reflexive_object_is_its_own_subject(word, expected):
    assert links(f"Okoro/NNP/nsubj/1/PERSON hurt/VBD/ROOT/1 {word}/PRP/dobj/1") == expected


def test_the_man_he_shot_is_another_man():
    assert (
        links("The/DT/det/1 man/NN/nsubj/4 he/PRP/nsubj/3 shot/VBD/relcl/1 died/VBD/ROOT/4") == []
    )


def test_a_fronted_clause_may_point_ahead():
    won = "After/IN/mark/2 he/PRP/nsubj/2 won/VBD/advcl/4 Okoro/NNP/nsubj/4/PERSON left/VBD/ROOT/4"
    assert links(won) == [("he", "Okoro")]


def test_a_speaker_is_not_the_he_of_the_quotation():
    said = "Okoro/NNP/nsubj/1/PERSON said/VBD/ROOT/1 {}/``/punct/1 he/PRP/nsubj/4 lied/VBD/ccomp/1"
    arrested = "Varga/NNP/nsubj/1/PERSON resigned/VBD/ROOT/1"
    assert links(arrested, said.format(",")) == [("he", "Okoro")]
    assert links(arrested, said.format('"')) == [("he", "Varga")]


def test_a_quotation_runs_on_into_the_next_sentence():
    said = "Okoro/NNP/nsubj/1/PERSON said/VBD/ROOT/1 {}/``/punct/1 no/UH/intj/1"
    assert links(said.format(","), left("He")) == [("He", "Okoro")]
    assert links(said.format('"'), left("He")) == []


@given(st.lists(st.sampled_from([MET, HIRED, COUPLE, *map(left, ["He", "She", "It", "They"])])))
def test_each_pronoun_is_linked_once_and_never_against_gender(specs):
    found = rule_links(Document(Parse([parsed(spec) for spec in specs])))
    assert len({link.anaphor for link in found}) == len(found)
    assert all(link.antecedent < link.anaphor for link in found)
    assert not {("He", "woman"), ("She", "man"), ("He", "She"), ("She", "He")} & {*links(*specs)}
