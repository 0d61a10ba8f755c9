"""Rules on hand-built parses of invented sentences."""

import sys
from itertools import accumulate

import pytest

from discovery.analysis import read
from discovery.parsing.parse import Parse, ParsedSentence
from discovery.parsing.repair import repair
from discovery.parsing.tree import Sentence
from discovery.records import Article


def parsed(spec, is_headline=False, names=()):
    """Each token is word/tag/relation/index of its head."""
    words, tags, deps, heads = zip(*(token.split("/") for token in spec.split()), strict=True)
    starts = [0, *accumulate(len(word) + 1 for word in words[:-1])]
    text, heads = " ".join(words), [int(head) for head in heads]
    return ParsedSentence(
        text, is_headline, text, " ".join(tags), " ".join(deps), heads, starts, list(names)
    )


def repaired(spec, is_headline=False, names=()):
    sentence = Sentence(0, parsed(spec, is_headline, names))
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
    spec = f"Police/NNS/nsubj/1 held/VBD/ROOT/1 on/IN/prep/1 Friday/NNP/pobj/2 {noun}/NNS/appos/3"
    assert repaired(spec, names=[(3, 4, "DATE")])[noun] == expected


def test_a_second_subject_is_an_apposition():
    spec = "president/NN/nsubj/2 Lee/NNP/nsubj/2 spoke/VBD/ROOT/2"
    assert repaired(spec)["Lee"] == ("appos", "president")


def test_a_name_before_as_is_the_object():
    spec = "Acme/NNP/nsubj/1 named/VBD/ROOT/1 Lee/NNP/oprd/1 as/IN/prep/1 chair/NN/pobj/3"
    assert repaired(spec)["Lee"] == ("dobj", "named")


def calls_to_read_a_list_of(count):
    """Work is counted in function calls, which unlike time are the same on every machine."""
    spec, names = ["Acme/NNP/nsubj/1 hired/VBD/ROOT/1"], []
    for n in range(count):
        at, name = 2 + 2 * n, "Lee" + "".join(chr(97 + int(digit)) for digit in f"{n:03}")
        spec.append(f"{name}/NNP/{'conj' if n else 'dobj'}/{at - 2 if n else 1} ,/,/punct/{at}")
        names.append((at, at + 1, "PERSON"))
    sentence = parsed(" ".join(spec), names=names)
    calls = 0

    def tally(*_):
        nonlocal calls
        calls += 1

    before = sys.getprofile()
    sys.setprofile(tally)
    try:
        reading = read(Article(text=sentence.verbatim), Parse([sentence]))
    finally:
        sys.setprofile(before)
    assert len(reading.participants) > count
    return calls


def test_a_sentence_with_500_names_takes_linear_work():
    calls_to_read_a_list_of(1)  # Loads the lexicon.
    assert calls_to_read_a_list_of(500) < 6 * calls_to_read_a_list_of(100)
