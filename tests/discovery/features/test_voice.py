"""Passives without an auxiliary, on hand-built parses of invented news."""

import pytest

from tests.discovery.hand_parses import arguments_of


def roles(predicate, *specs):
    return {value: relation for relation, value in arguments_of(predicate, *specs) or ()}


@pytest.mark.parametrize(
    ("verb", "lemma", "stop", "relation"),
    [
        ("sentenced", "sentence", "", "theme"),
        ("sentenced", "sentence", "./././1", None),
        ("resigned", "resign", "", "subject"),
        ("resigned", "resign", "./././1", "subject"),
    ],
)
def test_a_fragment_does_not_make_the_undergoer_the_doer(verb, lemma, stop, relation):
    spec = f"Okoro/NNP/nsubj/1/PERSON {verb}/VBD/ROOT/1 in/IN/prep/1 Leeds/NNP/pobj/2/GPE {stop}"
    assert roles(lemma, spec).get("Okoro") == relation


@pytest.mark.parametrize(
    ("opening", "relation"), [("Avon/NNP/compound/1", "theme"), ("The/DT/det/1", "subject")]
)
def test_a_missing_article_shows_headline_grammar(opening, relation):
    spec = f"{opening} man/NN/nsubj/2 charged/VBD/ROOT/2 in/IN/prep/2 Leeds/NNP/pobj/3/GPE ./././2"
    assert list(roles("charge", spec).values()).count(relation) == 1


@pytest.mark.parametrize(("link", "relation"), [("with", "theme"), ("when", "subject")])
def test_a_participle_in_a_clause_without_a_tense_is_passive(link, relation):
    spec = (
        f"It/PRP/nsubj/1 ended/VBD/ROOT/1 {link}/IN/mark/4 Okoro/NNP/nsubj/4/PERSON "
        "shot/VBN/advcl/1 ./././1"
    )
    assert roles("shoot", spec)["Okoro"] == relation


def test_a_participle_taken_for_the_main_verb_is_passive():
    spec = (
        "A/DT/det/1 teenager/NN/nsubj/2 accused/VBD/ROOT/2 of/IN/prep/2 fraud/NN/pobj/3 "
        "told/VBD/conj/2 police/NNS/dobj/5 ./././2"
    )
    assert arguments_of("accuse", spec) == {("theme", "teenager"), ("of", "fraud")}


def test_a_shared_object_keeps_the_verb_active():
    spec = (
        "Okoro/NNP/nsubj/1/PERSON rescued/VBD/ROOT/1 and/CC/cc/1 fed/VBD/conj/1 "
        "Varga/NNP/dobj/3/PERSON"
    )
    assert roles("rescue", spec) == {"Okoro": "subject", "Varga": "object"}


@pytest.mark.parametrize(
    ("named", "expected"),
    [
        ("Okoro", {"Okoro": "object", "coach": "as"}),
        ("Varga", {"Varga": "object"}),  # The headline has no frame.
    ],
)
def test_the_text_settles_the_voice_of_a_headline(named, expected):
    headline = "#Okoro/NNP/nsubj/1/PERSON named/VBD/ROOT/1 coach/NN/dobj/1"
    text = f"{named}/NNP/nsubjpass/2/PERSON was/VBD/auxpass/2 named/VBN/ROOT/2 ./././2"
    assert roles("name", text, headline) == expected


def test_a_headline_in_the_present_is_active():
    headline = "#Okoro/NNP/nsubj/1/PERSON names/VBZ/ROOT/1 coach/NN/dobj/1"
    assert roles("name", headline) == {"Okoro": "subject", "coach": "object"}
