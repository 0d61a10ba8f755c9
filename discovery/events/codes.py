"""A word as a 32-bit code: a hash of its stem, its rarity in English, and its kind."""

import re
import unicodedata
from collections import defaultdict
from enum import IntEnum
from functools import cache, lru_cache
from math import log10
from zlib import crc32

import Stemmer  # type: ignore[import-not-found, unused-ignore]

from discovery.english.words import FUNCTION_WORDS, MONTHS, WEEKDAYS

KIND_BITS, RARITY_BITS = 3, 4
KIND_MASK, RARITY_MASK = 2**KIND_BITS - 1, 2**RARITY_BITS - 1
# Rarity is in half powers of ten: 6 is one word in 1,000, and the word list ends at 12.
_UNLISTED = 14


class WordKind(IntEnum):
    """From NAME on, a word states a fact. CAPITAL is capitalised but not known to be a name."""

    BREAK = 0
    FUNCTION = 1
    LOWER = 2
    CAPITAL = 3
    NAME = 4
    NUMBER = 5
    DATE = 6


_MONTH_NAMES = "|".join(f"{month[:3]}(?:{month[3:]})?" for month in (*MONTHS, "sept"))
_MONTH = rf"(?=[A-Z])(?i:{_MONTH_NAMES})\b"
_ORDINAL = r"(?i:st|nd|rd|th)\b"
_DAY = rf"\d\d?(?:{_ORDINAL})?"
# Taking in the space, and trying plain words first, only saves time.
TOKEN = re.compile(
    rf"""
    \ ?+ (
      [a-z]++\b | [A-Z][a-z]++\b(?!\.?\ \d)
    | {_MONTH}\.?\ {_DAY}\b | {_DAY}\ {_MONTH}
    | \d+{_ORDINAL} | \d+(?:[.,:]\d+)* | (?:[A-Z]\.){{2,}} | [^\W\d_]+
    | [.!?:|\n—–] | -(?=[\s-])
    )
    """,
    re.VERBOSE,
)
_DATE = re.compile(r"(?=\D*(\d+))(?:\d+\w* )?([a-z]{3})")
_SMALL_NUMBERS = "two three four five six seven eight nine ten eleven twelve"
_NUMERALS = {word: str(value) for value, word in enumerate(_SMALL_NUMBERS.split(), 2)}


def _stem(word: str) -> str:
    # A stemmer must not be shared between threads, and costs little to make without its cache.
    return str(Stemmer.Stemmer("porter", 0).stemWord(word))


@cache
def _rarities() -> dict[str, int]:
    from wordfreq import get_frequency_dict  # slow to import, and grouping does without it

    shares: dict[str, float] = defaultdict(float)
    for word, share in get_frequency_dict("en", "small").items():
        shares[_stem(word)] += share
    return {stem: round(-2 * log10(share)) for stem, share in shares.items()}


def _plain(token: str) -> str:
    if token.isascii():
        return token.lower()
    letters = unicodedata.normalize("NFKD", token.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _classify(token: str) -> tuple[str, WordKind, int]:
    """The stem, kind and rarity of a word, number or date."""
    word = _plain(token)
    word = _NUMERALS.get(word, word)
    if " " in token and (date := _DATE.match(word)):
        return f"{date[2]} {int(date[1])}", WordKind.DATE, 10
    if word in WEEKDAYS:
        return word, WordKind.DATE, 8
    if word[:1].isdigit():
        digits = word.replace(",", "").rstrip("stndrh")
        # A number is the rarer the more digits it has, unless it is a year.
        precision = 1 if re.fullmatch(r"(19|20)\d\d", word) else len(digits.rstrip("0"))
        return digits, WordKind.NUMBER, min(6 + 2 * precision, 12)
    word = word.replace(".", "")
    if (word in FUNCTION_WORDS and not (token.isupper() and word == "us")) or len(word) < 2:
        return word, WordKind.FUNCTION, 0
    stem = _stem(word)
    kind = WordKind.LOWER if token[0].islower() else WordKind.CAPITAL
    return stem, kind, _rarities().get(stem, _UNLISTED)


@lru_cache(maxsize=100_000)
def encode(token: str) -> int:
    """The code of one match of TOKEN. Without its kind, `code >> KIND_BITS`, it is a term."""
    if not token[0].isalnum():
        return WordKind.BREAK.value
    stem, kind, rarity = _classify(token)
    return ((crc32(stem.encode()) << RARITY_BITS | rarity) << KIND_BITS | kind) & 0xFFFFFFFF


def term(word: str) -> int:
    return encode(word) >> KIND_BITS


@cache
def terms_of(words: frozenset[str]) -> frozenset[int]:
    return frozenset(map(term, words))
