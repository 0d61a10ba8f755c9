"""The opening words of an article as integer codes: all that copies and events are found from."""

from datetime import datetime

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from discovery.cleaning.headline import headline_span
from discovery.cleaning.markup import without_markup
from discovery.cleaning.sentences import unwrapped
from discovery.events.codes import KIND_BITS, KIND_MASK, RARITY_MASK, TOKEN, WordKind, encode
from discovery.records import Article

Codes = NDArray[np.uint32]

_TITLE_CHARACTERS = 300
_TEXT_CHARACTERS = 2400
# A word this rare that is never in lower case is a name, even at the start of a sentence.
_NAME_RARITY = 10


class Sketch(Struct, frozen=True, array_like=True, gc=False):
    """`headline` and `text` hold one little-endian 32-bit code a word."""

    published_at: datetime | None
    headline: bytes
    text: bytes


def sketch(article: Article) -> Sketch:
    """Encode the headline and about 400 words of the text."""
    title = without_markup(article.title[:_TITLE_CHARACTERS])
    start = unwrapped(without_markup(article.text[:_TEXT_CHARACTERS]))
    headline = _encoded(title[slice(*headline_span(title) or (None,))])
    text = _encoded(start)
    names = _names(text, shouted=start.isupper())
    return Sketch(article.published_at, _marked(headline, names, text), _marked(text, names, text))


def codes(packed: bytes) -> Codes:
    return np.frombuffer(packed, "<u4")


def day_of(sketch: Sketch) -> float:
    """The time of publication in days, or infinity, so that undated articles sort last."""
    return sketch.published_at.timestamp() / 86400 if sketch.published_at else np.inf


def _encoded(text: str) -> Codes:
    return np.fromiter(map(encode, TOKEN.findall(text)), "<u4")


def _names(text: Codes, shouted: bool) -> set[int]:
    kinds = text & KIND_MASK
    inner = (kinds[1:] == WordKind.CAPITAL) & (kinds[:-1] != WordKind.BREAK)
    return set() if shouted else set(text[1:][inner].tolist())


def _marked(words: Codes, names: set[int], text: Codes) -> bytes:
    lower = set((text[text & KIND_MASK == WordKind.LOWER] + 1).tolist())
    capitals = np.flatnonzero(words & KIND_MASK == WordKind.CAPITAL)
    marked = words.copy()
    marked[capitals] = [
        code + (code not in lower and (code in names or code >> KIND_BITS & RARITY_MASK >= _NAME_RARITY))
        for code in words[capitals].tolist()
    ]
    return marked.tobytes()
