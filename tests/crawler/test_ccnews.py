import gzip
from datetime import UTC, date, datetime
from io import BytesIO
from itertools import pairwise

import brotli
import pytest
from warcio import StatusAndHeaders, WARCWriter
from xopen import xopen

from crawler import downloads
from crawler.ccnews import read_cc_news
from crawler.errors import CrawlError, InputError
from crawler.files import Problem, read_articles
from crawler.records import Days, Source
from tests.crawler.sites import Saved, Sites, in_turn, reply, story

FOLDER = "/crawl-data/CC-NEWS/2024/03/"
# These addresses are only matched against the archives' records, never requested.
SOURCES = [Source(name="times", url="https://www.times.example/")]


def warc(day, pages, encoding="identity", pack=bytes):
    """`pages` maps each address to the day in March 2024 of its story."""
    writer = WARCWriter(buffer := BytesIO())
    for url, published in pages.items():
        html = story(url.rpartition("/")[2], datetime(2024, 3, published, 1, tzinfo=UTC)).encode()
        html, headers = pack(html), [("Content-Type", "text/html"), ("Content-Encoding", encoding)]
        record = writer.create_warc_record(
            url,
            "response",
            payload=BytesIO(html),
            length=len(html),
            http_headers=StatusAndHeaders("200 OK", headers, "HTTP/1.1"),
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


def read_days(monkeypatch, answers):
    """`answers` maps each day in March to its archive's route."""
    monkeypatch.setattr(downloads, "_PAUSE_SECONDS", 0)
    routes = {archive(day): answer for day, answer in answers.items()}
    routes[FOLDER + "warc.paths.gz"] = gzip.compress("\n".join(p[1:] for p in routes).encode())
    days = Days(date(2024, 3, min(answers)), date(2024, 3, max(answers)))
    with Sites() as sites:
        server = sites.add("cc", routes)
        return server, Saved().save(read_cc_news(SOURCES, days, base_url=server.url))


def test_hundreds_of_refusals_are_waited_out_but_not_for_every_file(monkeypatch):
    monkeypatch.setattr(downloads, "_TRIES", 300)
    good = reply(200, warc(10, {"https://times.example/a": 10}))
    busy = in_turn(*[reply(503), reply(403)] * 100, good)
    server, saved = read_days(monkeypatch, {10: busy, 11: reply(403), 12: reply(403)})
    assert saved.titles("times") == ["a"]
    assert [server.paths.count(archive(day)) for day in (10, 11, 12)] == [201, 300, 6]


def test_a_broken_download_goes_on_from_where_it_broke(monkeypatch):
    packed = warc(10, {f"https://times.example/{n}": 10 for n in range(9)})

    def a_little(request):
        start = int(request.headers.get("Range", "bytes=0-")[6:-1])
        part = packed[start : start + 500]
        reply(206 if start else 200, part, Content_Length=len(packed) - start)(request)

    server, saved = read_days(monkeypatch, {10: a_little})
    assert (saved.titles("times"), saved.reasons("times")) == (list("012345678"), [])
    ranges = [headers["Range"] for headers in server.headers[2:]]
    assert ranges == [f"bytes={start}-" for start in range(500, len(packed), 500)]


def test_two_versions_of_a_file_are_never_spliced(monkeypatch):
    packed = warc(10, {"https://times.example/a": 10})
    cut = reply(200, packed[:100], Content_Length=len(packed), ETag="1")
    changed = in_turn(cut, reply(206, packed[100:], ETag="2"))
    _, saved = read_days(monkeypatch, {10: changed, 11: warc(11, {})})
    assert (saved.titles("times"), saved.reasons("times")) == ([], ["failed: broken download"])


def test_pages_in_a_warc_may_be_packed_in_any_way(tmp_path):
    def zstd(content):
        with xopen(tmp_path / "page.zst", "wb") as file:
            file.write(content)
        return (tmp_path / "page.zst").read_bytes()

    def bomb(content):
        return brotli.compress(content + b" " * 50_000_000, quality=1)

    ways = [("br", brotli.compress), ("zstd", zstd), ("gzip", gzip.compress), ("br", bytes)]
    records = [
        warc(10, {f"https://times.example/{n}": 9}, *way)
        for n, way in enumerate([*ways, ("br", bomb)])
    ]
    (path := tmp_path / "mine.warc.gz").write_bytes(b"".join(records))
    *articles, problem = read_articles([path])
    assert [article.title for article in articles] == [f"Report {n}" for n in range(4)]
    assert problem.reason == "too large"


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
