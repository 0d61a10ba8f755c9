"""Three nights against sites that share a feed, correct their pages and list other languages."""

from datetime import UTC, date, datetime, timedelta

import pytest

from crawler.records import Days, Source
from tests.crawler.sites import Saved, Site, Sites, feed, prose, reply, sitemap, story

EARLY, LATE = (datetime.now(UTC) - timedelta(hours=hours) for hours in (30, 3))
OLD = EARLY - timedelta(days=30)
CORRECTED = f"{prose('a')} The price was $85 million."


def atom(time):
    entry = f'<entry><link href="/a"/><updated>{time.isoformat()}</updated></entry>'
    return f'<feed xmlns="http://www.w3.org/2005/Atom">{entry}</feed>'


def rss(time):
    return feed("/a").replace("</item>", f"<pubDate>{time:%a, %d %b %Y %T} GMT</pubDate></item>")


def dated_sitemap(time):
    return sitemap({"/a": time.isoformat()})


def news_sitemap(languages):
    urls = "".join(
        f"<url><loc>/{code}</loc><n:news><n:publication><n:language>{code}</n:language>"
        f"</n:publication><n:publication_date>{LATE.date()}</n:publication_date></n:news></url>"
        for code in languages
    )
    return f'<urlset xmlns:n="http://www.google.com/schemas/sitemap-news/0.9">{urls}</urlset>'


# For each site: its list, when its page was published, and what the page becomes.
CHANGES = {
    "atom": (atom, EARLY, story("a", EARLY, text=CORRECTED)),
    "rss": (rss, EARLY, story("a", EARLY, text=CORRECTED)),
    "sitemap": (dated_sitemap, EARLY, story("a", EARLY, text=CORRECTED)),
    "same text": (atom, EARLY, story("a", EARLY)),
    "walled": (atom, EARLY, "<html><body><p>Subscribe to continue reading.</p></body></html>"),
    "old": (dated_sitemap, OLD, story("a", OLD, text=CORRECTED)),
}


@pytest.fixture(scope="module")
def nights():
    with Sites() as sites:
        for name, (listing, published, _) in CHANGES.items():
            sites.add(name, {"/feed": listing(EARLY), "/a": story("a", published)})
        group = Site(sites, {"/rss": feed("/a", "/b"), "/a": story("a"), "/b": story("b")})
        sites.by_name["group"] = group
        for name in ("north", "south", "west"):
            url = f"{group.url}/{name}/"
            sites.sources.append(Source(name=name, url=url, feeds=("/rss",), delay=0))
        codes = ["en", "en-GB", "es", "zh-cn"]
        routes = {"/news": news_sitemap(codes), "/feed": feed("/es")}
        sites.add("languages", routes | {f"/{c}": story(c) for c in codes}, sitemaps=("/news",))
        saved = Saved().crawl(sites.sources)
        first = list(group.paths)
        for name, (listing, _, page) in CHANGES.items():
            sites[name].routes.update({"/feed": listing(LATE), "/a": page})
        yield sites, saved.crawl(sites.sources).crawl(sites.sources), first


@pytest.mark.parametrize("name", ["atom", "rss", "sitemap"])
def test_an_updated_page_is_taken_again_under_its_address(nights, name):
    sites, saved, _ = nights
    first, second = saved.articles(name)
    assert (second.url, second.title) == (first.url, first.title)
    assert second.text.split() == CORRECTED.split()
    assert sites[name].paths.count("/a") == 2


@pytest.mark.parametrize(("name", "fetches"), [("same text", 2), ("walled", 2), ("old", 1)])
def test_no_new_version_comes_of_a_false_alarm_or_an_old_page(nights, name, fetches):
    sites, saved, _ = nights
    assert (saved.titles(name), saved.reasons(name)) == (["a"], [])
    assert sites[name].paths.count("/a") == fetches


def test_a_feed_of_several_sources_and_its_pages_are_fetched_once(nights):
    _, saved, first_night = nights
    names = ("north", "south", "west")
    assert first_night == ["/robots.txt", "/rss", "/a", "/b"]
    assert sorted(map(saved.titles, names)) == [[], [], ["a", "b"]]
    assert [(saved.reasons(name), saved.reports[name].error) for name in names] == [([], None)] * 3


def test_a_page_listed_in_another_language_is_not_fetched(nights):
    sites, saved, _ = nights
    assert saved.titles("languages") == ["en", "en-GB"]
    assert set(saved.reasons("languages")) == {"skipped: other language"}
    assert {"/es", "/zh-cn"}.isdisjoint(sites["languages"].paths)


def test_an_archive_of_one_month_leaves_the_others_to_be_found():
    def on(month):
        return story(month, datetime(2024, month, 5, 12, tzinfo=UTC))

    routes = {
        "/robots.txt": "Sitemap: /2024-03.xml", "/": reply(404), "/1": on(1), "/3": on(3),
        "/2024-01.xml": sitemap({"/1": None}), "/2024-03.xml": sitemap({"/3": None}),
    }  # fmt: skip
    with Sites() as sites:
        sites.add("paper", routes, archives=("/2024-01.xml",))
        saved = Saved().crawl(sites.sources, days=Days(date(2024, 3, 5), date(2024, 3, 5)))
    assert saved.titles("paper") == ["3"]
