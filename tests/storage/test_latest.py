from datetime import UTC, datetime, timedelta

from discovery.records import Article
from storage.browsing import latest
from tests.findings import row, table

NOW = datetime(2024, 6, 1, tzinfo=UTC)


def test_growth_is_measured_against_the_articles_read(empty):
    """The last week has as many articles as the 90 days before it. One is dated far ahead."""
    ages = [30] * 40 + [0] * 40 + [-400_000]
    empty.add(
        *(Article(text=f"{n}", published_at=NOW - timedelta(age)) for n, age in enumerate(ages))
    )

    def rows(events):
        return [row(event, who=f"Name{event}") for event in events]

    empty.publish(
        table("steady", rows([*range(1, 11), *range(41, 51), 81])),
        table("surging", rows([11, *range(51, 61)])),
        table("one story", [row(61, who=f"Member{n}") for n in range(10)]),
    )
    assert latest.newest_moment(empty.connection) == NOW
    assert latest.growing(empty.connection, NOW) == [("surging", 10, 1.5)]
