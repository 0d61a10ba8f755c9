"""Names across articles and events. The people and firms are invented."""

import pytest

from discovery.entities.census import count_names
from discovery.entities.linking import link_entities
from discovery.entities.names import abbreviates, is_short_for
from discovery.entities.registry import settle_entities
from discovery.reading.records import Participant, Reading
from discovery.records import Kind
from discovery.tallies import Tallies

PERSON, BODY, PLACE = Kind.PERSON, Kind.ORGANIZATION, Kind.PLACE


def named(name, kind=PERSON, *aliases, nouns=()):
    return Participant(name, kind, True, (name, *aliases), nouns)


def linked(*articles):
    readings = [Reading(None, (), 0, tuple(found), (), ()) for found in articles]
    return [e for found in link_entities(dict(enumerate(readings))).values() for e in found]


def settled(*participants):
    """Each participant in an event of its own."""
    events = {i: linked([participant]) for i, participant in enumerate(participants)}
    tallies = Tallies()
    count_names((entity for own in events.values() for entity in own), tallies)
    entities = settle_entities(events, tallies)
    return [entities[entity.key] for (entity,) in events.values()]


@pytest.mark.parametrize(
    ("short", "full", "kind", "expected"),
    [
        ("Okoro", "Ana Okoro", PERSON, True),
        ("Tom Varga", "Tom J. Varga Jr.", PERSON, True),
        ("Tom Okoro", "Ana Okoro", PERSON, False),
        ("Velmar", "Velmar Holdings Inc.", BODY, True),
        ("FTC", "Federal Trade Commission", BODY, True),
        ("Leeds", "Leeds United", BODY, True),
        ("Supreme Court", "U.S. Supreme Court", BODY, True),
        ("Ohio", "Ohio Supreme Court", BODY, False),
        ("Virginia", "West Virginia", PLACE, False),
        ("Velmar", "Velmar Foundation", BODY, False),
        ("Velmar", "Velmar Phone 2", BODY, False),
        ("Velmar", "Friends of Velmar", BODY, False),
    ],
)
def test_short_names(short, full, kind, expected):
    assert is_short_for(short, full, kind) is expected


@pytest.mark.parametrize(("short", "expected"), [("UniVel", True), ("UV", True), ("VU", False)])
def test_abbreviations(short, expected):
    assert abbreviates(short, "University of Velmar") is expected


def test_a_surname_joins_its_only_bearer_in_the_event():
    assert [e.value for e in linked([named("Ana Okoro")], [named("Okoro")])] == ["Ana Okoro"] * 2


@pytest.mark.parametrize("bearers", [2, 2000])
def test_a_shared_surname_joins_nobody(bearers):
    articles = [[named(f"Ana{i} Okoro")] for i in range(bearers)]
    assert len(set(linked(*articles, [named("Okoro")]))) == bearers + 1


def test_names_that_an_article_keeps_apart_stay_apart():
    firm, product = named("Velmar", BODY), named("Velmar Pro", BODY)
    assert len(set(linked([firm], [product]))) == 1
    assert len(set(linked([firm, product]))) == 2


@pytest.mark.parametrize(
    ("full", "short"), [("Federal Trade Commission", "FTC"), ("Velmar Water Board", "VEWAB")]
)
def test_an_acronym_and_its_name_have_one_id(full, short):
    spelled, bare = named(full, BODY, short), named(short, BODY)
    assert len(set(linked([spelled], [bare]))) == 1
    first, second = settled(spelled, bare)
    assert first == second
    assert (first.name, first.aliases) == (full, (short,))


def test_an_acronym_with_two_meanings_takes_neither():
    names = [named(name, BODY, "VWB") for name in ("Velmar Water Board", "Varga Wine Bar")]
    assert len({entity.key for entity in settled(*names, named("VWB", BODY))}) == 3


def test_one_spelling_out_does_not_claim_a_well_known_acronym():
    found = settled(named("Varga Wine Bar", BODY, "VWB"), *[named("VWB", BODY)] * 10)
    assert found[-1].name == "VWB"


def test_a_surname_alone_never_joins_across_events():
    found = settled(named("Okoro"), named("Okoro"), named("Ana Okoro"), named("Tom Okoro"))
    assert len({entity.key for entity in found}) == 4


def test_kinds_are_settled_by_vote():
    assert {e.kind for e in settled(*(named("Velmar", k) for k in (PERSON, BODY, BODY)))} == {BODY}


@pytest.mark.parametrize(("nouns", "kind"), [((), PERSON), (("company",), BODY)])
def test_a_known_given_name_makes_a_person(nouns, kind):
    people = [named(f"Ana {surname}") for surname in ("Okoro", "Varga", "Lindqvist")]
    assert settled(*people, named("Ana Brezhko", BODY, nouns=nouns))[-1].kind is kind
