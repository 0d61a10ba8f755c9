"""Two nights and a backfill against well-behaved sites."""

import gzip
import subprocess
import sys
import threading
from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from crawler.crawling import check_sources, crawl
from crawler.local_sites import serve_articles
from crawler.records import Days, Outcome
from discovery.records import Article
from tests.crawler.sites import (
    Saved,
    Sites,
    feed,
    in_turn,
    index,
    prose,
    reply,
    sitemap,
    story,
)

PLUG = "Our journalism depends on readers like yourself, so please consider giving something."
ATOM = '<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="/a"/><published>2024-03-05T23:30:00-05:00</published></entry></feed>'  # noqa: E501


def page_of_links(*paths, head=""):
    links = "".join(f'<li><a href="{path}">Go to {path}</a></li>' for path in paths)
    return f"<html><head>{head}</head><body><ul>{links}</ul></body></html>"


def canonical(link):
    return f'<link rel="canonical" href="{link}">'


def tagged(content):
    def answer(request):
        fresh = request.headers["If-None-Match"] == '"1"'
        (reply(304) if fresh else reply(200, content, ETag='"1"'))(request)

    return answer


@pytest.fixture(scope="module")
def nights():
    a, b = story("a"), story("b")
    with Sites() as sites:
        link = '<link rel="alternate" type="application/atom+xml" href="/atom">'
        sites.add("link tag", {"/": page_of_links(head=link), "/atom": ATOM, "/a": a})
        sites.add("robots", {
            "/robots.txt": "Sitemap: /index.xml", "/": page_of_links("/b"), "/a": a, "/b": b,
            "/index.xml": index({"/part.xml.gz": None}),
            "/part.xml.gz": gzip.compress(sitemap({"/a": "2024-01-01"}).encode()),
        })  # fmt: skip
        sites.add(
            "usual sitemap",
            {"/": "", "/sitemap.xml": sitemap({"/a?x=1&y=2": None}), "/a?x=1&y=2": a},
        )
        sites.add("home is a feed", {"/": feed("/a"), "/a": a})
        sites.add("links", {
            "/": page_of_links("/1", "/a", "/logo.png", "/about"), "/1": page_of_links("/2", "/"),
            "/2": page_of_links("/b", "/3"), "/3": page_of_links("/c"),
            "/a": a, "/b": b, "/c": story("c"),
        })  # fmt: skip
        sites.add("aliases", {
            "/feed": feed("/a?utm_source=rss", "/a/amp", "/a#top", "/print/7", "/old"),
            "/a": a, "/print/7": story("a", head=canonical("/a")),
            "/old": reply(301, Location="/a"),
        })  # fmt: skip
        one_link = {f"/news/{n}": story(n, head=canonical("/news/")) for n in "ab"}
        sites.add("one canonical", {"/feed": feed(*one_link), **one_link})
        victim = sites.add("victim", {"/feed": tagged(feed("/a")), "/a": a})
        thief = story("a", head=canonical(f"{victim.url}/a"), text=prose("other"))
        sites.add("thief", {"/feed": feed("/a"), "/a": thief})
        flaky = in_turn(*[reply(503)] * 3, reply(200, a))
        sites.add("flaky", {"/feed": tagged(feed("/a", "/b")), "/a": flaky, "/b": b})
        plugged = {f"/{n}": story(n, text=f"{prose(n)}\n{PLUG}") for n in range(6)}
        sites.add("furniture", {"/feed": feed(*list(plugged)[:5]), **plugged})
        saved = Saved().crawl(sites.sources)
        first = {name: list(site.paths) for name, site in sites.by_name.items()}
        sites["furniture"].routes["/feed"] = feed(*plugged)
        saved.crawl(sites.sources)
        yield sites, saved, {name: sites[name].paths[len(first[name]) :] for name in first}


@pytest.mark.parametrize("name", ["link tag", "robots", "usual sitemap", "home is a feed"])
def test_a_home_page_is_enough(nights, name):
    assert nights[1].titles(name) == ["a"]


def test_a_feed_dates_an_undated_page_in_its_own_zone(nights):
    (article,) = nights[1].articles("link tag")
    assert article.published_at.isoformat() == "2024-03-05T23:30:00-05:00"
    assert [o.day for o in nights[1].outcomes if o.article is article] == [date(2024, 3, 6)]


def test_links_are_followed_to_a_limited_depth(nights):
    sites, saved, second = nights
    assert saved.titles("links") == ["a", "b"]
    assert {"/c", "/logo.png", "/about"}.isdisjoint(sites["links"].paths)
    assert {"/1", "/2"} <= set(second["links"])
    assert {"/a", "/b"}.isdisjoint(second["links"])


def test_an_articles_addresses_collapse(nights):
    sites, saved, second = nights
    assert [a.url for a in saved.articles("aliases")] == [sites["aliases"].url + "/a"]
    assert saved.reasons("aliases") == ["skipped: duplicate"] * 2
    assert second["aliases"] == ["/robots.txt", "/feed"]


