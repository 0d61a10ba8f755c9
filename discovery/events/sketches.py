"""The opening words of an article as integer codes: all that copies and events are found from."""

import re
from datetime import datetime
from zlib import crc32

import numpy as np
from msgspec import Struct

from discovery.records import Article


class Sketch(Struct, frozen=True, array_like=True, gc=False):
    published_at: datetime | None
    title: bytes
    body: bytes


def sketch(article: Article) -> Sketch:
    """Encode the headline and the start of the text."""
    return Sketch(article.published_at, _encode(article.title), _encode(article.text))


def _encode(text: str) -> bytes:
    words = re.findall(r"\w+", text[:2000].lower())
    return np.array([crc32(word.encode()) for word in words], "<u4").tobytes()
