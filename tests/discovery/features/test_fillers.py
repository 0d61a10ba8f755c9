"""Where a filler starts and ends, and what is no filler, on hand-built parses of invented news."""

import pytest

from tests.discovery.hand_parses import arguments_of


def values(relation, predicate, *specs):
    return sorted(v for r, v in arguments_of(predicate, *specs) or () if r == relation)


ARRESTED = "Okoro/NNP/nsubjpass/2/PERSON was/VBD/auxpass/2 arrested/VBN/ROOT/2"
MET = "Okoro/NNP/nsubj/1/PERSON met/VBD/ROOT/1"


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("speeding/VBG/pcomp/3", ["speeding"]),
        ("having/VBG/pcomp/3", []),
        ("having/VBG/pcomp/3 him/PRP/nsubj/6 killed/VBN/ccomp/4", ["having him killed"]),
        ("becoming/VBG/pcomp/3 a/DT/det/6 spy/NN/attr/4", ["becoming a spy"]),
        ("hitting/VBG/pcomp/3 and/CC/cc/4 robbing/VBG/conj/4 him/PRP/dobj/6",
         ["hitting and robbing him"]),
        ("selling/VBG/pcomp/3 guns/NNS/dobj/4 and/CC/cc/5 drugs/NNS/conj/5",
         ["selling guns and drugs"]),
        ("faking/VBG/pcomp/3 parts/NNS/dobj/4 of/IN/prep/5 tests/NNS/pobj/6",
         ["faking parts of tests"]),
        ("conspiracy/NN/pobj/3 to/TO/aux/6 commit/VB/acl/4 fraud/NN/dobj/6",
         ["conspiracy to commit fraud"]),
        ("'/``/punct/7 ~rude/JJ/amod/7 ~'/''/punct/7 remarks/NNS/pobj/3", ["'rude' remarks"]),
        ('playing/VBG/pcomp/3 "/``/punct/6 ~games/NNS/dobj/4 ~"/\'\'/punct/4', ['playing "games"']),
        ("not/RB/neg/5 guilty/JJ/amod/6 pleas/NNS/pobj/3", ["not guilty pleas"]),
        ("fraud/NN/pobj/3 and/CC/cc/4 other/JJ/amod/7 crimes/NNS/conj/4", ["fraud"]),
        ("fraud/NN/pobj/3 and/CC/cc/4 tax/NN/compound/7 crimes/NNS/conj/4",
         ["fraud", "tax crimes"]),
        ("allegations/NNS/pobj/3", []),
        ("a/DT/det/5 spate/NN/pobj/3 of/IN/prep/5 thefts/NNS/pobj/6", ["thefts"]),
    ],
)  # fmt: skip
def test_an_act_is_whole_or_left_out(phrase, expected):
    assert values("for", "arrest", f"{ARRESTED} for/IN/prep/2 {phrase}") == expected


@pytest.mark.parametrize(("noun", "expected"), [("effort", []), ("raid", ["raid"])])
def test_a_purpose_is_no_filler(noun, expected):
    spec = f"{ARRESTED} in/IN/prep/2 a/DT/det/5 {noun}/NN/pobj/3"
    assert values("in", "arrest", spec) == expected


@pytest.mark.parametrize(
    ("first", "expected"),
    [("historian/NN", ["Varga"]), ("historians/NNS", ["Varga", "historians"])],
)
def test_two_titles_are_one_person(first, expected):
    spec = f"{MET} {first}/dobj/1 and/CC/cc/2 author/NN/compound/5 Varga/NNP/conj/2/PERSON"
    assert values("object", "meet", spec) == expected


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ('Al/NNP/dobj/1/PERSON "/``/punct/2 ~Ace/NNP/appos/2 ~"/\'\'/punct/2 Lee/NNP/appos/2',
         'Al "Ace" Lee'),
        ('Al/NNP/nmod/6 "/``/punct/6 ~Ace/NNP/nmod/6/PERSON ~"/\'\'/punct/6/PERSON '
         'Lee/NNP/dobj/1/PERSON',
         'Al "Ace" Lee'),
        ('Al/NNP/dobj/1/PERSON "/``/punct/2 ~again/RB/advmod/1 ~"/\'\'/punct/2 '
         'Monday/NNP/npadvmod/1',
         "Al"),
    ],
)  # fmt: skip
def test_a_nickname_stays_within_the_name(phrase, name):
    assert values("object", "meet", f"{MET} {phrase}") == [name]


def test_a_lone_junior_is_nobody():
    assert values("object", "meet", f"{MET} Jr./NNP/dobj/1/PERSON") == []


AT_64 = "at/IN/prep/{0} the/DT/det/{2} age/NN/pobj/{1} of/IN/prep/{2} 64/CD/pobj/{3}"


def test_the_age_at_an_event_belongs_to_whom_it_befell():
    died = "Okoro/NNP/nsubj/1/PERSON died/VBD/ROOT/1 " + AT_64.format(1, 2, 4, 5)
    assert values("at", "die", died) == ["64"]
    assert values("object.age", "arrest", f"{ARRESTED} {AT_64.format(2, 3, 5, 6)}") == ["64"]


@pytest.mark.parametrize(("link", "dep", "ages"), [("when", "advcl", []), ("and", "conj", ["14"])])
def test_an_age_of_long_ago_is_not_the_age(link, dep, ages):
    spec = (
        f"Okoro/NNP/nsubj/1/PERSON resigned/VBD/ROOT/1 {link}/WRB/advmod/4 "
        f"Okoro/NNP/nsubj/4/PERSON was/VBD/{dep}/1 14/CD/attr/4"
    )
    assert values("subject.age", "resign", spec) == ages


@pytest.mark.parametrize(("dep", "has_frame"), [("acl", False), ("relcl", True)])
def test_being_called_something_is_no_event(dep, has_frame):
    spec = f"{MET} boys/NNS/dobj/1 named/VBN/{dep}/2 Captain/NNP/oprd/3/ORG"
    assert (arguments_of("name", spec) is not None) == has_frame
