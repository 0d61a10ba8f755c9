"""The opening words of an article as integer codes: all that copies and events are found from."""

from datetime import datetime

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from discovery.cleaning.headline import headline_spans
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
    headline = _encoded(_headline(title))
    text = _encoded(start)
    names = _names(headline, text, shouted=start.isupper())
    return Sketch(article.published_at, _packed(headline, names), _packed(text, names))


def codes(packed: bytes) -> Codes:
    return np.frombuffer(packed, "<u4")


def day_of(sketch: Sketch) -> float:
    """The time of publication in days, or infinity, so that undated articles sort last."""
    return sketch.published_at.timestamp() / 86400 if sketch.published_at else np.inf


def _headline(title: str) -> str:
    """The title without the site's name. A label before a colon stays: it may be the subject."""
    spans = headline_spans(title) or [(0, len(title))]
    start, end = spans[0][0], spans[-1][1]
    return title[:end] if title[:start].rstrip().endswith(":") else title[start:end]


def _encoded(text: str) -> Codes:
    return np.fromiter(map(encode, TOKEN.findall(text)), "<u4")


def _names(headline: Codes, text: Codes, shouted: bool) -> set[int]:
    """The capitalised words that are never in lower case, and are rare or stand in mid-sentence."""
    # NumPy is slow to compare with a member of an enum.
    lower, capital = WordKind.LOWER.value, WordKind.CAPITAL.value
    words = np.concatenate((headline, text))
    capitals = words[words & KIND_MASK == capital]
    names = set(capitals[capitals >> KIND_BITS & RARITY_MASK >= _NAME_RARITY].tolist())
    kinds = text & KIND_MASK
    if not shouted:
        inner = (kinds[1:] == capital) & (kinds[:-1] != WordKind.BREAK.value)
        names.update(text[1:][inner].tolist())
    return names.difference((text[kinds == lower] + (capital - lower)).tolist())


def _packed(words: Codes, names: set[int]) -> bytes:
    is_name = np.frombuffer(bytes(map(names.__contains__, words.tolist())), np.uint8)
    return (words + is_name * (WordKind.NAME - WordKind.CAPITAL)).astype("<u4").tobytes()
