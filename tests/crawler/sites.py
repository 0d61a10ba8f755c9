"""Loopback sites that answer as a test tells them to, and the invented news that they serve."""

import random
import time
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler

from crawler.crawling import crawl
from crawler.local_sites import QuietServer, article_page, serve
from crawler.records import Layout, Memory, Outcome, Source, SourceReport, Validator
from discovery.records import Article

WORDS = (
    "council harbour bridge teachers orchard hospital railway museum farmers festival library "
    "airport bakery theatre miners village stadium factory nurses island forest market ferry "
    "college prison garden castle river workers doctors sailors painters drivers tenants builders "
    "singers lawyers pilots bankers students tunnel canal chapel quarry meadow tower cinema clinic"
)


def prose(seed, sentences=4):
    """Two paragraphs of English about a few things that the seed picks."""
    pick = random.Random(seed)
    topic = pick.sample(WORDS.split(), 4)
    lines = [
        "The {} said that the {} would be open to the {} in {} days.".format(
            *pick.sample(topic, 3), pick.randrange(10**6)
        )
        for _ in range(sentences)
    ]
    return " ".join(lines[:2]) + "\n" + " ".join(lines[2:])


def story(seed, published=None, head="", text=None):
    article = Article(title=f"Report {seed}", text=text or prose(seed), published_at=published)
    return article_page(article, "Test Times", head)


def feed(*links):
    items = "".join(f"<item><link>{link.replace('&', '&amp;')}</link></item>" for link in links)
    return f'<rss version="2.0"><channel><title>News</title>{items}</channel></rss>'


def sitemap(entries, root="urlset", tag="url"):
    """`entries` maps each address to its lastmod, or to None."""
    items = "".join(
        f"<{tag}><loc>{link}</loc>{f'<lastmod>{day}</lastmod>' if day else ''}</{tag}>"
        for link, day in entries.items()
    )
    return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{items}</{root}>'


def index(parts):
    return sitemap(parts, "sitemapindex", "sitemap")


def reply(status=200, body=b"", **headers):
    def answer(request):
        content = body.encode() if isinstance(body, str) else body
        request.send_response(status)
        for name, value in {"Content_Length": len(content), **headers}.items():
            request.send_header(name.replace("_", "-"), str(value))
        request.end_headers()
        request.wfile.write(content)

    return answer


def in_turn(*answers):
    """Give each answer once, and the last for ever."""
    left = list(answers)
    return lambda request: (left.pop(0) if len(left) > 1 else left[0])(request)


class Site:
    """`routes` maps a path to its content or to a function that answers; "*" is any other."""

    def __init__(self, stack, routes, tls=None):
        self.routes, self.paths, self.times, self.headers = routes, [], [], []
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                site.paths.append(self.path)
                site.times.append(time.monotonic())
                site.headers.append(self.headers)
                route = site.routes.get(self.path, site.routes.get("*", reply(404)))
                (route if callable(route) else reply(200, route))(self)

            def log_message(self, *_):
                pass

        server = QuietServer(("127.0.0.1", 0), Handler)
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        self.port = stack.enter_context(serve(server))
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.port}"


class Sites(ExitStack):
    """Many sites for one crawl, since each crawl takes seconds to start."""

    def __init__(self):
        super().__init__()
        self.sources, self.by_name = [], {}

    def __getitem__(self, name):
        return self.by_name[name]

    def add(self, name, routes, tls=None, **settings):
        site = self.by_name[name] = Site(self, routes, tls)
        if "/feed" in routes:
            settings.setdefault("feeds", ("/feed",))
        self.sources.append(Source(name=name, url=site.url, **{"delay": 0, **settings}))
        return site


class Saved:
    """Stands where the application does: keeps events, and gives them back as memory."""

    def __init__(self):
        self.keys, self.validators, self.layouts = set(), {}, {}
        self.outcomes, self.reports = [], {}

    def memory(self):
        return Memory(
            known=self.keys.intersection,
            validators=list(self.validators.values()),
            layouts=list(self.layouts.values()),
        )

    def save(self, events):
        for event in events:
            match event:
                case Outcome():
                    self.outcomes.append(event)
                    self.keys.update(event.remember)
                case Validator():
                    self.validators[event.source, event.url] = event
                case Layout():
                    self.layouts[event.source] = event
                case SourceReport():
                    self.reports[event.source] = event
        return self

    def crawl(self, sources, **options):
        return self.save(crawl(sources, memory=self.memory(), **options))

    def articles(self, name):
        return [o.article for o in self.outcomes if o.source == name and o.article]

    def titles(self, name):
        return sorted(article.title.removeprefix("Report ") for article in self.articles(name))

    def reasons(self, name):
        own = (o for o in self.outcomes if o.source == name and o.reason and o.count)
        return sorted(f"{o.result}: {o.reason}" for o in own)
