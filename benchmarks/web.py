"""Time every page of `broadsheet serve`, on a home that has already published its tables.

    python benchmarks/web.py HOME

Half of the tables, rows, entities and days are the largest there are, and half are drawn at random.
A time runs from the request to the last byte of the page, one request after another.
"""

import argparse
import random
import re
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from harness import Home, home

REQUESTS = 100
# A path, with the form to post to it, if any.
Request = tuple[str, dict[str, str] | None]


def drawn(broadsheet: Home, query: str) -> list:
    """`query` gives a `key` and its `size`."""
    orders = ("size DESC, key", "md5(key::text)")
    halves = (f"SELECT key FROM ({query}) q ORDER BY {by} LIMIT {REQUESTS // 2}" for by in orders)
    return [line["key"] for half in halves for line in broadsheet.query(half)]


def requests(broadsheet: Home) -> Iterator[tuple[str, list[Request]]]:
    def pages(template: str, keys: list) -> list[Request]:
        return [(template.format(key), None) for key in keys]

    def searches(queries: list[str]) -> list[Request]:
        return pages("/search?{}", [urlencode({"q": query}) for query in queries])

    def counted(key: str, source: str) -> list:
        return drawn(broadsheet, f"SELECT {key} AS key, count(*) AS size FROM {source} GROUP BY 1")

    chance = random.Random(0)
    published = "news.facts JOIN news.cells USING (row_id, table_name)"
    tables = counted("table_name", "news.facts WHERE published")
    words = counted("word", "news.catalog, unnest(keywords) word")
    names = counted("name", f"{published} JOIN news.entities USING (entity_id) WHERE published")
    entities = counted("entity_id", f"{published} WHERE published AND entity_id IS NOT NULL")
    rows = counted("row_id", f"{published} JOIN news.evidence USING (cell_id) WHERE published")
    days = counted("day", "news.coverage WHERE day IS NOT NULL")
    texts = broadsheet.query(f"""SELECT title || E'\\n' || left(text, 20000) AS text
        FROM news.articles ORDER BY md5(article_id::text) LIMIT {REQUESTS}""")
    typos = [word[:2] + word[3] + word[2] + word[4:] for word in words + names if word[4:]]
    phrases = [f"{name} {' '.join(chance.sample(words, 2))}" for name in names]
    openings = (line["text"].split() for line in texts)
    quoted = [f'"{" ".join(own[at : at + 2])}"' for own in openings for at in [len(own) // 2]]
    filters = "name=new&from=2024&min.confidence=0.8&sort=-independent_reports&story=1"

    yield "front page", pages("/", tables)
    yield "search, word", searches(words)
    yield "search, name", searches(names)
    yield "search, typo", searches(chance.sample(typos, min(REQUESTS, len(typos))))
    yield "search, name and two words", searches(phrases)
    yield "articles, word", pages("/search/articles?{}", [urlencode({"q": q}) for q in words])
    yield "articles, phrase", pages("/search/articles?{}", [urlencode({"q": q}) for q in quoted])
    yield "catalogue", pages("/search?page={}", [chance.randint(1, 10) for _ in tables])
    yield "table", pages("/tables/{}?page=2", tables)
    yield "table, filtered", pages(f"/tables/{{}}?{filters}", tables)
    yield "row", pages("/rows/{}", rows)
    yield "entity", pages("/entities/{}", entities)
    yield "review", pages("/tables/{}/review", tables)
    yield "status", pages("/status?to={}", days)
    yield "pasted article", [("/article", line) for line in texts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    with home(parser.parse_args().home) as broadsheet:
        kinds = list(requests(broadsheet))
        with broadsheet.serving() as link:
            report(link, kinds)


def report(link: str, kinds: list[tuple[str, list[Request]]]) -> None:
    client, address = build_opener(ProxyHandler({}), HTTPCookieProcessor()), link.split("/?")[0]
    client.addheaders.append(("Accept", "text/html"))
    token = re.search(r'name="token" value="(.*?)"', client.open(link).read().decode())[1]
    print(f"{'ms':28}{'median':>8}{'95%':>8}{'slowest':>8}")
    for kind, wanted in kinds:
        times = []
        for path, form in wanted:
            body = urlencode(form | {"token": token}).encode() if form else None
            start = time.perf_counter()
            with client.open(address + path, body) as answer:
                answer.read()
            times.append(1000 * (time.perf_counter() - start))
        high = quantiles(times, n=20, method="inclusive")[-1]
        print(f"{kind:28}{median(times):8.0f}{high:8.0f}{max(times):8.0f}", flush=True)


if __name__ == "__main__":
    main()
