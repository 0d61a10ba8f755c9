"""Who is who within an article, on the real model. All news is invented."""

import pytest

from discovery.analysis import Parser
from discovery.entities.coreference import Chains
from discovery.entities.document import Document
from discovery.entities.pronouns import rule_links
from discovery.records import Article, Kind
from discovery.settings import DiscoverySettings


@pytest.fixture(scope="module")
def chain_of(model):
    parser = Parser(model, DiscoverySettings())

    def find(text, phrase, title=""):
        document = Document(parser.parse([Article(title=title, text=text)])[0])
        chains = Chains(document, rule_links(document)).all()
        return next(c for c in chains if any(m.text == phrase for m in c.mentions))

    return find


ARREST = "A man was arrested on Monday. "
DEATH = "A man was killed in a crash on Monday. "


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        (ARREST + "Tom Varga, 34, was charged with theft.", "man"),
        (DEATH + "The victim was identified as Tom Varga.", "man"),
        (DEATH + "He was Tom Varga, according to the coroner.", "man"),
        ("A boy was hurt on Monday. The boy, Tom Varga, is in hospital.", "boy"),
        ("A shot hit a 3-year-old boy. The boy, identified as Tom Varga, died.", "3-year-old boy"),
        ("A dog bit a young boy. Doctors treated the child, Tom Varga, on Monday.", "young boy"),
        ("Friends identified Tom Varga as the driver.", "driver"),
        (
            "A 34-year-old man fell from a roof. The road was closed. It opened at noon. "
            "Neighbours mourned Tom Varga, 34, on Friday.",
            "34-year-old man",
        ),
        ("Tom Varga resigned on Monday. The board thanked Varga.", "Varga"),
    ],
)
def test_a_description_gets_its_name(chain_of, text, phrase):
    assert chain_of(text, phrase).best.text == "Tom Varga"


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        (ARREST + "Tom Varga said that the street was calm.", "man"),
        (ARREST + "Judge Tom Varga set bail on Tuesday.", "man"),
        ("A 20-year-old man was arrested. Tom Varga, 34, was hurt.", "20-year-old man"),
        (ARREST + "Tom Varga, 34, fled the town. Bo Lindqvist, 41, hid in a barn.", "man"),
        ("A dog bit a young girl. The girl's father, Tom Varga, was there.", "young girl"),
        ("The driver was not Tom Varga, police said.", "driver"),
        ("A storm hit the capital city of Peru on Monday.", "capital city"),
        ("The ship sank off the coast of Peru on Monday.", "coast"),
        ("The Leeds Police Department opened a case. The company lost money.", "company"),
    ],
)
def test_a_description_in_doubt_gets_no_name(chain_of, text, phrase):
    assert not chain_of(text, phrase).is_named


@pytest.mark.parametrize(
    ("text", "phrase", "name"),
    [
        ("Velmar Corp. bought a mill. The company will hire staff.", "company", "Velmar Corp."),
        ("A storm hit the town of Leeds on Monday.", "town", "Leeds"),
        ("Ana Varga met Tom Varga on Monday. Police arrested Varga later.", "Varga", "Varga"),
        (
            "The Velmar Water Board (VEWAB) raised its prices. Farmers sued VEWAB on Monday.",
            "VEWAB",
            "Velmar Water Board",
        ),
        (
            "The Avon County Sheriff's Office closed a road. Snow fell in Avon County.",
            "Avon County",
            "Avon County",
        ),
    ],
)
def test_the_name_of_a_phrase(chain_of, text, phrase, name):
    assert chain_of(text, phrase).best.text == name


def test_the_headline_does_not_make_two_men_one(chain_of):
    text = "Police arrested a young man on Monday. A second man fled."
    chain = chain_of(text, "young man", title="Man held after a chase")
    assert {mention.text for mention in chain.mentions} == {"Man", "young man"}


@pytest.mark.parametrize(
    ("text", "phrase", "kind"),
    [
        (
            "Orbis Ventures, a leading builder, bought the land.",
            "Orbis Ventures",
            Kind.ORGANIZATION,
        ),
        ("Velmar Oduya, 34, was charged with theft.", "Velmar Oduya", Kind.PERSON),
    ],
)
def test_kinds(chain_of, text, phrase, kind):
    assert chain_of(text, phrase).kind is kind
