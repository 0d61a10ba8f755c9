"""The demo's invented fortnight, March 4 to 17, on local sites with feeds and archives."""

from collections import Counter
from datetime import date

import psycopg

from broadsheet.cli.jobs import DEMO_NEWS
from crawler.dates import utc_day
from crawler.files import read_articles
from crawler.local_sites import article_page
from crawler.sources import add_source
from tests.crawler.sites import Sites, feed

ARTICLES = list(read_articles([DEMO_NEWS]))
# Airflow must take a name as text, though it renders templates in a task's arguments.
OUTLETS = ("North Post", "O'Süd {{ 7 * 7 }}")


def march(day):
    return date(2024, 3, day)


def published_on(*days):
    counts = Counter(utc_day(article.published_at) for article in ARTICLES)
    return {march(day): counts[march(day)] for day in days}


def dated_sitemap(pages):
    entries = "".join(
        f"<url><loc>{path}</loc><n:news><n:publication_date>{article.published_at.isoformat()}"
        "</n:publication_date></n:news></url>"
        for path, article in pages.items()
    )
    return f'<urlset xmlns:n="http://www.google.com/schemas/sitemap-news/0.9">{entries}</urlset>'


class Newsroom(Sites):
    """The archives hold every day, and the feeds only the last."""

    def __init__(self, outlets=OUTLETS):
        super().__init__()
        for number, name in enumerate(outlets):
            own = {
                f"/{utc_day(article.published_at):%Y/%m/%d}/story-{index}": article
                for index, article in enumerate(ARTICLES[number :: len(outlets)])
            }
            routes = {path: article_page(article, name) for path, article in own.items()}
            routes["/feed"] = feed(*(path for path in own if path.startswith("/2024/03/17/")))
            routes["/archive.xml"] = dated_sitemap(own)
            self.add(name, routes, archives=("/archive.xml",))
        self.add("Gone", {})

    def subscribe(self, home, *names):
        home.sources_file.unlink(missing_ok=True)
        for source in self.sources:
            if source.name in names:
                lists = {"feeds": source.feeds, "archives": source.archives}
                add_source(home.sources_file, source.url, source.name, delay=source.delay, **lists)

    def pages_served(self):
        return [(s.url, p) for s in self.by_name.values() for p in s.paths if "/story-" in p]


def rows(url, query):
    with psycopg.connect(url) as connection:
        return connection.execute(query).fetchall()


def stored_by_day(url):
    day = "(published_at AT TIME ZONE 'UTC')::date"
    return dict(rows(url, f"SELECT {day}, count(*) FROM news.articles GROUP BY 1"))


def everything_published(url):
    views = ("articles", "events", "catalog", "facts", "cells", "evidence", "changes")
    return {view: sorted(rows(url, f"SELECT v::text FROM news.{view} v")) for view in views}
