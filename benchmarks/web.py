"""Time every page of `broadsheet serve`, on a home that has already published its tables.

    python benchmarks/web.py HOME [--requests N]

Half of the tables, rows, entities and days are the largest there are, and half are drawn at random.
A time runs from the request to the last byte of the page, one request after another.
"""

import argparse
import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from harness import Home, home
from timed.bench import query
from timed.clock import Clock

# A path, with the form to post to it, if any.
Request = tuple[str, dict[str, str] | None]


def requests(broadsheet: Home, number: int) -> Iterator[tuple[str, list[Request]]]:
    """Up to `number` of each kind."""

    def pages(template: str, keys: list) -> list[Request]:
        return [(template.format(key), None) for key in keys]

    def searches(queries: list[str]) -> list[Request]:
        return pages("/search?{}", [urlencode({"q": query}) for query in queries])

    def counted(key: str, source: str) -> list:
        sizes = f"(SELECT {key} AS key, count(*) AS size FROM {source} GROUP BY 1) q"
        orders = ("size DESC, key", "md5(key::text)")
        halves = (f"SELECT key FROM {sizes} ORDER BY {by} LIMIT {number // 2}" for by in orders)
        return [line["key"] for half in halves for line in query(broadsheet, half)]

    chance = random.Random(0)
    published = "news.facts JOIN news.cells USING (row_id, table_name)"
    tables = counted("table_name", "news.facts WHERE published")
    words = counted("word", "news.catalog, unnest(keywords) word")
    names = counted("name", f"{published} JOIN news.entities USING (entity_id) WHERE published")
    entities = counted("entity_id", f"{published} WHERE published AND entity_id IS NOT NULL")
    rows = counted("row_id", f"{published} JOIN news.evidence USING (cell_id) WHERE published")
    days = counted("day", "news.coverage WHERE day IS NOT NULL")
    cited = counted("article_id", "news.evidence")
    located = "news.cells WHERE country IS NOT NULL"
    mapped = counted("table_name", located)
    pasted = f"""SELECT title || E'\\n' || left(text, 20000) AS text
        FROM news.articles ORDER BY md5(article_id::text) LIMIT {number}"""
    texts = query(broadsheet, pasted)
    typos = [word[:2] + word[3] + word[2] + word[4:] for word in words + names if word[4:]]
    phrases = [f"{name} {' '.join(chance.sample(words, 2))}" for name in names]
    openings = (line["text"].split() for line in texts)
    quoted = [f'"{" ".join(own[at : at + 2])}"' for own in openings for at in [len(own) // 2]]
    filters = "name=new&from=2024&min.confidence=0.8&sort=-independent_reports&story=1"

    yield "front page", pages("/", tables)
    yield "search, word", searches(words)
    yield "search, name", searches(names)
    yield "search, typo", searches(chance.sample(typos, min(number, len(typos))))
    yield "search, name and two words", searches(phrases)
    yield "articles, word", pages("/search/articles?{}", [urlencode({"q": q}) for q in words])
    yield "articles, phrase", pages("/search/articles?{}", [urlencode({"q": q}) for q in quoted])
    yield "catalogue", pages("/search?page={}", [chance.randint(1, 10) for _ in tables])
    yield "table", pages("/tables/{}?page=2", tables)
    yield "table, filtered", pages(f"/tables/{{}}?{filters}", tables)
    yield "table with a map", pages("/tables/{}", mapped)
    yield "table as CSV", pages("/tables/{}/download.csv", tables)
    yield "row", pages("/rows/{}", rows)
    yield "entity", pages("/entities/{}", entities)
    yield "stored article", pages("/articles/{}", cited)
    yield "form to correct a row", pages("/rows/{}/correct", rows)
    yield "form to correct an entity", pages("/entities/{}/correct", entities)
    yield "form to correct a table", pages("/tables/{}/correct", tables)
    yield "review", pages("/tables/{}/review", tables)
    yield "status", pages("/status?to={}", days)
    yield "pasted article", [("/article", line) for line in texts]


def browser(link: str) -> Callable[..., str]:
    """Signed in by the link that `serve` prints. It takes a path, and a form to post if any."""
    client, address = build_opener(ProxyHandler({}), HTTPCookieProcessor()), link.split("/?")[0]
    client.addheaders.append(("Accept", "text/html"))
    token = hidden(client.open(link).read().decode(), "token")

    def fetch(path: str, form: dict[str, str] | None = None) -> str:
        body = None if form is None else urlencode(form | {"token": token}).encode()
        with client.open(address + path, body) as answer:
            return answer.read().decode()

    return fetch


def hidden(page: str, field: str) -> str:
    return re.search(rf'name="{field}" value="(.*?)"', page)[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("--requests", type=int, default=100, metavar="N", help="of each kind")
    options = parser.parse_args()
    with home(options.home) as broadsheet, broadsheet.serving() as link:
        fetch, clock = browser(link), Clock()
        print(f"{'ms':28}{'median':>8}{'95%':>8}{'slowest':>8}")
        for kind, wanted in requests(broadsheet, options.requests):
            if len(times := [1000 * clock.seconds(fetch, *request) for request in wanted]) > 1:
                high = quantiles(times, n=20, method="inclusive")[-1]
                print(f"{kind:28}{median(times):8.0f}{high:8.0f}{max(times):8.0f}", flush=True)


if __name__ == "__main__":
    main()
