"""Articles from the files that people have."""

from crawler.files.furniture import text_as_read
from crawler.files.problem import Problem
from crawler.files.reading import read_articles

__all__ = ["Problem", "read_articles", "text_as_read"]
