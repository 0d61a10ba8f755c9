"""Who is let in, and what is refused."""

import re
import socket
import webbrowser
from base64 import b64encode
from queue import Queue

import psycopg
import pytest
from playwright.sync_api import expect

from broadsheet.web.safety import Access
from broadsheet.web.secret import open_in_browser
from tests.app.hostile import publish_hostile_news
from tests.app.web.visiting import ask, click


def test_only_the_printed_link_lets_in_and_it_outlasts_a_restart(browser, broadsheet, serving):
    publish_hostile_news(broadsheet.url)
    with browser.new_context() as context:
        page = context.new_page()
        with serving(broadsheet, secret=None) as address:
            link, form = broadsheet.link, f"{address}/tables/attack/review"
            for url in (address, form, f"{address}/tables/attack/download.csv", f"{link}x"):
                assert page.goto(url).status == 403
                expect(page.locator("main")).to_contain_text("Open the link")
                expect(page.locator("[name=token]")).to_have_count(0)
            assert "Story" in ask(link.replace("/?", "/tables/attack/download.csv?")).text
            page.goto(link)
            assert (page.url, page.evaluate("document.cookie")) == (f"{address}/", "")
            page.goto(form)
        assert (broadsheet.home / "serve.secret").stat().st_mode & 0o777 == 0o600
        with serving(broadsheet, "--port", address.rpartition(":")[2], secret=None):
            assert broadsheet.link == link
            click(page, "c Correct")
    assert broadsheet.rows("SELECT verdict FROM news.verdicts") == [("correct",)]


def test_the_browser_is_opened_without_the_secret_on_its_command_line(
    browser, hostile, tmp_path, monkeypatch
):
    opened = Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    open_in_browser(hostile.link, tmp_path)
    file = opened.get(timeout=60)
    assert file == (tmp_path / "serve.html").as_uri()
    assert (tmp_path / "serve.html").stat().st_mode & 0o777 == 0o600
    with browser.new_context() as context:
        (page := context.new_page()).goto(file, wait_until="commit")
        expect(page.locator(".hit").first).to_be_visible(timeout=20_000)


def test_an_emptied_secret_is_refused(broadsheet):
    (broadsheet.home / "serve.secret").touch()
    done = broadsheet("serve", "--port", 0)
    assert (done.returncode, "Delete it" in done.stderr) == (1, True)


@pytest.mark.parametrize("options", [["--host", "0.0.0.0"], ["--name", "news.example"]])
def test_what_others_could_reach_needs_a_password(broadsheet, monkeypatch, options):
    monkeypatch.delenv("BROADSHEET_PASSWORD", raising=False)
    done = broadsheet("serve", *options)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "BROADSHEET_PASSWORD" in done.stderr


def test_a_taken_port_and_a_missing_demo_are_one_line_errors(broadsheet):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = broadsheet("serve", "--port", taken.getsockname()[1])
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "another --port" in done.stderr
    assert "Run `broadsheet demo` first" in broadsheet("serve", "--demo").stderr


def test_the_password_guards_every_page_and_queries_have_a_time_limit(broadsheet, serving):
    def signed(password):
        return {"Authorization": f"Basic {b64encode(f'anyone:{password}'.encode()).decode()}"}

    broadsheet.environment["BROADSHEET_PASSWORD"] = "sésame"
    with serving(broadsheet, "--name", "news.example", "--time-limit", 1) as address:
        for path in ("/", "/static/base.css", "/nowhere"):
            assert ask(address + path).status == ask(address + path, **signed("no")).status == 401
        assert ask(address).headers["WWW-Authenticate"].startswith("Basic")
        assert ask(address, Host="news.example", **signed("sésame")).status == 200
        with psycopg.connect(broadsheet.url) as blocker:
            blocker.execute("LOCK news.catalog")
            slow = ask(address, **signed("sésame"))
        assert (slow.status, "time limit of 1 s" in slow.text) == (503, True)
        assert ask(address, **signed("sésame")).status == 200


@pytest.mark.parametrize(
    ("bound", "header", "allowed"),
    [
        ("127.0.0.1", "localhost:8000", True),
        ("127.0.0.1", "[::1]:8000", True),
        ("127.0.0.1", "[::1]", True),
        ("127.0.0.1", "localhost.stranger.example", False),
        ("127.0.0.1", "192.0.2.1:8000", False),
        ("127.0.0.1", "", False),
        ("0.0.0.0", "192.0.2.1:8000", True),
        ("0.0.0.0", "stranger.example", False),
    ],
)
def test_host_names(bound, header, allowed):
    assert Access(bound, password="set").answers_to(header) is allowed


def test_a_strange_host_gets_nothing_and_every_answer_has_the_policy(hostile):
    refused = ask(hostile.address, Host="stranger.example")
    assert (refused.status, "Attack" in refused.text) == (400, False)
    for answer in (refused, ask(hostile.address), ask(f"{hostile.address}/nowhere")):
        policy = answer.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


def test_a_form_needs_its_token_and_its_own_site(hostile):
    url = f"{hostile.address}/tables/evidence/review"
    form = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', ask(url).text))
    form["verdict"] = "correct"
    assert ask(url, form | {"token": "gúess"}).status == 403
    assert ask(url, form, Sec_Fetch_Site="same-site").status == 403
    assert ask(url, form | {"verdict": "splendid"}).status == 400
    assert ask(url, form | {"row_id": "9" * 30}).status == 400
    assert ask(f"{hostile.address}/article", form | {"text": "x" * 1_100_000}).status == 413
    assert hostile.rows("TABLE news.verdicts") == []
    assert ask(url, form, Sec_Fetch_Site="same-origin").status == 200
    assert hostile.rows("SELECT verdict FROM news.verdicts") == [("correct",)]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/tables/attack?sort=who;--", 400),
        ("/tables/attack?status=x'", 400),
        ("/tables/attack?min.toll=NaN", 400),
        ("/tables/attack?from=2024-02-30", 400),
        ("/tables/attack?name=%00", 400),
        ("/tables/attack?from=0001&to=9999&page=-3&entity=" + "9" * 40, 200),
        ("/tables/attack?from=2023&to=2025&min.who=&name=%5C", 200),
        ("/tables/attack?name=%CA%BC(%5B%C4%B0_%E2%80%99", 200),
        ("/tables/attack?from=9999", 200),
        ("/tables/attack?to=0001", 200),
        ("/tables/attack?from=2025&to=2023", 400),
        ("/corrections/remove?source=%25&article_id=x", 404),
        ("/tables/attack?min.tol=1", 400),
        ("/tables/attack?is.who=x", 400),
        ("/tables/attack/download.csv?entity=Bea", 400),
        ("/tables/attack%22", 404),
        ("/tables/attack/download.exe", 404),
        ("/tables/attack/download.xlsx?name=nobody", 200),
        ("/rows/" + "9" * 40, 404),
        ("/search?q=%27%26%21%3A*%5C+%FF+%E4%B8%AD%E6%96%87%E4%B8%AD%E6%96%87+" + "a" * 3000, 200),
        ("/corrections?corrected=" + "9" * 40, 200),
        ("/tables/attack/correct?into=%27%22%25%0A%07", 200),
        ("/entities/1/correct?like=%27%26%7C!", 200),
        ("/status?to=0001", 200),
        ("/status?to=9999", 200),
    ],
    ids=lambda value: str(value)[:40],
)
def test_odd_addresses_get_a_plain_answer(hostile, path, status):
    assert ask(hostile.address + path).status == status
