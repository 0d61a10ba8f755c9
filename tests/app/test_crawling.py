"""Crawls through the command line, from loopback sites into PostgreSQL."""

import gzip
import json
import threading
import time
from datetime import UTC, datetime, timedelta

import pytest

from broadsheet.cli.jobs import DEMO_NEWS
from broadsheet.home import Home
from broadsheet.sources import choose_sources
from crawler.errors import InputError
from crawler.files import read_articles
from crawler.local_sites import serve_articles
from crawler.sources import add_source, built_in_sources
from tests.crawler.sites import Sites, feed, in_turn, index, prose, reply, sitemap, story
from tests.crawler.test_ccnews import FOLDER, archive, warc

NOW = datetime.now(UTC)
WALL = "<html><body><p>Subscribe now to continue reading this article.</p></body></html>"
PLUG = "Our journalism depends upon generous patrons, whose gifts keep every reporter working."
TOTALS = "SELECT source, sum(stored), sum(skipped), sum(failed) FROM news.coverage GROUP BY 1"


def march(day):
    return datetime(2024, 3, day, 12, tzinfo=UTC)


@pytest.fixture
def sites():
    with Sites() as sites:
        yield sites


@pytest.fixture
def add(broadsheet, sites):
    def add(name, routes, *options):
        site = sites.add(name, routes)
        feeds = ("--feed", "/feed") if "/feed" in routes else ()
        broadsheet.ok("sources", "add", site.url, "--name", name, "--delay", 0, *feeds, *options)
        return site

    return add


def titles(broadsheet):
    return [row[0] for row in broadsheet.rows("SELECT substr(title, 8) FROM news.articles")]


def test_the_named_file_comes_before_the_homes_and_that_before_the_built_in_list(tmp_path):
    home = Home(tmp_path)
    assert choose_sources(home, None) == built_in_sources()
    with pytest.raises(InputError, match="Cannot read"):
        choose_sources(home, tmp_path / "missing.toml")
    home.sources_file.touch()
    with pytest.raises(InputError, match="has no source"):
        choose_sources(home, None)
    own = add_source(home.sources_file, "own.example")
    named = add_source(tmp_path / "other.toml", "named.example")
    assert choose_sources(home, None) == [own]
    assert choose_sources(home, tmp_path / "other.toml") == [named]


def test_run_with_no_files_crawls_and_discovers(broadsheet, tmp_path):
    articles = list(read_articles([DEMO_NEWS]))
    with serve_articles(articles) as sources:
        for source in sources:
            add_source(tmp_path / "s.toml", source.url, source.name, delay=0, sites=source.sites)
        broadsheet.ok("run", "--sources", tmp_path / "s.toml")
    leads = broadsheet.rows(r"SELECT url, source, split_part(text, E'\n', 1) FROM news.articles")
    assert sorted(leads) == sorted((a.url, a.source, a.text.splitlines()[0]) for a in articles)
    assert broadsheet.json("tables")


def test_a_second_crawl_takes_only_what_is_new_or_failed(broadsheet, add):
    def unchanged_if_asked(request):
        asked = request.headers["If-None-Match"] == "1"
        reply(304 if asked else 200, "" if asked else feed("/a"), ETag="1")(request)

    steady = add("steady", {"/feed": unchanged_if_asked, "/a": story("a", NOW)})
    shaky = add(
        "shaky",
        {
            "/feed": feed("/b", "/c", "/paid", "/paid-too"),
            "/b": story("b", NOW),
            "/c": in_turn(reply(404), reply(200, story("c", NOW))),
            "/wall": WALL,
            **dict.fromkeys(("/paid", "/paid-too"), reply(302, Location="/wall")),
        },
    )
    add("back", {"/feed": in_turn(reply(404), reply(200, feed("/d"))), "/d": story("d", NOW)})
    assert "2 new articles. 1 source could not be read." in broadsheet.ok("crawl")
    status = {row["source"]: row for row in broadsheet.json("status")}
    assert status["shaky"]["reasons"] == "HTTP 404 (1), paywall (2)"
    assert {name: (row["state"], row["flag"]) for name, row in status.items()} == {
        "steady": ("read", None),
        "shaky": ("partly read", None),
        "back": ("not read", "failing"),
    }
    assert broadsheet.rows("SELECT url FROM news.misses WHERE failed AND source = 'shaky'") == [
        (f"{shaky.url}/c",)
    ]

    steady.paths.clear(), shaky.paths.clear()
    assert "2 new articles.\n" in broadsheet.ok("crawl")
    assert (steady.paths[1:], shaky.paths[1:]) == (["/feed"], ["/feed", "/c"])
    assert steady.headers[-1]["If-None-Match"] == "1"
    assert sorted(broadsheet.rows(TOTALS)) == [
        ("back", 1, 0, 0),
        ("shaky", 2, 2, 0),
        ("steady", 1, 0, 0),
    ]


