"""What the news of the whole archive settles of a name. The people and firms are invented."""

from datetime import UTC, datetime, timedelta

import pytest

from discovery.entities.census import count_names
from discovery.entities.full_names import full_name
from discovery.entities.linking import link_entities
from discovery.entities.registry import settle_entities
from discovery.entities.shapes import kind_by_shape
from discovery.reading.records import Participant, Reading
from discovery.records import NAME_KINDS
from discovery.tallies import Tallies

PERSON, BODY, PLACE, THING = NAME_KINDS
START = datetime(2024, 3, 4, tzinfo=UTC)


def story(name, kind=PERSON, *aliases, day=0, column=None, personal=None):
    is_personal = kind is PERSON if personal is None else personal
    who = Participant(name, kind, True, (name, *aliases), is_personal=is_personal)
    return Reading(START + timedelta(day), (), 0, (who,), (), ()), column


def settled(*stories):
    events = {i: link_entities({i: reading})[i] for i, (reading, _) in enumerate(stories)}
    for (entity,), (_, column) in zip(events.values(), stories, strict=True):
        entity.columns += [column] if column else []
    count_names((entity for (entity,) in events.values()), tallies := Tallies())
    entities = settle_entities(events, tallies)
    return [entities[entity.key] for (entity,) in events.values()]


ANA = [story("Ana Okoro", PERSON, "Okoro")] * 4


@pytest.mark.parametrize(
    ("others", "short", "expected"),
    [
        ([], story("Okoro", day=9), "Ana Okoro"),
        ([], story("Okoro", day=200), "Okoro"),
        ([], story("Mrs Okoro"), "Mrs Okoro"),
        ([], story("Ana"), "Ana"),
        ([story("Tom Okoro")] * 2, story("Okoro"), "Okoro"),
        ([story("Tom Okoro", day=400)] * 6, story("Okoro", day=400), "Tom Okoro"),
    ],
)
def test_a_surname_goes_to_its_one_bearer_of_those_weeks(others, short, expected):
    assert settled(*ANA, *others, short)[-1].name == expected


def test_a_title_goes_to_its_holder_of_the_time():
    holders = [story("Pope Urban")] * 5 + [story("Pope Felix", day=400)] * 5
    found = settled(*holders, *(story("Pope", day=day) for day in (0, 400, 800, 801)))
    assert [each.name for each in found[-4:]] == ["Pope Urban", "Pope Felix", "Pope", "Pope"]
    assert found[-1].key != found[-2].key
    assert found[0].aliases == ()


def test_one_who_goes_by_one_word_is_one_entity():
    assert len(set(settled(story("Zoranna"), story("Zoranna", day=99)))) == 1
    assert len(set(settled(story("Ana"), story("Ana", day=99), *ANA))) == 3


@pytest.mark.parametrize(
    ("usual", "other", "is_one"),
    [
        (story("UK", PLACE), story("Britain", PLACE), True),
        (story("Oleh Varsky"), story("Oleh Varskiy"), True),
        (story("Tom Varga"), story("Tom J. Varga"), True),
        (story("Velmar", BODY), story("Velmar Holdings", BODY), True),
        (story("Avon Red Kites", BODY, "Kites"), story("Kites", BODY), True),
        (story("Velmar", BODY), story("Velmar Cloud", BODY, "Velmar"), False),
        (story("Tom Varga"), story("Tom Varga Jr.", PERSON, "Tom Varga"), False),
        (story("Avon Supreme Court", BODY, "Supreme Court"), story("Supreme Court", BODY), False),
        (
            story("Velmar Justice Department", BODY),
            story("Velmar Department of Justice", BODY),
            True,
        ),
        (story("Clean Rivers Agency", BODY), story("U.S. Clean Rivers Agency", BODY), True),
        (story("Leeds Red Kites", BODY, "Leeds"), story("Leeds FC", BODY), False),
        (story("Leeds Red Kites", BODY, "Kites"), story("Lady Kites", BODY), False),
        (story("Tom Varga II"), story("Tom Varga III"), False),
        (story("Ohio", PLACE), story("Ohio AG", PERSON), False),
    ],
)
def test_variants_are_one_entity_and_namesakes_are_not(usual, other, is_one):
    first, *_, last = settled(*[usual] * 5, other)
    assert (first.key == last.key) is is_one
    assert first.name == usual[0].participants[0].value
    assert (other[0].participants[0].value in first.aliases) is is_one


