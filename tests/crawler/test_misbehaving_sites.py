"""One crawl of many bad sites side by side. Every server is this file's own, on loopback."""

import gzip
import ssl
import time
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from crawler.errors import CrawlError
from crawler.records import Limits, Source
from tests.crawler.sites import Saved, Site, Sites, feed, in_turn, index, reply, story

LIMITS = Limits(page_bytes=100_000, list_bytes=100_000, page_seconds=4, pages=15, sitemaps=8)


def drip(request):
    reply(Content_Length=10_000)(request)
    while True:
        request.wfile.write(b" ")
        time.sleep(0.2)


def stall(request):
    request.rfile.read(1)


def slowly(content):
    """Takes longer than a page may, and is never silent for long."""

    def answer(request):
        reply(Content_Length=len(content) + 30)(request)
        for _ in range(30):
            request.wfile.write(b" ")
            time.sleep(0.2)
        request.wfile.write(content.encode())

    return answer


def flood(request):
    request.send_response(200)
    request.end_headers()
    while True:
        request.wfile.write(b"x" * 50_000)


def endless_links(request):
    if request.path.endswith((".txt", ".xml")):
        return reply(404)(request)
    links = "".join(f'<li><a href="{n}/">Section {n}</a></li>' for n in range(30))
    return reply(200, f"<html><body><ul>{links}</ul></body></html>")(request)


def self_signed(folder):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    now, day = datetime.now(UTC), timedelta(1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False)
    pem = serialization.Encoding.PEM
    (folder / "pem").write_bytes(
        builder.sign(key, hashes.SHA256()).public_bytes(pem)
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "pem")
    return context


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sites")
    (folder / "local.html").write_text(story("local"))
    with Sites() as sites:
        bystander = sites.by_name["bystander"] = Site(sites, {"*": story("bystander")})
        by_name = f"http://localhost:{bystander.port}/x"

        def add(name, first, robots=None, **settings):
            routes = {"/feed": feed("/a", "/b"), "/a": first, "/b": story("b")}
            return sites.add(name, routes | ({"/robots.txt": robots} if robots else {}), **settings)

        good, bomb = reply(200, story("a")), gzip.compress(b" " * 5_000_000)
        add("healthy", good)
        add("default pace", good, delay=1.0)
        add("crawl delay", good, "User-agent: *\nCrawl-delay: 0.7")
        add("disallowed", good, "\ufeffUser-agent: broadsheet\nDisallow: /a")
        add("robots 503", good, reply(503))
        add("robots cut off", good, lambda request: None)
        add("robots slow once", good, in_turn(stall, reply(404)))
        add("dropped", lambda request: None)
        sites.add("slow list", {"/feed": slowly(feed("/b")), "/b": story("b")})
        sites.add("stalled list", {"/feed": stall, "/": reply(404)})
        add("robots 403", good, reply(403))
        add("redirect to disallowed", reply(302, Location="/no"), "User-agent: *\nDisallow: /no")
        add("retry after", in_turn(reply(429, Retry_After=2), good))
        add("retry tomorrow", reply(503, Retry_After=86400))
        add("always 500", reply(500))
        add("missing", reply(404))
        add("slow", drip)
        add("flood", flood)
        add("bomb", reply(200, bomb, Content_Encoding="gzip"))
        add("cut short", reply(200, story("a"), Content_Length=99_000))
        add("pdf", reply(200, "%PDF", Content_Type="application/pdf"))
        add("loop", reply(302, Location="/a"))
        add("to a file", reply(302, Location=(folder / "local.html").as_uri()))
        add("to another site", reply(302, Location=f"{bystander.url}/x"))
        add("to a private name", reply(302, Location=by_name), sites=("localhost",))
        add("self-signed", good, tls=self_signed(folder))
        sites.add("lists others", {"/feed": feed(f"{bystander.url}/x", by_name)})
        sites.add("sitemap bomb", {"/s.gz": bomb, "/": reply(404)}, sitemaps=("/s.gz",))
        nested = {f"/{n}.xml": index({f"/{n + 1}.xml": None}) for n in range(9)}
        sites.add("deep sitemaps", nested, sitemaps=("/0.xml",))
        wide = {"/i.xml": index({f"/{n}.xml": None for n in range(50)}), "*": feed("/b")}
        sites.add(
            "wide sitemaps", wide | {"/robots.txt": "", "/b": story("b")}, sitemaps=("/i.xml",)
        )
        sites.add("endless", {"*": endless_links})
        failing = {"/robots.txt": "", "/feed": feed(*(f"/{n}" for n in range(14))), "*": reply(500)}
        sites.add("gives out", failing)
        yield sites, Saved().crawl(sites.sources, limits=LIMITS)


