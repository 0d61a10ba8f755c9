import random

import pytest

from discovery.events.copies import COPY_WINDOW, find_copies

TITLE = "Ferry capsizes off Skerrow, killing 12"
WIRE = (
    "A ferry run by Orvane Marine capsized off Skerrow on Tuesday, killing 12 people, the "
    "coastguard said. The vessel had left Port Ansel in heavy seas with lorries on its open deck. "
    "Its captain, Ilse Varga, was not arrested after giving a statement. Divers will search the "
    "wreck once the wind drops. Relatives waited through the night in a school hall by the harbour."
)
NOTICE = (
    "Thanks for visiting. Independent local journalism costs money, and it depends on people like "
    "you. Choose a monthly plan today to keep reading, or log in if you already have an account."
)


@pytest.mark.parametrize(
    ("title", "text"),
    [
        (TITLE, WIRE),
        (f"{TITLE} | Isle Post", WIRE),
        ("Relatives wait as divers prepare to search ferry wreck", WIRE),
        ("", WIRE),
        (TITLE.upper(), WIRE.upper()),
        (TITLE, WIRE.replace(". ", ".\n\n")),
        (TITLE, WIRE.replace("on Tuesday", "Tuesday")),
        (TITLE, WIRE[: WIRE.index("Divers")]),
        (TITLE, f"PORT ANSEL (Isle Wire) - {WIRE}\nReporting by Tam Oduya; editing by Bea Lund"),
        (TITLE, f"Home\nNews\nSport\nBy Tam Oduya\nMarch 5, 2024\n{TITLE}\n{WIRE}"),
        (TITLE, WIRE.replace("Divers", "\nRead more: Skerrow gets 3 new lifeboats\nDivers")),
        (TITLE, f"{WIRE}\nFollow the Isle Post for news from all 14 islands."),
    ],
)
def test_a_copy_may_differ_in_headline_and_furniture(report, title, text):
    assert find_copies({1: report(title, text, 1), 2: report(TITLE, WIRE)}, {}) == {1: 2}


@pytest.mark.parametrize(
    ("title", "text"),
    [
        (TITLE, WIRE.replace("12", "31")),
        (TITLE.replace("12", "31"), WIRE),
        (TITLE, WIRE.replace("Ilse Varga", "Ilse Novik")),
        (TITLE, WIRE.replace("A ferry", "Halcyon ferry")),
        (TITLE, WIRE.replace("Tuesday", "Friday")),
        (TITLE, WIRE.replace("killing", "injuring")),
        (TITLE, WIRE.replace("was not", "was")),
        (TITLE, WIRE.replace("had left", "had not left")),
        (
            TITLE,
            WIRE.replace("Skerrow", "@").replace("Port Ansel", "Skerrow").replace("@", "Ansel"),
        ),
        (TITLE, f"UPDATE: The toll has risen to 31.\n{WIRE}"),
        (TITLE, f"{WIRE} The captain later died in hospital."),
        (TITLE, f"{WIRE} Police reported two more deaths, and Orvane shares fell."),
        (TITLE, f'{WIRE} "We have lost our cook too," the mate Jon Rask said.'),
        (TITLE, f"{WIRE}\nMissing: 4, 8, 15, 16"),
    ],
)
def test_an_article_that_adds_or_changes_a_fact_is_no_copy(report, title, text):
    assert find_copies({1: report(TITLE, WIRE), 2: report(title, text, 1)}, {}) == {}


@pytest.mark.parametrize("page", ["{notice}", "{title}\n{notice}", "{title}. {notice}", ""])
def test_pages_that_share_only_a_notice_are_no_copies(report, page):
    titles = ["Apple picker wins county prize", "Bell ringer wins county prize", TITLE]
    pages = [report(title, page.format(title=title, notice=NOTICE)) for title in titles]
    assert find_copies(dict(enumerate(pages)), {}) == {}


def test_copies_lie_within_the_window_unless_undated(report):
    days = {1: 0, 2: COPY_WINDOW.days, 3: COPY_WINDOW.days + 1}
    assert find_copies({i: report(TITLE, WIRE, day) for i, day in days.items()}, {}) == {2: 1}
    assert find_copies({1: report(TITLE, WIRE, None), 2: report(TITLE, WIRE)}, {}) == {1: 2}


def test_a_known_original_stays_one(report):
    assert find_copies({2: report(TITLE, WIRE, 0)}, {1: report(TITLE, WIRE, 1)}) == {2: 1}


@pytest.mark.parametrize("seed", range(5))
def test_copies_point_to_the_earliest_at_once_or_day_by_day(report, random_story, seed):
    rng = random.Random(seed)
    texts = [tell() for tell in (random_story(rng) for _ in range(10)) for _ in range(3)]
    drawn = [(rng.choice(texts), rng.randrange(5)) for _ in range(100)]
    sketches = {
        i: report(title, f"{text}\nSubscribe to Gazette {i}.", day)
        for i, ((title, text), day) in enumerate(drawn)
    }
    first = {}
    for i in sorted(sketches, key=lambda i: drawn[i][1]):
        first.setdefault(drawn[i][0], i)
    expected = {i: first[text] for i, (text, _) in enumerate(drawn) if first[text] != i}
    assert find_copies(sketches, {}) == expected

    copies, originals = {}, {}
    for day in range(5):
        new = {i: sketch for i, sketch in sketches.items() if drawn[i][1] == day}
        copies |= find_copies(new, originals)
        originals |= {i: sketch for i, sketch in new.items() if i not in copies}
    assert copies == expected
