"""Whether an article is a version of another. All the news is invented."""

from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from crawler.versions import Candidate, Version, completed, earlier_version, supersedes
from discovery.records import Article

NOON, DAY = datetime(2024, 3, 4, 12, tzinfo=UTC), timedelta(days=1)
TEXT = (
    "Norvik bought Garrow for $9 million on Monday, the company said. "
    "The deal adds three plants in Leeds and Cork, and is expected to close in the spring."
)
EDITED = TEXT.replace("$9", "$19")
OLD = Article(
    text=TEXT,
    title="Norvik buys Garrow",
    external_id="1",
    url="https://times.example/norvik",
    source="Times",
    published_at=NOON,
    fetched_at=NOON,
)
KEYLESS = {"external_id": None, "url": None}
MARKETS = "The Dow rose {} points to {} on {}, as traders weighed the outlook for interest rates."


def outcome(new, old=OLD, together=False):
    new, old = Version(2, new, 2), Version(1, old, 1)
    shared = {kind for kind, key in new.keys.items() if old.keys.get(kind) == key}
    if not shared or not earlier_version(new, [Candidate(old, shared)], 1 if together else 2):
        return "different"
    return "supersedes" if supersedes(new, old, old) else "repeats"


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"text": EDITED}, "supersedes"),
        ({"text": EDITED, "external_id": "2"}, "supersedes"),
        ({"text": EDITED, "url": "https://times.example/new-slug"}, "supersedes"),
        ({"text": EDITED, "published_at": NOON + DAY}, "supersedes"),
        ({"text": EDITED, **KEYLESS}, "supersedes"),
        ({"text": TEXT + " Its shares rose." * 30}, "supersedes"),
        ({"title": "Norvik to buy Garrow"}, "supersedes"),
        ({"text": f" {TEXT}\n", "url": "http://www.times.example/norvik/?utm_source=x"}, "repeats"),
        ({"published_at": None, "title": "", **KEYLESS}, "repeats"),
        ({"text": EDITED, "fetched_at": NOON - DAY}, "repeats"),
        ({"text": EDITED, "published_at": NOON - DAY}, "repeats"),
        ({"text": TEXT[:50] + "… [+1200 chars]"}, "repeats"),
        ({"text": "A quake struck Palu on Monday, the agency said."}, "different"),
        ({"text": "Quill bought Rowan for $8 million on Friday, the company said."}, "different"),
        ({"source": "Post", "url": "https://post.example/norvik"}, "different"),
        ({"source": None, "url": "https://post.example/norvik"}, "different"),
        ({"external_id": "2", "url": "https://times.example/again"}, "different"),
    ],
)
def test_an_arrival(changes, expected):
    assert outcome(replace(OLD, **changes)) == expected


def test_a_daily_report_at_one_address_is_another_article_each_day():
    monday = replace(OLD, text=MARKETS.format(120, 38100, "Monday"))
    tuesday = replace(OLD, text=MARKETS.format(45, 38145, "Tuesday"), published_at=NOON + DAY)
    assert outcome(tuesday, monday) == "different"


def test_two_records_of_one_file_are_not_one_read_again():
    old = replace(OLD, **KEYLESS)
    new = replace(old, published_at=NOON + 9 * DAY)
    assert (outcome(new, old), outcome(new, old, together=True)) == ("supersedes", "different")


def test_a_version_inherits_what_it_lacks_but_for_an_outdated_headline():
    new = Version(2, Article(text=EDITED, external_id="1"), 2)
    assert completed(new, Version(1, OLD, 1)) == replace(
        OLD, text=EDITED, title="", fetched_at=None
    )