def test_a_wrong_canonical_link_costs_no_article(nights):
    sites, saved, _ = nights
    assert [a.url[-7:] for a in saved.articles("one canonical")] == ["/news/a", "/news/b"]
    for name in ("victim", "thief"):
        assert [a.url for a in saved.articles(name)] == [sites[name].url + "/a"]


def test_feeds_are_asked_whether_they_changed(nights):
    sites, saved, _ = nights
    assert sites["victim"].headers[-1]["If-None-Match"] == '"1"'
    assert saved.reports["victim"].error is None


def test_a_failed_page_is_tried_again_though_its_feed_is_unchanged(nights):
    _, saved, second = nights
    assert saved.titles("flaky") == ["a", "b"]
    assert second["flaky"] == ["/robots.txt", "/feed", "/a"]


def test_furniture_is_gone_from_the_first_page_on_and_remembered(nights):
    texts = [article.text for article in nights[1].articles("furniture")]
    assert texts == [prose(n).replace("\n", "\n\n") for n in range(6)]


def test_a_range_opens_only_what_can_hold_it():
    def on(month, day):
        return story(f"{month}-{day}", datetime(2024, month, day, 12, tzinfo=UTC))

    march = {"/1": "2024-03-02", "/2": "2024-03-10", "/3": "2024-03-13", "/edited": "2025-01-01"}
    parts = {f"/map-2024-0{m}.xml": None for m in (1, 3, 5)} | {"/stale.xml": "2023-01-01"}
    routes = {"/1": on(3, 2), "/2": on(3, 10), "/3": on(3, 13), "/edited": on(3, 12)}
    with Sites() as sites:
        routes |= {"/all.xml": index(parts), "/map-2024-03.xml": sitemap(march)}
        site = sites.add("paper", routes, archives=("/all.xml",))
        saved = Saved().crawl(sites.sources, days=Days(date(2024, 3, 10), date(2024, 3, 12)))
        assert saved.titles("paper") == ["3-10", "3-12"]
        assert saved.reports["paper"].gaps == (date(2024, 3, 11),)
        opened = {"/robots.txt", "/all.xml", "/map-2024-03.xml", "/2", "/3", "/edited"}
        assert set(site.paths) == opened
        saved.crawl(sites.sources, days=Days(date(2024, 3, 13), date(2024, 3, 13)))
    assert saved.titles("paper") == ["3-10", "3-12", "3-13"]


def test_an_interrupted_crawl_resumes_without_loss_or_doubles():
    pages = {f"/{n}": story(n) for n in range(30)}
    with Sites() as sites:
        site = sites.add("paper", {"/feed": tagged(feed(*pages)), **pages})
        saved, events = Saved(), crawl(sites.sources)
        saved.save(next(events) for _ in range(15))
        events.close()
        kept = {"/" + title for title in saved.titles("paper")}
        site.paths.clear()
        saved.crawl(sites.sources)
    assert len(kept) > 10
    assert kept.isdisjoint(site.paths)
    assert saved.titles("paper") == sorted(map(str, range(30)))


def test_the_crawl_dies_with_its_caller():
    asked, hung_up = threading.Event(), threading.Event()

    def never(request):
        asked.set()
        request.rfile.read(1)
        hung_up.set()

    code = (
        "import sys; from crawler.crawling import *; from crawler.records import *\n"
        "list(crawl([Source(name='a', url=sys.argv[1])], limits=Limits(page_seconds=99)))"
    )
    with Sites() as sites:
        url = sites.add("paper", {"*": never}).url
        with subprocess.Popen([sys.executable, "-c", code, url]) as caller:
            assert asked.wait(60)
            caller.kill()
        assert hung_up.wait(30)


def test_checking_sources_tries_a_few_pages_and_reports_each():
    pages = {f"/{n}": story(n) for n in range(30)}
    with Sites() as sites:
        sites.add("down", {"*": reply(503)})
        site = sites.add("up", {"/feed": feed(*pages), **pages})
        down, up = check_sources(sites.sources)
    assert "HTTP 503" in down.error
    assert (up.stored, up.failed, up.error, up.lists) == (10, 0, None, (site.url + "/feed",))


def test_served_articles_come_back_as_they_were():
    when = datetime(2024, 3, 5, 9, tzinfo=timezone(timedelta(hours=9)))
    articles = [
        Article(title="Ports <b> & piers", text=prose(1), source="A & B", published_at=when),
        Article(title="Undated", text=prose(2), source="C"),
    ]

    def essence(article):
        return article.source, article.title, article.text.split(), str(article.published_at)

    with serve_articles(articles) as sources:
        found = [event.article for event in crawl(sources) if isinstance(event, Outcome)]
    assert sorted(map(essence, found)) == sorted(map(essence, articles))
