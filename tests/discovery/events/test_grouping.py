import random
from math import exp, log

import numpy as np
import pytest

from discovery.events.grouping import group_events
from discovery.events.pairs import compare
from discovery.events.pooling import pool_sets
from discovery.events.settings import THESIS_EVENTS, EventSettings
from discovery.events.vectors import vectorize

FERRY = (
    "Ferry capsizes off Skerrow, killing 12",
    "A ferry run by Orvane Marine capsized off Skerrow on Tuesday, killing 12 people, the "
    "coastguard said. The vessel had left Port Ansel in heavy seas with lorries on its open deck.",
)
FOLLOW_UP = (
    "Divers reach Skerrow wreck",
    "Divers have entered the Orvane Marine ferry that sank near Skerrow in Tuesday's gale. "
    "Relatives gathered at Port Ansel, where the coastguard confirmed that 31 are dead.",
)
SAME_COMPANY = (
    "Orvane names finance chief",
    "Orvane has appointed Petra Quill as its finance director. She joins from a firm of "
    "auditors and takes up the post in the summer, when her predecessor retires.",
)
DIVIDEND = (
    "{0} declares quarterly dividend",
    "{0} said on Monday that its board declared a quarterly dividend of {1} cents a share, payable "
    "next month to holders of record. The company has paid a dividend in every year since listing.",
)
DRAW = (
    "Skerrow Lotto results and winning numbers",
    "The winning numbers in the {0} draw of the Skerrow Lotto were {1}. Nobody claimed the "
    "jackpot, which rolls over. Players have a year to collect smaller prizes from any retailer.",
)
NOTICE = "Independent journalism costs money. Choose a monthly plan to keep reading, or log in."


def filled(template, *values):
    return tuple(part.format(*values) for part in template)


def scored(sketches, days, stored=0):
    is_new = np.arange(len(days)) >= stored
    return compare(vectorize(sketches, False), days, EventSettings(), is_new)


def events(*sketches, settings=None):
    return sorted(map(sorted, group_events(dict(enumerate(sketches)), settings or EventSettings())))


@pytest.mark.parametrize("days", [(0, 1, 1), (None, None, None), (0, None, 0)])
def test_a_follow_up_joins_and_other_news_of_the_company_does_not(report, days):
    articles = zip((FERRY, FOLLOW_UP, SAME_COMPANY), days, strict=True)
    assert events(*(report(*article, day) for article, day in articles)) == [[0, 1], [2]]


def test_an_update_with_a_new_toll_joins(report):
    update = [part.replace("12", "31") for part in FERRY]
    assert events(report(*FERRY), report(*update, 1)) == [[0, 1]]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (filled(DIVIDEND, "Halberd Corp", 12), filled(DIVIDEND, "Tessaly Corp", 12)),
        (filled(DRAW, "midday", "4, 8, 15, 16, 23"), filled(DRAW, "evening", "2, 8, 19, 30, 41")),
        (("Council closes the old baths", NOTICE), ("Striker breaks his leg", NOTICE)),
    ],
)
def test_articles_from_one_template_stay_apart(report, one, other):
    assert events(report(*one), report(*other)) == [[0], [1]]
    assert events(report(*one), report(*one)) == [[0, 1]]


def test_another_weekday_lowers_the_similarity(report):
    def similarity(weekday):
        title, text = FOLLOW_UP
        sketches = [report(*FERRY), report(title, text.replace("Tuesday", weekday))]
        return scored(sketches, np.zeros(2)).similarity[0]

    assert similarity("Friday") < 0.8 * similarity("stormy") < similarity("Tuesday")


def test_a_follow_up_may_give_the_date_of_a_weekday(report):
    def similarity(day):
        title, text = FOLLOW_UP
        later = report(title, text.replace("Tuesday's gale", f"a gale on {day}"), 9)
        return scored([report(*FERRY, 2), later], np.array([2, 9])).similarity[0]

    assert similarity("March 5") > 1.1 * similarity("March 1")


def test_a_sidebar_joins_no_articles_whose_headlines_are_unrelated(report):
    sidebar = "Also read how Petra Quill of Orvane won the Skerrow Prize at Port Ansel. "
    one = "Council closes baths", sidebar + "The council shut the leaking baths, citing rust."
    other = "Striker breaks leg", sidebar + "A striker broke his leg in training and needs surgery."
    assert events(report(*one), report(*other)) == [[0], [1]]


