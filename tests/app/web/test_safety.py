"""Who is let in, and what is refused."""

import re
import socket
from base64 import b64encode
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import psycopg
import pytest

from broadsheet.web.safety import Access


def ask(url, form=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    request = Request(url, urlencode(form).encode() if form else None, headers)
    try:
        answer = build_opener(ProxyHandler({})).open(request)
    except HTTPError as error:
        answer = error
    with answer:
        answer.text = answer.read().decode(errors="replace")
    return answer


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
    assert ask(url, form | {"row_id": "9" * 30}).status == 200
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
        ("/tables/attack?from=2025&to=2023&min.who=&name=%5C", 200),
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
