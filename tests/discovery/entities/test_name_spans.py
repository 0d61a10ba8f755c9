"""Repairs to the recogniser's spans, on hand-built parses of invented names."""

import pytest

from discovery.entities.coreference import Chains
from discovery.entities.document import Document
from discovery.parsing.parse import Parse, ParsedSentence
from discovery.records import Kind


def document(words, tags, deps, heads, names):
    starts = [0]
    for word in words[:-1]:
        starts.append(starts[-1] + len(word) + 1)
    columns = (" ".join(column) for column in (words, tags, deps))
    return Document(Parse([ParsedSentence(" ".join(words), False, *columns, heads, starts, names)]))


def name(phrase, *names):
    """The name in "We saw PHRASE." A star marks its head; `names` count from its first word."""
    words = phrase.replace("*", "").split()
    head = next(i for i, word in enumerate(phrase.split()) if "*" in word)
    tags = ["CD" if w[0].isdigit() else "IN" if w.islower() else "NNP" for w in words]
    deps = [{"CD": "nummod", "IN": "prep", "NNP": "compound"}[tag] for tag in tags]
    heads = [head + 2] * len(words)
    deps[head], heads[head] = "dobj", 1
    parsed = document(
        ["We", "saw", *words, "."],
        ["PRP", "VBD", *tags, "."],
        ["nsubj", "ROOT", *deps, "punct"],
        [1, 1, *heads, 1],
        [(first + 2, end + 2, label) for first, end, label in names],
    )
    mention = parsed.mention(parsed.token((0, head + 2)))
    return mention.text, mention.kind


@pytest.mark.parametrize(
    ("phrase", "label", "expected"),
    [
        ("Coach Ana Okoro*", "PERSON", "Ana Okoro"),
        ("VWB Ana Okoro*", "PERSON", "Ana Okoro"),
        ("Okoro Ana Okoro*", "PERSON", "Ana Okoro"),
        ("Ana Okoro* of Velmar", "PERSON", "Ana Okoro"),
        ("John Paul Okoro*", "PERSON", "John Paul Okoro"),
        ("Martin Ngozi Okoro Jr.*", "PERSON", "Martin Ngozi Okoro Jr."),
        ("Ana Clara Ngozi Okoro*", "PERSON", "Ana Clara Ngozi Okoro"),
        ("Weather Desk The Velmar Mills*", "ORG", "Velmar Mills"),
        ("Ana Ngozi Okoro*", "PERSON", "Ana Ngozi Okoro"),
        ("Velmar Mills* and", "ORG", "Velmar Mills"),
        ("Velmar* 4:1", "ORG", "Velmar"),
        ("Velmar* in Leeds", "ORG", "Velmar"),
        ("Bank* of Velmar", "ORG", "Bank of Velmar"),
    ],
)
def test_a_span_that_is_too_long_is_cut(phrase, label, expected):
    assert name(phrase, (0, len(phrase.split()), label))[0] == expected


@pytest.mark.parametrize(
    ("phrase", "names", "expected"),
    [
        ("Velmar Canada*", [(0, 1, "ORG"), (1, 2, "GPE")], ("Velmar Canada", Kind.ORGANIZATION)),
        ("Leeds Hockey*", [(0, 1, "GPE"), (1, 2, "ORG")], ("Leeds Hockey", Kind.ORGANIZATION)),
        ("Zephyr* 9", [(0, 1, "PRODUCT")], ("Zephyr 9", Kind.THING)),
        ("Downtown Leeds*", [(1, 2, "GPE")], ("Leeds", Kind.PLACE)),
        ("Velmar Ana Okoro*", [(0, 1, "ORG"), (1, 3, "PERSON")], ("Ana Okoro", Kind.PERSON)),
        ("Velmar Ave*", [(0, 2, "ORG")], ("Velmar Ave", Kind.PLACE)),
        ("Sen. Okoro*", [(1, 2, "ORG")], ("Okoro", Kind.PERSON)),
    ],
)
def test_a_name_takes_in_only_the_neighbours_that_belong_to_it(phrase, names, expected):
    assert name(phrase, *names) == expected


def test_a_list_of_500_names_gives_500_people():
    people = [f"Okoro{i}" for i in range(500)]
    parsed = document(
        ["We", "saw", *(word for person in people for word in (person, ","))],
        ["PRP", "VBD", *["NNP", ","] * 500],
        ["nsubj", "ROOT", "dobj", "punct", *["conj", "punct"] * 499],
        [1, 1, 1, 2, *(head for i in range(2, 1000, 2) for head in (i, i + 2))],
        [(i, i + 1, "PERSON") for i in range(2, 1002, 2)],
    )
    assert [chain.best.text for chain in Chains(parsed, []).all()] == people
