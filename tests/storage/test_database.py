from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime, timedelta, timezone

import pytest
from msgspec.structs import replace

from discovery.records import Article
from storage.database import connect
from storage.errors import StorageError
from storage.intake.articles import load_articles
from storage.work import analyses, memory


def test_articles_come_back_whole_and_are_stored_once(empty):
    seoul = datetime(2024, 3, 11, 1, tzinfo=timezone(timedelta(hours=9)))
    first = Article(text="A\ttab, a \\N\nand é", external_id="1", url="u", published_at=seoul)
    second = replace(first, text="Another text under the same id and URL", published_at=None)
    empty.add(first, second, first)
    empty.add(replace(first, fetched_at=seoul))
    stored = load_articles(empty.connection, range(10))
    assert stored == {1: first, 2: second}
    assert stored[1].published_at.isoformat() == "2024-03-11T01:00:00+09:00"


def test_earlier_sketches_are_originals_that_are_near_in_time_or_undated(empty):
    days = [date(2024, 3, day) for day in (1, 18, 18, 20)] + [None, None]
    empty.add(*(Article(text=str(i)) for i in range(6)))
    analyses.save_sketches(empty.connection, [(i, day, b"") for i, day in enumerate(days, 1)])
    analyses.mark_copies(empty.connection, [3], {3: 2})
    memory.stop_waiting(empty.connection, [1, 2, 3, 5])
    assert analyses.originals_near(empty.connection, [days[3]], 7, most=9) == [2, 5]
    assert analyses.originals_near(empty.connection, [None], 7, most=9) == [5, 2, 1]
    assert analyses.originals_near(empty.connection, [days[0]], 30, most=1) == [1]


def test_first_connections_made_together_migrate_once(database_url):
    def count(_):
        with connect(database_url) as connection:
            return connection.exec_driver_sql("SELECT count(*) FROM news.articles").scalar()

    with ThreadPoolExecutor() as threads:
        assert list(threads.map(count, range(3))) == [0, 0, 0]


def test_a_database_from_a_newer_release_is_refused(empty):
    empty("UPDATE broadsheet_private.alembic_version SET version_num = '9999'")
    with pytest.raises(StorageError, match="newer Broadsheet"), connect(empty.url):
        pass


def test_a_bad_url_is_not_echoed():
    with pytest.raises(StorageError, match="not of the form") as refusal, connect("pg:/u:secret@"):
        pass
    assert "secret" not in str(refusal.value)
