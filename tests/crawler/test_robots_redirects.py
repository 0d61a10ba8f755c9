"""Redirects between public domains, which loopback cannot stand for. No request is sent."""

import asyncio

import pytest
from scrapy.http import Response

from crawler.errors import Refused
from crawler.records import Limits, Source
from crawler.web import fetcher


@pytest.fixture
def get(monkeypatch):
    async def address_of(url):
        return "127.0.0.1" if "inside" in url else None  # None: a name left to a proxy.

    monkeypatch.setattr(fetcher, "_address_of", address_of)

    def get(path, robots_at, asked):
        async def download(request):
            asked.append(request.url)
            if request.url in ("https://times.example/robots.txt", "https://times.example/away"):
                return Response(request.url, status=301, headers={"Location": robots_at})
            return Response(request.url, body=b"User-agent: *\nDisallow: /no")

        source = Source(name="times", url="https://times.example/", delay=0)
        client = fetcher.Fetcher(fetcher.Web(download, Limits()), source)
        return asyncio.run(client.get_page(source.url + path))

    return get


def test_the_rules_on_another_domain_count_and_nothing_else_may_lead_there(get):
    rules = "https://group.example/robots.txt"
    assert get("yes", rules, []).status == 200
    for path, reason in {"no": "disallowed by robots.txt", "away": "another site"}.items():
        with pytest.raises(Refused, match=reason):
            get(path, rules, [])


def test_a_private_address_stays_barred(get):
    asked = []
    with pytest.raises(Refused, match="unreachable: private address"):
        get("yes", "https://inside.example/robots.txt", asked)
    assert asked == ["https://times.example/robots.txt"]
