from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta, timezone
from itertools import pairwise

import pytest
from msgspec.structs import replace

from broadsheet.crawl_tasks import Order, crawl_sources, list_sources
from broadsheet.home import Home
from crawler.errors import InputError
from crawler.records import Days
from tests.airflow.newsroom import OUTLETS, Newsroom, march, stored_by_day

DAY = timedelta(days=1)


@pytest.mark.parametrize(
    ("hours_ago", "backfill", "past"),
    [(0, False, False), (23, False, False), (25, False, True), (0, True, True)],
)
def test_only_the_latest_night_takes_what_is_new(hours_ago, backfill, past):
    end = datetime.now(UTC) - timedelta(hours=hours_ago)
    assert Order.for_interval(end - DAY, end, backfill).is_past() is past


@pytest.mark.parametrize(
    ("start", "length", "days"),
    [
        (datetime(2024, 3, 5, tzinfo=UTC), DAY, (5, 5)),
        (datetime(2024, 3, 5, 3, tzinfo=UTC), DAY, (5, 6)),
        (datetime(2024, 3, 5, tzinfo=UTC), 0 * DAY, (5, 5)),
        (datetime(2024, 3, 4, 19, tzinfo=timezone(timedelta(hours=-5))), DAY, (5, 5)),
    ],
)
def test_an_interval_covers_the_utc_days_that_it_touches(start, length, days):
    assert Order.for_interval(start, start + length, True).days == Days(*map(march, days))


@pytest.mark.parametrize("address", ["", "archive", "ftp://mirror.example/"])
def test_cc_news_needs_a_web_address(address):
    with pytest.raises(InputError, match="cc_news_url"):
        Order.for_range("2024-03-05", "2024-03-05", address)


def test_more_sources_than_airflow_can_map_over_share_tasks(tmp_path):
    home, names = Home(tmp_path), [f"n{number}.example" for number in range(1100)]
    home.sources_file.write_text("".join(f'[[source]]\nname="{n}"\nurl="{n}"\n' for n in names))
    tasks = list_sources(home, Order("run"))
    assert len(tasks) <= 1024
    assert sorted(name for task in tasks for name in task) == sorted(names)


def test_a_worker_with_another_sources_file_says_so(tmp_path):
    home = Home(tmp_path)
    home.sources_file.write_text('[[source]]\nurl = "times.example"')
    with pytest.raises(InputError, match="no source named 'Post'"):
        crawl_sources(home, ["Post"], Order("run"))


def test_two_crawls_of_one_source_take_turns(tmp_path, database_url):
    home, name, delay = Home(tmp_path, database_url), OUTLETS[0], 0.1
    orders = [Order("backfill", Days(march(first), march(first + 1))) for first in (5, 6)]
    with Newsroom() as sites, ThreadPoolExecutor() as pool:
        sites.sources[0] = replace(sites.sources[0], delay=delay)
        sites.subscribe(home, name)
        list(pool.map(lambda order: crawl_sources(home, [name], order), orders))
    site = sites[name]
    wanted = [p for p in site.routes if p[:11] in ("/2024/03/05", "/2024/03/06", "/2024/03/07")]
    assert sorted(path for _, path in sites.pages_served()) == sorted(wanted)
    assert sum(stored_by_day(database_url).values()) == len(wanted)
    assert min(later - earlier for earlier, later in pairwise(site.times)) > delay * 0.8


def test_a_night_that_goes_stale_meanwhile_also_takes_its_own_day(tmp_path, database_url):
    class Overtaken(Order):
        def is_past(self):
            return bool(sites.pages_served())

    home = Home(tmp_path, database_url)
    with Newsroom() as sites:
        sites.subscribe(home, *OUTLETS)
        crawl_sources(home, list(OUTLETS), Overtaken("run", Days(march(5), march(5))))
    assert set(stored_by_day(database_url)) == {march(5), march(17)}