@pytest.mark.parametrize(
    ("name", "titles", "reasons"),
    [
        ("healthy", ["a", "b"], []),
        ("robots 403", ["a", "b"], []),
        ("robots slow once", ["a", "b"], []),
        ("slow list", ["b"], []),
        ("stalled list", [], ["failed: HTTP 404", "failed: timed out"]),
        ("retry after", ["a", "b"], []),
        ("disallowed", ["b"], ["skipped: disallowed by robots.txt"]),
        ("redirect to disallowed", ["b"], ["skipped: disallowed by robots.txt"]),
        ("retry tomorrow", [], ["failed: asked to wait"] * 2),
        ("always 500", ["b"], ["failed: HTTP 500"]),
        ("missing", ["b"], ["failed: HTTP 404"]),
        ("slow", ["b"], ["failed: timed out"]),
        ("flood", ["b"], ["failed: too large"]),
        ("bomb", ["b"], ["failed: too large"]),
        ("cut short", ["b"], ["failed: broken download"]),
        ("pdf", ["b"], ["skipped: not a web page"]),
        ("loop", ["b"], ["failed: too many redirects"]),
        ("to a file", ["b"], ["skipped: not a web address"]),
        ("to another site", ["b"], ["skipped: another site"]),
        ("to a private name", ["b"], ["skipped: private address"]),
        ("lists others", [], ["skipped: another site"] * 2),
        ("sitemap bomb", [], ["failed: HTTP 404", "failed: too large"]),
        ("deep sitemaps", [], ["failed: HTTP 404", "failed: sitemaps nested too deep"]),
        ("wide sitemaps", ["b"], ["skipped: too many sitemaps"]),
        ("endless", [], ["failed: too many pages"] + ["skipped: index page"] * 15),
        ("gives out", [], ["failed: HTTP 500"] * 10 + ["failed: source gave out"]),
    ],
)
def test_each_fault_is_counted_and_costs_nothing_else(crawled, name, titles, reasons):
    _, saved = crawled
    assert (saved.titles(name), saved.reasons(name)) == (titles, reasons)


@pytest.mark.parametrize("name", ["dropped", "cut short"])
def test_a_dropped_connection_is_told_in_plain_words(crawled, name):
    details = [o.detail for o in crawled[1].outcomes if o.source == name and o.reason]
    assert details == ["the connection closed before a whole answer came"]


def test_no_request_reaches_a_server_that_no_source_names(crawled):
    assert crawled[0]["bystander"].paths == []


@pytest.mark.parametrize("name", ["robots 503", "robots cut off"])
def test_an_unreachable_robots_file_means_stay_out(crawled, name):
    sites, saved = crawled
    assert set(sites[name].paths) == {"/robots.txt"}
    assert saved.reports[name].error.startswith("robots.txt unreachable")


def test_a_self_signed_certificate_is_refused(crawled):
    sites, saved = crawled
    assert sites["self-signed"].paths == []
    assert "TLS failed: the certificate" in saved.reports["self-signed"].error


@pytest.mark.parametrize("system_file", ["pem", "missing, as on macOS"])
def test_a_trusted_certificate_counts_only_for_its_own_name(tmp_path, monkeypatch, system_file):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / system_file))
    if system_file != "pem":
        (tmp_path / "certifi.py").write_text(f"def where(): return {str(tmp_path / 'pem')!r}")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    with Sites() as sites:
        site = sites.add("other name", {"/": feed("/a"), "/a": story("a")}, self_signed(tmp_path))
        named = Source(name="own name", url=f"https://localhost:{site.port}/", delay=0)
        saved = Saved().crawl([*sites.sources, named])
    assert saved.titles("own name") == ["a"]
    assert "TLS failed: the certificate is for another name" in saved.reports["other name"].error


@pytest.mark.parametrize(("name", "seconds"), [("default pace", 1), ("crawl delay", 0.7)])
def test_requests_keep_their_distance(crawled, name, seconds):
    times = crawled[0][name].times
    assert len(times) == 4
    assert min(later - earlier for earlier, later in pairwise(times)) >= seconds


def test_retry_after_is_obeyed(crawled):
    sites, _ = crawled
    assert sites["retry after"].paths[2:4] == ["/a", "/a"]
    assert sites["retry after"].times[3] - sites["retry after"].times[2] >= 2
    assert sites["retry tomorrow"].paths == ["/robots.txt", "/feed", "/a"]


def test_the_crawler_says_who_it_is(crawled):
    assert {h["User-Agent"].split("/")[0] for h in crawled[0]["healthy"].headers} == {"Broadsheet"}


def test_a_stuck_source_holds_up_no_other_and_runs_out_of_time():
    with Sites() as sites:
        sites.add("stuck", {"/feed": feed("/a"), "/a": drip})
        sites.add("healthy", {"/feed": feed("/a"), "/a": story("a")})
        saved = Saved().crawl(sites.sources, limits=Limits(source_seconds=12))
    assert list(saved.reports) == ["healthy", "stuck"]
    assert (saved.titles("healthy"), saved.reasons("stuck")) == (["a"], ["failed: out of time"])


def test_it_is_an_error_when_every_source_fails():
    saved = Saved()
    with Sites() as sites:
        sites.add("pages down", {"/feed": feed("/a"), "/a": reply(500)})
        sites.add("all down", {"*": reply(503)})
        with pytest.raises(CrawlError, match="Every source failed"):
            saved.crawl(sites.sources)
    assert saved.reasons("pages down") == ["failed: HTTP 500"]
