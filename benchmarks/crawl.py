"""Crawl real pages from local sites, beside a plain Scrapy spider that calls trafilatura.

Usage: python benchmarks/crawl.py DATA/web [--sites 50] [--pages 100]

Each site lists its pages in a sitemap. Only those are fetched: no link in them is followed.
"""

import argparse
import gzip
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import psutil


def broadsheet(urls: list[str]) -> int:
    from crawler.crawling import crawl
    from crawler.records import Outcome, Result, Source

    sources = [Source(name=url, url=url, sitemaps=("/sitemap.xml",), delay=0) for url in urls]
    outcomes = (event for event in crawl(sources) if isinstance(event, Outcome))
    return sum(outcome.count for outcome in outcomes if outcome.result is not Result.FAILED)


def plain(urls: list[str]) -> int:
    import trafilatura
    from scrapy.crawler import AsyncCrawlerProcess
    from scrapy.spiders import SitemapSpider

    done = 0

    class Plain(SitemapSpider):
        name = "plain"

        def parse(self, response: Any, **_: Any) -> Iterator[dict[str, str]]:
            nonlocal done
            found: Any = trafilatura.bare_extraction(
                response.body, url=response.url, with_metadata=True, include_comments=False
            )
            done += 1
            if found:
                yield {"title": found.title, "date": found.date, "text": found.text}

    off = dict.fromkeys(("TELNETCONSOLE_ENABLED", "REMOTE_CONTROL_ENABLED"), False)
    process = AsyncCrawlerProcess({"LOG_LEVEL": "CRITICAL", **off})
    process.crawl(Plain, sitemap_urls=[url + "sitemap.xml" for url in urls])
    process.start()
    return done


CRAWLERS = {"plain": plain, "broadsheet": broadsheet}


def measure(name: str, urls: list[str]) -> float:
    """Run one crawler in a process of its own, start-up included, and return its pages a second."""
    start, memory, cpu = time.monotonic(), [], {}
    command = [sys.executable, "-W", "ignore", __file__, name, *urls]
    with psutil.Popen(command, stdout=subprocess.PIPE) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                family = [run, *run.children(recursive=True)]
                memory.append(sum(process.memory_info().rss for process in family) // 10**6)
                cpu.update({process.pid: sum(process.cpu_times()[:2]) for process in family})
            time.sleep(0.2)
        seconds, pages = time.monotonic() - start, int(run.stdout.read())
    size = len(memory)
    peaks = [max(memory[size * n // 4 : size * (n + 1) // 4]) for n in range(4)]
    print(
        f"{name:11}{pages} pages  {seconds:.0f} s  {pages / seconds:.0f} pages/s  "
        f"{sum(cpu.values()):.0f} CPU s  peak MB in each quarter {peaks}",
        flush=True,
    )
    return pages / seconds


def main() -> None:
    from crawler.local_sites import serve_files

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("web", type=Path, help="the folder that holds zyte and fundus_pages")
    parser.add_argument("--sites", type=int, default=50)
    parser.add_argument("--pages", type=int, default=100, help="for each site")
    options = parser.parse_args()
    pages = [gzip.decompress(p.read_bytes()) for p in sorted(options.web.glob("*/pages/*.gz"))]
    with ExitStack() as stack:
        urls = []
        for site in range(options.sites):
            chosen = random.Random(site).sample(pages, options.pages)
            files = {f"/{number}": page for number, page in enumerate(chosen)}
            urls.append(url := stack.enter_context(serve_files(files)))
            listed = "".join(f"<url><loc>{url}{path[1:]}</loc></url>" for path in files)
            files["/sitemap.xml"] = f"<urlset>{listed}</urlset>".encode()
        theirs, ours = (measure(name, urls) for name in CRAWLERS)
    print(f"{ours / theirs:.1f} times the pages a second")


if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1] in CRAWLERS:
        print(CRAWLERS[sys.argv[1]](sys.argv[2:]))
    else:
        main()