def test_a_killed_crawl_keeps_its_articles_and_its_layout_and_resumes(broadsheet, add):
    go_on = threading.Event()
    pages = {f"/{n}": story(n, NOW, text=f"{prose(n)}\n{PLUG}") for n in range(15)}
    routes = {"/feed": feed(*pages), **pages}
    routes["/14"] = lambda request: go_on.wait(60) and reply(200, pages["/14"])(request)
    site = add("times", routes)
    with broadsheet.start("crawl") as process:
        deadline = time.monotonic() + 60
        while len(titles(broadsheet)) < 14 and time.monotonic() < deadline:
            time.sleep(0.2)
        process.kill()
    go_on.set()
    (day,) = broadsheet.json("status")
    assert (day["stored"], day["state"], day["flag"]) == (14, "partly read", "unfinished")
    site.paths.clear()
    broadsheet.ok("crawl")
    assert site.paths == ["/robots.txt", "/feed", "/14"]
    patrons = "SELECT count(*), count(*) FILTER (WHERE text LIKE '%patrons%') FROM news.articles"
    assert broadsheet.rows(patrons) == [(15, 0)]


def test_a_source_is_quiet_by_its_own_pace(broadsheet, add):
    for name, ages in {"daily": (6, 7, 8, 900), "weekly": (6, 13, 20), "fresh": (1, 2)}.items():
        pages = {f"/{age}": story(f"{name}{age}", NOW - timedelta(age)) for age in ages}
        add(name, {"/feed": feed(*pages), **pages})
    broadsheet.ok("crawl")
    today = [row for row in broadsheet.json("status") if row["day"] == str(NOW.date())]
    assert [(row["source"], row["state"], row["stored"], row["flag"]) for row in today] == [
        ("daily", "read", 0, "quiet"),
        ("fresh", "read", 0, None),
        ("weekly", "read", 0, None),
    ]
    assert "daily   quiet" in broadsheet.ok("status")


@pytest.mark.parametrize("command", ["crawl", "run"])
def test_the_exit_is_not_zero_if_every_source_fails(broadsheet, add, command):
    add("down", {"*": reply(500)})
    done = broadsheet(command)
    assert (done.returncode, "Every source failed" in done.stderr) == (1, True)
    assert "robots.txt unreachable" in broadsheet.ok("status")


def test_a_range_from_archives_tells_the_days_read_from_the_others(broadsheet, add):
    def routes(*parts):
        return {
            "/all.xml": index(dict.fromkeys(parts)),
            "/2024-03.xml": sitemap({f"/{day}": march(day).date() for day in (10, 12, 25)}),
            **{f"/{day}": story(day, march(day)) for day in (10, 12, 25)},
        }

    whole = add("whole", routes("/2024-03.xml", "/2023-01.xml"), "--archive", "/all.xml")
    add("holed", routes("/2024-03.xml", "/lost.xml"), "--archive", "/all.xml")
    days = "--from", "2024-03-10", "--to", "2024-03-12"
    assert "whole had nothing on offer for 2024-03-11." in broadsheet.ok("crawl", *days)
    assert not {"/2023-01.xml", "/25"} & set(whole.paths)
    assert [tuple(row.values())[:4] for row in broadsheet.json("status", *days)] == [
        ("2024-03-12", "holed", "partly read", 1),
        ("2024-03-12", "whole", "read", 1),
        ("2024-03-11", "holed", "not read", 0),
        ("2024-03-11", "whole", "not read", 0),
        ("2024-03-10", "holed", "partly read", 1),
        ("2024-03-10", "whole", "read", 1),
    ]


def test_a_backfill_reads_archives_and_fetches_no_page_twice(broadsheet, add):
    pages = {f"/{day}": story(day, march(day)) for day in (10, 12, 25)}
    listed = sitemap({f"/{day}": march(day).date() for day in (10, 12, 25)})
    site = add("times", {"/all.xml": listed, **pages}, "--archive", "/all.xml")
    broadsheet.ok("backfill", "2024-03-12", "2024-03-12")
    said = broadsheet.ok("backfill", "2024-03-10", "2024-03-12")
    assert "No article could be had for 1 day: 2024-03-11." in said
    assert [path for path in site.paths if path in pages] == ["/12", "/10"]
    assert broadsheet.rows("SELECT count(event_id) FROM news.articles") == [(2,)]


