import gzip
from datetime import UTC, date, datetime
from io import BytesIO
from itertools import pairwise

import pytest
from warcio import StatusAndHeaders, WARCWriter

from crawler.ccnews import read_cc_news
from crawler.errors import CrawlError, InputError
from crawler.files import Problem, read_articles
from crawler.records import Days, Source
from tests.crawler.sites import Saved, Sites, in_turn, reply, story

FOLDER = "/crawl-data/CC-NEWS/2024/03/"
# These addresses are only matched against the archives' records, never requested.
SOURCES = [Source(name="times", url="https://www.times.example/")]


def warc(day, pages):
    """`pages` maps each address to the day in March 2024 of its story."""
    writer = WARCWriter(buffer := BytesIO())
    for url, published in pages.items():
        html = story(url.rpartition("/")[2], datetime(2024, 3, published, 1, tzinfo=UTC)).encode()
        record = writer.create_warc_record(
            url,
            "response",
            payload=BytesIO(html),
            length=len(html),
            http_headers=StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1"),
            warc_headers_dict={"WARC-Date": f"2024-03-{day}T12:00:00Z"},
        )
        writer.write_record(record)
    return buffer.getvalue()


def archive(day):
    return f"{FOLDER}CC-NEWS-202403{day}060000-000{day}.warc.gz"


def test_a_range_survives_gaps_503s_and_broken_downloads():
    first = warc(10, {"https://times.example/a": 10, "https://nottimes.example/x": 10})
    late = warc(13, {"https://eu.times.example/b": 12, "https://times.example/c": 13})
    routes = {
        archive(10): in_turn(reply(503), reply(200, first)),
        archive(12): reply(404),
        archive(13): in_turn(reply(200, late[:-200], Content_Length=len(late)), reply(200, late)),
        archive(20): first,
    }
    routes[FOLDER + "warc.paths.gz"] = gzip.compress("\n".join(p[1:] for p in routes).encode())
    days, saved = Days(date(2024, 3, 10), date(2024, 3, 12)), Saved()
    with Sites() as sites:
        server = sites.add("cc", routes)
        saved.save(read_cc_news(SOURCES, days, saved.memory(), base_url=server.url))
        assert saved.titles("times") == ["a", "b"]
        failed = [(o.day.day, o.reason) for o in saved.outcomes if o.result == "failed"]
        assert failed == [(11, "gap in CC-NEWS"), (12, "HTTP 404")]
        assert saved.reports["times"].gaps == (date(2024, 3, 11),)
        assert archive(20) not in server.paths
        assert min(b - a for a, b in pairwise(server.times)) >= 1

        server.paths.clear()
        saved.save(read_cc_news(SOURCES, days, saved.memory(), base_url=server.url))
        assert server.paths == [FOLDER + "warc.paths.gz", archive(12)]
        assert saved.titles("times") == ["a", "b"]


def test_a_month_that_is_not_there_is_an_error():
    day = date(2024, 3, 10)
    with Sites() as sites, pytest.raises(CrawlError, match="gap in CC-NEWS"):
        list(read_cc_news(SOURCES, Days(day, day), base_url=sites.add("cc", {}).url))


def test_a_warc_file_cut_short_says_so_and_gives_no_half_article(tmp_path):
    packed = warc(10, {"https://times.example/a": 9, "https://times.example/b": 9})
    (whole := tmp_path / "whole.warc.gz").write_bytes(packed)
    (cut := tmp_path / "cut.warc").write_bytes(gzip.decompress(packed)[:-50])
    first, second = read_articles([whole])
    assert (second.title, second.source) == ("Report b", "times.example")
    assert (second.published_at.day, second.fetched_at.day) == (9, 10)
    article, problem = read_articles([cut])
    assert (article, problem) == (first, Problem(cut, 2, "unreadable file", problem.detail))
    whole.write_bytes(packed[:-150])
    with pytest.raises(InputError, match="unreadable file"):
        list(read_articles([whole]))
