"""Ways to visit the pages, with a browser and without."""

import re
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from broadsheet.web.secret import Secret

# The tests' homes share it, so that one cookie serves for all.
SECRET = Secret("only-for-tests-" * 3)


def ask(url, form=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    headers.setdefault("Cookie", "=".join(SECRET.cookie))
    request = Request(url, urlencode(form).encode() if form else None, headers)
    try:
        answer = build_opener(ProxyHandler({})).open(request)
    except HTTPError as error:
        answer = error
    with answer:
        answer.text = answer.read().decode(errors="replace")
    return answer


def click(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).press("Enter")


def field(page, label):
    return page.get_by_label(re.compile(rf"^\s*{label}\b"))


def enter(page, label, text):
    field(page, label).fill(text)
    with page.expect_navigation():
        field(page, label).press("Enter")
    return field(page, label)


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)