def test_a_range_from_cc_news(broadsheet, add, sites):
    outlet = add("times", {})
    routes = {archive(10): warc(10, {f"{outlet.url}/a": 10, "https://other.example/b": 10})}
    routes[FOLDER + "warc.paths.gz"] = gzip.compress(archive(10)[1:].encode())
    mirror = sites.add("cc", routes)
    for _ in range(2):
        broadsheet.ok(
            "crawl", "--from", "2024-03-10", "--to", "2024-03-11", "--cc-news", mirror.url
        )
    assert (titles(broadsheet), outlet.paths, mirror.paths.count(archive(10))) == (["a"], [], 1)
    assert broadsheet.rows(
        "SELECT day, stored, crawled, reasons FROM news.coverage ORDER BY 1"
    ) == [
        ("2024-03-10", 1, True, None),
        ("2024-03-11", 0, False, "gap in CC-NEWS (1)"),
    ]


def test_sources_are_listed_and_checked_and_nothing_is_stored(broadsheet, add):
    dead = add("dead", {"*": reply(404)})
    assert broadsheet("sources", "check").returncode == 1
    assert "listed twice" in broadsheet("sources", "add", dead.url).stderr
    good = add("good", {"/feed": feed("/a"), "/a": story("a")})
    listed = broadsheet.json("sources", "list")
    assert [(s["name"], s["feeds"]) for s in listed] == [
        ("dead", []),
        ("good", [f"{good.url}/feed"]),
    ]
    checked = broadsheet.json("sources", "check")
    assert [(s["works"], bool(s["error"])) for s in checked] == [(False, True), (True, False)]
    assert titles(broadsheet) == []


@pytest.mark.parametrize(
    "arguments",
    [
        "crawl --to 2024-03-10",
        "crawl --from 2024-03-10 --to 2024-03-09",
        "crawl --from 01/02/2024",
        "crawl --cc-news",
        "run --field text=story",
        "run a.csv --sources s.toml",
    ],
)
def test_arguments_that_do_not_fit_are_refused(broadsheet, arguments):
    with pytest.raises(SystemExit, match="2"):
        broadsheet(*arguments.split())


def test_files_count_in_coverage_once_however_often_they_are_read(broadsheet, tmp_path):
    record = {"Wording": prose(1), "source": "Echo", "date": "2024-03-10T23:00-05:00"}
    lines = [json.dumps(record), json.dumps(record | {"Wording": ""}), "{broken"]
    (tmp_path / "a.jsonl").write_text("\n".join(lines))
    for _ in range(2):
        broadsheet.ok("ingest", tmp_path / "a.jsonl", "--field", "text=Wording")
    assert broadsheet.rows("SELECT * FROM news.coverage ORDER BY day") == [
        ("2024-03-11", "Echo", 1, 1, 0, False, "empty text (1)"),
        (None, None, 0, 0, 1, False, "broken JSON (1)"),
    ]


def test_saved_pages_lose_their_furniture_and_are_known_in_any_company(broadsheet, tmp_path):
    for number in range(12):
        page = story(number, text=f"{prose(number)}\n{PLUG}")
        (tmp_path / f"{number}.html").write_text(page)
    broadsheet.ok("ingest", tmp_path)
    assert "0 new" in broadsheet.ok("ingest", tmp_path / "3.html")
    assert sorted(broadsheet.rows("SELECT text FROM news.articles")) == sorted(
        (prose(number).replace("\n", "\n\n"),) for number in range(12)
    )


def test_sources_that_share_a_feed_store_each_page_once(broadsheet, sites):
    site = sites.add("group", {"/rss": feed("/a", "/b"), "/a": story("a"), "/b": story("b")})
    for name in ("north", "south", "west"):
        broadsheet.ok("sources", "add", f"{site.url}/{name}/", "--feed", "/rss", "--delay", 0)
    broadsheet.ok("crawl")
    assert site.paths == ["/robots.txt", "/rss", "/a", "/b"]
    assert broadsheet.rows("SELECT count(*), count(DISTINCT source) FROM news.articles") == [(2, 1)]


def test_a_page_that_its_sitemap_calls_updated_supersedes_the_stored_one(broadsheet, add):
    def edition(price, hours_ago):
        page = story("a", NOW - timedelta(1), text=f"{prose('a')} It will cost {price}.")
        return {
            "/feed": sitemap({"/a": (NOW - timedelta(hours=hours_ago)).isoformat()}),
            "/a": page,
        }

    site = add("paper", edition("$58 million", 2))
    broadsheet.ok("crawl")
    site.routes.update(edition("$85 million", 1))
    broadsheet.ok("crawl")
    assert broadsheet.rows("SELECT right(text, 12) FROM news.articles") == [("$85 million.",)]
