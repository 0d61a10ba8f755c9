"""Tuples of the reader's reports, and those of the thesis. All news is invented."""

from itertools import combinations

import numpy as np
import pytest

from discovery.catalogue import Catalogue
from discovery.reading.records import Argument, Reading
from discovery.records import Status
from discovery.settings import PROFILES
from tests.discovery.hand_readings import (
    FIRMS,
    MONDAY,
    PEOPLE,
    TOWNS,
    Mention,
    amount,
    article,
    described,
    named,
    stories,
    tabulate,
    told,
    tuples,
    values,
)

ANNA = named("Anna Berg")


def test_the_tuples_of_a_story_share_its_entities_and_come_earliest_first():
    later = article(told("visit", who=named("Berg")), day=1)
    first, second = tuples([[later, article(told("visit", who=ANNA))]])
    assert (first.article_id, second.article_id) == (1, 0)
    assert first.fillers[0].entity is second.fillers[0].entity


def test_the_kind_says_more_about_a_tuple_than_its_roles():
    one, same_kind, same_roles = tuples(
        [told("visit", who=ANNA), told("visit", host=ANNA), told("arrest", who=ANNA)]
    )
    assert one.signature @ same_kind.signature > one.signature @ same_roles.signature + 0.5


@pytest.mark.parametrize(
    ("report", "is_firm"),
    [
        (told("visit", who=ANNA), True),
        (told("visit", who=amount(0), status=Status.PLANNED), True),
        (told("visit", who=ANNA, status=Status.UNCERTAIN), False),
        (told("visit", who=ANNA, probability=0.26), False),
        (told("visit", who=Mention(ANNA, 0.26)), False),
        (told("visit", who=described("a man")), False),
    ],
)
def test_a_firm_tuple_is_likely_asserted_and_specific(report, is_firm):
    assert tuples([report])[0].is_firm is is_firm


def with_paths(*entities, topic=("scandal",)):
    """Each entity is a participant and its paths, and has a sentence to itself."""
    participants = tuple(who for who, *_ in entities)
    mentions = tuple(
        Argument(at, at, 0, len(who.value), tuple(f"[_] {path}" for path in paths))
        for at, (who, *paths) in enumerate(entities)
    )
    sentences = tuple(f"{who.value} was there." for who in participants)
    return Reading(MONDAY, sentences, 0, participants, (), topic, mentions)


def thesis(events):
    found = stories(events)
    known = Catalogue(sort="weighted").weighted_by(found)
    return known, known.tuples(found)


def test_the_thesis_takes_any_two_or_three_of_the_five_weightiest_entities():
    entities = [(who, "subject:speak") for who in PEOPLE[:7]]
    _, found = thesis([[with_paths(*entities), with_paths(*entities[2:])]])
    weightiest = [who.value for who in PEOPLE[2:7]]
    assert sorted(sorted(f.entity.value for f in each.fillers) for each in found) == sorted(
        sorted(chosen) for size in (2, 3) for chosen in combinations(weightiest, size)
    )


@pytest.mark.parametrize(
    "entities", [[], [(ANNA, "subject:go")], [(ANNA, "subject:go"), FIRMS[:1]]]
)
def test_the_thesis_needs_two_entities_with_paths(entities):
    assert thesis([with_paths(*entities, topic=())])[1] == []


def test_a_path_that_all_stories_have_counts_for_less_than_a_rare_one():
    def event(n, *paths):
        return with_paths((PEOPLE[n], *paths), (FIRMS[n], "object:sue"))

    common = [event(n, "subject:say") for n in range(2, 20)]
    _, found = thesis([event(0, "subject:say", "subject:flee"), event(1, "subject:flee"), *common])
    both, rare, usual = (each.fillers[0].role for each in found[:3])
    assert both @ rare > 2 * (both @ usual) > 0


def test_the_thesis_tabulates_entities_that_no_predicate_links_and_then_keeps_its_weights(learner):
    scandals = [
        with_paths((FIRMS[n], "subject:collapse"), (PEOPLE[n], "subject:resign")) for n in range(6)
    ]
    storms = [
        with_paths((named(f"Storm{n}"), "subject:hit"), (TOWNS[n], "object:hit"), topic=("wind",))
        for n in range(6)
    ]
    blank, found = thesis([*scandals, *storms])
    known = learner.learn(found, blank, set())
    tables = sorted(
        tabulate(found, known, PROFILES["thesis"].min_confidence),
        key=lambda t: min(row.event_id for row in t.rows),
    )
    assert [len(table.rows) for table in tables] == [6, 6]
    assert {(values(row)["company"], values(row)["person"]) for row in tables[0].rows} == {
        (FIRMS[n].value, PEOPLE[n].value) for n in range(6)
    }
    assert np.array_equal(known.weighted_by(stories(storms)).weights, blank.weights)
