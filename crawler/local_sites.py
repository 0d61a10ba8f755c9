"""Articles served as news sites on loopback, so that a crawl can be shown with no network."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from email.utils import format_datetime
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from crawler.records import Source
from crawler.urls import key_of, site_of
from discovery.records import Article


@contextmanager
def serve_articles(articles: Sequence[Article]) -> Iterator[list[Source]]:
    """Serve one site for each `Article.source`, with a home page and a feed, on free ports.

    A page names its article's `url` as canonical, so it is the same article on any port.
    """
    outlets: dict[str, list[Article]] = {}
    for article in articles:
        outlets.setdefault(article.source or "Local News", []).append(article)
    with ExitStack() as stack:
        yield [
            Source(
                name=name,
                url=stack.enter_context(serve_files(site_files(name, own))),
                sites=tuple({site_of(article.url) for article in own if article.url}),
                delay=0,
            )
            for name, own in outlets.items()
        ]


@contextmanager
def serve_files(files: Mapping[str, bytes]) -> Iterator[str]:
    """Serve contents by path, and give the site's address."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            content = files.get(self.path, b"")
            kind = "application/xml" if self.path.endswith(".xml") else "text/html"
            self.send_response(200 if content else 404)
            self.send_header("Content-Type", f"{kind}; charset=utf-8")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *_: object) -> None:
            pass

    with serve(QuietServer(("127.0.0.1", 0), Handler)) as port:
        yield f"http://127.0.0.1:{port}/"


class QuietServer(ThreadingHTTPServer):
    def handle_error(self, *_: object) -> None:
        """A crawl that hangs up is no fault."""


@contextmanager
def serve(server: ThreadingHTTPServer) -> Iterator[int]:
    with server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def site_files(name: str, articles: Sequence[Article]) -> dict[str, bytes]:
    pages = {f"/news/{key_of(a.title + a.text)[:10]}": a for a in articles}
    links = "".join(f'<li><a href="{p}">{escape(a.title)}</a></li>' for p, a in pages.items())
    items = "".join(
        f"<item><title>{escape(article.title)}</title><link>{path}</link>"
        + (
            f"<pubDate>{format_datetime(article.published_at)}</pubDate>"
            if article.published_at
            else ""
        )
        + "</item>"
        for path, article in pages.items()
    )
    feed_link = '<link rel="alternate" type="application/rss+xml" href="/feed.xml">'
    files = {
        "/": _document(name, name, feed_link, f"<ul>{links}</ul>"),
        "/feed.xml": f'<rss version="2.0"><channel><title>{escape(name)}</title>{items}'
        "</channel></rss>",
        **{path: article_page(article, name) for path, article in pages.items()},
    }
    return {path: content.encode() for path, content in files.items()}


def article_page(article: Article, site_name: str, head: str = "") -> str:
    if article.url:
        head += f'<link rel="canonical" href="{escape(article.url)}">'
    if article.published_at:
        time = article.published_at.isoformat()
        head += f'<meta property="article:published_time" content="{time}">'
    lines = filter(str.strip, article.text.splitlines())
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in lines)
    body = f"<article><h1>{escape(article.title)}</h1>{paragraphs}</article>"
    return _document(site_name, f"{article.title} | {site_name}".strip(" |"), head, body)


def _document(site_name: str, title: str, head: str, body: str) -> str:
    name = escape(site_name)
    return (
        f'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{escape(title)}</title>'
        f'<meta property="og:site_name" content="{name}">{head}</head><body>'
        f'<nav><a href="/">{name}</a></nav><main>{body}</main></body></html>'
    )