@pytest.mark.parametrize(
    ("short", "kind", "full"),
    [("Israel", PLACE, "Israel Okoro"), ("Tom Varga", PERSON, "Tom Varga Jr.")],
)
def test_a_story_keeps_a_name_apart_from_one_who_is_called_after_it(short, kind, full):
    linked = link_entities({0: story(short, kind)[0], 1: story(full)[0]})
    assert [entity.value for (entity,) in linked.values()] == [short, full]


def test_one_story_that_runs_words_together_claims_no_name():
    found = settled(story("Velmar Foods Soars", BODY, "Velmar Foods"), story("Velmar Foods", BODY))
    assert found[-1].name == "Velmar Foods"


def test_a_movement_and_its_plural_are_one():
    assert len(set(settled(*[story("Velmari", BODY), story("Velmaris", BODY)] * 3))) == 1


def test_a_shared_name_is_nobodys_alias():
    team = story("Leeds Red Kites", BODY, "Leeds", "Kites")
    assert settled(team, story("Leeds", PLACE))[0].aliases == ("Kites",)
    assert settled(*ANA)[0].aliases == ("Okoro",)
    assert settled(*ANA, story("Tom Okoro"), story("Bo Okoro"))[0].aliases == ()


def test_the_column_tells_a_team_from_its_town():
    town, team = settled(story("Leeds", PLACE, column=PLACE), story("Leeds", PLACE, column=BODY))
    assert (town.kind, team.kind) == (PLACE, BODY)


@pytest.mark.parametrize(
    ("name", "guess", "column", "expected"),
    [
        ("Velmar", PERSON, BODY, BODY),
        ("Velmar", PERSON, PERSON, PERSON),
        ("Velmar", PERSON, PLACE, PLACE),
        ("Kevon Oduya", PLACE, PERSON, PERSON),
        ("Darwin Varga", PLACE, PERSON, PERSON),
        ("Kevon Oduya", PERSON, BODY, PERSON),
    ],
)
def test_the_column_corrects_an_unlikely_guess(name, guess, column, expected):
    assert settled(story(name, guess, column=column, personal=False))[0].kind is expected


@pytest.mark.parametrize(
    ("name", "may_be_person", "expected"),
    [
        ("Leeds Red Kites", False, BODY),
        ("Velmar Council of Elders", False, BODY),
        ("Velmar Cup 2024", False, THING),
        ("Velmar Street", False, PLACE),
        ("Ana Street", True, None),
        ("Velmar", False, None),
        ("...", False, None),
    ],
)
def test_a_names_words_show_its_kind(name, may_be_person, expected):
    assert kind_by_shape(name, may_be_person) is expected


@pytest.mark.parametrize(
    ("word", "text", "expected"),
    [
        ("Okoro", "Okoro quits\nThe club said that Coach Kevon Okoro had left.", "Kevon Okoro"),
        ("Kevon", "The club said that Kevon Okoro had left. Kevon agreed.", "Kevon Okoro"),
        ("Okoro", "Fans booed Okoro and his son, Kevon Okoro.", None),
        ("Okoro", "They booed Kevon Okoro and Zoranna Okoro.", None),
        ("Okoro", "They booed President Okoro.", None),
        ("Okoro", "They booed Okoro Okoro.", "Okoro Okoro"),
    ],
)
def test_the_later_text_gives_a_full_name(word, text, expected):
    assert full_name(word, "Okoro quits", text) == expected
