"""Real `broadsheet serve` processes, and headless Chromium to drive them."""

import re
import shutil
from contextlib import contextmanager

import psycopg
import pytest
from playwright.sync_api import sync_playwright

from storage.schema.review import verdicts
from tests.app.hostile import publish_hostile_news
from tests.app.web.court import publish_court_news
from tests.app.web.visiting import SECRET

# Without these, Chromium calls its maker's hosts at every start.
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# The first builds no window around each page, and so takes a fraction of the time.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")


@contextmanager
def _serving(command, *arguments, secret=SECRET, log=""):
    if secret:
        (command.home / "serve.secret").write_text(secret.text)
    with command.start("serve", "--port", 0, *arguments) as server:
        try:
            announced = server.stdout.readline()
            address = re.search(r"(http://\S+)/\S*", announced)
            assert address, announced
            command.link = address[0]
            yield address[1]
        finally:
            server.terminate()
        logged = server.communicate()[0]
        assert (bool(re.fullmatch(log, logged)), server.returncode) == (True, 0), logged


@pytest.fixture(scope="session")
def serving():
    """Serves a command's home and gives the address. The server must log nothing but `log`."""
    return _serving


@pytest.fixture(scope="module")
def demo(published):
    with _serving(published) as address:
        yield address


def _served(command, publish):
    publish(command.url)
    with _serving(command) as command.address:
        yield command


@pytest.fixture(scope="module")
def hostile(new_command):
    yield from _served(new_command(), publish_hostile_news)


@pytest.fixture(scope="session")
def served_court(new_command):
    yield from _served(new_command(), publish_court_news)


@pytest.fixture
def court(served_court):
    """Corrections and verdicts are taken back afterwards."""
    yield served_court
    for line in served_court.json("correct", "list"):
        served_court.ok("correct", "undo", line["correction_id"])
    with psycopg.connect(served_court.url) as connection:
        connection.execute(f"DELETE FROM {verdicts}")


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running, which must not outlast these tests."""
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    assert program, "The browser tests need chromium on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*OFFLINE, "--disable-gpu"])


@pytest.fixture
def page(browser):
    """A page that must raise no error, break no security policy and ask no other host."""
    faults = []
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        context.set_default_timeout(20_000)
        name, value = SECRET.cookie
        context.add_cookies([{"name": name, "value": value, "url": "http://127.0.0.1"}])
        elsewhere = re.compile(r"^(?!http://127\.0\.0\.1:)")
        context.route(elsewhere, lambda route: (faults.append(route.request.url), route.abort()))
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        yield page
    assert faults == []
