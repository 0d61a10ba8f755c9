"""Articles from the files and frames that people have."""

from crawler.files.frames import Frame, frame_of
from crawler.files.furniture import text_as_read
from crawler.files.problem import Problem
from crawler.files.reading import read_articles

__all__ = ["Frame", "Problem", "frame_of", "read_articles", "text_as_read"]
