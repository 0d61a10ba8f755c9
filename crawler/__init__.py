"""The web, archives and files, turned into articles. docs/crawling.md describes the calls."""

COMMON_CRAWL = "https://data.commoncrawl.org/"
