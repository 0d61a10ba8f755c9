"""Pure functions on addresses. Nothing here opens a connection."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawler.records import Source
from crawler.scope import Scope, is_public
from crawler.urls import resolve, span_in_name, url_key
from crawler.web import selection
from crawler.web.listings import Entry, read_listing
from crawler.web.manners import retry_after


@pytest.mark.parametrize(
    "address",
    ["127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "0.0.0.0",
     "224.0.0.1", "::1", "fe80::1", "fd00::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"],
)  # fmt: skip
def test_private_addresses(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800:220:1::1"])
def test_public_addresses(address):
    assert is_public(address)


@pytest.mark.parametrize(
    ("url", "owned", "configured"),
    [
        ("http://times.co.uk/a", True, True),
        ("https://sport.times.co.uk/a", True, False),
        ("https://times.co.uk:8080/a", True, False),
        ("https://feeds.host.com/other", True, True),
        ("https://www.host.com/", False, False),
        ("https://other.co.uk/", False, False),
        ("https://times.co.uk.other.com/", False, False),
        ("https://live.times.com/", True, False),
    ],
)
def test_a_sources_own_sites(url, owned, configured):
    feeds, sites = ("https://feeds.host.com/times",), ("times.com",)
    scope = Scope(Source(name="", url="https://www.times.co.uk/", feeds=feeds, sites=sites))
    assert (scope.owns(url), scope.configured(url)) == (owned, configured)


@pytest.mark.parametrize(
    ("other", "same"),
    [
        ("http://www.t.example/a/?id=1&utm_medium=x&fbclid=2", True),
        ("https://amp.t.example/a/amp?id=1&ref=rss", True),
        ("https://t.example/amp/a?outputType=amp&id=1", True),
        ("https://t.example/a?id=2", False),
        ("https://t.example/a?id=1&ref=77", False),
        ("https://t.example/A?id=1", False),
    ],
)
def test_which_addresses_are_one_page(other, same):
    assert (url_key(other) == url_key("https://t.example/a?id=1")) is same


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(["", "//", "http://", "ftp://", "javascript:"]), st.text())
def test_any_link_becomes_a_web_address_or_nothing(start, rest):
    url = resolve(start + rest, "https://t.example/")
    assert url is None or (url.startswith(("http://", "https://")) and len(url_key(url)) == 32)


@pytest.mark.parametrize(
    ("name", "span"),
    [
        ("sitemap-2024-02.xml", "2024-02-01 2024-02-29"),
        ("sitemap-2024-02-3.xml", "2024-02-01 2024-02-29"),
        ("2024/february/map.xml", "2024-02-01 2024-02-29"),
        ("map.xml?yyyy=2024&mm=02&dd=03", "2024-02-03 2024-02-03"),
        ("map_20240203.xml", "2024-02-03 2024-02-03"),
        ("archive-2023.xml", "2023-01-01 2023-12-31"),
        ("archive-2019-2023.xml", "2019-01-01 2023-12-31"),
        ("post-sitemap12.xml", ""),
        ("map.xml?from=2000", ""),
    ],
)
def test_the_days_in_a_sitemaps_name(name, span):
    assert " ".join(map(str, span_in_name(f"https://t.example/{name}") or ())) == span


def test_a_night_leaves_the_archive_alone():
    today = date(2024, 9, 20)
    parts = [Entry(f"https://t.example/2024-{month:02}.xml") for month in range(1, 10)]
    assert selection.parts_to_open(parts, None, today) == parts[-1:]
    pages = [Entry(str(n), modified=today - timedelta(n // 40)) for n in range(1000)]
    assert selection.recent(pages, today, has_news_list=False) == pages[:320]


def test_a_sitemap_cannot_read_local_files(tmp_path):
    (tmp_path / "note").write_text("private")
    xml = f'<!DOCTYPE u [<!ENTITY e SYSTEM "{(tmp_path / "note").as_uri()}">]><urlset><url><loc><![CDATA[/a]]>&e;</loc></url></urlset>'  # noqa: E501
    listing = read_listing(xml.encode(), "https://t.example/", 10_000)
    assert [entry.url for entry in listing.entries] == ["https://t.example/a"]


def test_retry_after_in_both_forms():
    assert [retry_after(h) for h in ("7", "soon", None, "Mon, 01 Jan 2001 00:00:00 GMT")] == [
        7,
        0,
        0,
        0,
    ]
    assert retry_after("Thu, 01 Jan 2099 00:00:00 GMT") > 10**9