@pytest.mark.parametrize(("day", "expected"), [(0.0, 1), (np.inf, 2)])
def test_two_angles_on_one_happening_are_pooled_if_they_are_dated(report, day, expected):
    angle = (
        "Skerrow ferry capsizes",
        "Divers found the Orvane Marine ferry off Skerrow. It capsized after leaving Port Ansel.",
    )
    vectors, days = vectorize([report(*FERRY), report(*angle)], False), np.full(2, day)
    pairs = compare(vectors, days, EventSettings(), np.ones(2, bool))
    assert len(set(pool_sets(np.arange(2), pairs, vectors, days, 0.047))) == expected


def test_articles_beyond_the_open_days_stay_apart(report):
    late = EventSettings().open_days + 1
    assert events(report(*FERRY), report(*FERRY, late)) == [[0], [1]]


def test_the_thesis_vector_is_position_weighted_tf_idf(report):
    sketches = [report("", text) for text in ("ferry reef ferry", "reef gale oak", "elm ash fir")]
    ferry, reef = log(3) * (1 + exp(-2 / 3)), log(3 / 2) * exp(-1 / 3)
    weights = vectorize(sketches, plain=True).words[[0]].data
    assert sorted(weights) == pytest.approx(np.array([reef, ferry]) / np.hypot(reef, ferry))


def test_a_thesis_set_closes_two_days_after_the_mean_of_its_newest(report):
    sketches = [report(*FERRY, day) for day in (0, 1.5, 2.5, 4)]
    others = [report(*FOLLOW_UP), report(*SAME_COMPANY)]
    assert events(*sketches, *others, settings=THESIS_EVENTS) == [[0, 1, 2], [3], [4], [5]]


@pytest.mark.parametrize("settings", [EventSettings(), THESIS_EVENTS])
@pytest.mark.parametrize("texts", [[], [""], ["", "..."], ["the", "ferry", "地震", "7"]])
def test_articles_with_nothing_in_common_are_an_event_each(report, settings, texts):
    found = events(*(report("", text) for text in texts), settings=settings)
    assert found == [[i] for i in range(len(texts))]


@pytest.mark.parametrize("seed", range(5))
def test_stories_are_found_whatever_the_ids_and_the_other_articles(report, random_story, seed):
    rng = random.Random(seed)
    ids = iter(rng.sample(range(10**12), 400))
    stories = []
    for _ in range(25):
        tell, day = random_story(rng), rng.randrange(60)
        size = rng.randint(1, 15)
        stories.append({next(ids): report(*tell(), day + 2 * rng.random()) for _ in range(size)})
    for chosen in stories, stories[:3], stories[:1]:
        sketches = {i: sketch for story in chosen for i, sketch in story.items()}
        found = group_events(sketches, EventSettings())
        assert sorted(map(sorted, found)) == sorted(map(sorted, chosen))


@pytest.mark.parametrize("seed", range(3))
def test_stored_articles_are_grouped_as_ever_but_only_near_new_ones(
    report, random_story, monkeypatch, seed
):
    rng = random.Random(seed)
    tellers = [random_story(rng) for _ in range(20)]
    sketches = [report(*rng.choice(tellers)(), i / 20) for i in range(300)]
    expected = [event for event in events(*sketches) if max(event) >= 295]
    assert group_events(dict(enumerate(sketches)), EventSettings(), set(range(295))) == expected
    days = np.arange(300) / 20
    assert len(scored(sketches, days, stored=295).later) < len(scored(sketches, days).later) / 2
    monkeypatch.setattr("discovery.events.pairs._MOST_HOPS", 1)
    assert group_events(dict(enumerate(sketches)), EventSettings(), set(range(295))) == expected


def test_a_large_story_is_one_event_from_few_comparisons(report, random_story):
    tell = random_story(random.Random(0))
    sketches = [report(*tell(), i / 1000) for i in range(2000)]
    assert events(*sketches) == [list(range(2000))]
    pairs = scored(sketches, np.arange(2000) / 1000)
    assert len(pairs.later) < 150 * len(sketches)
