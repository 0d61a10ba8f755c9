"""One HTML page, turned into clean text or a reason to skip it."""

from crawler.pages.reading import read_page

__all__ = ["read_page"]
