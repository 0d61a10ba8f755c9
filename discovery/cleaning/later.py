"""Which sentences after the lead are worth reading: most sums, terms and counts stand there."""

import re
from collections.abc import Iterable, Mapping

from discovery.english.words import FUNCTION_WORDS

QUANTITY = re.compile(
    r"""
      [$£€₹¥]\s?\d | \b(?:Rs|[A-Z]{3}|[A-Z])\.?\ ?\d[\d,.]*+\ ?(?:[a-z]illion|[mb]n?|crore|lakh)\b
    | \b (?: (?!(?:19|20)\d\d\b)\d[\d,.]*+ | two|three|four|five|six|seven|eight|nine|ten )
      [ -] (?: mln|[a-z]illion|crore|lakh|year|month|people|[a-z]+s ) \b
    | ,\ \d\d,
    """,
    re.VERBOSE,
)
_NUMBER = re.compile(r"\d[\d,.]*\d|\d")
_WORD = re.compile(r"[a-z]{3,}")
_STEM = 5
_LONGEST = 55
_OPENING_SENTENCES = 3
_LEAST_PROMISE = 0.3
_COST_OF_DEPTH = 0.02


def _stems(sentences: Iterable[str]) -> set[str]:
    words = _WORD.findall(" ".join(sentences).lower())
    return {word[:_STEM] for word in words if word not in FUNCTION_WORDS}


def likeliest(lead: list[str], candidates: Mapping[str, str], most: int) -> list[str]:
    """The keys of those candidates that add a number to the matter of the lead's opening."""
    matter = _stems(lead[:_OPENING_SENTENCES])
    known = set(_NUMBER.findall(" ".join(lead)))
    promise = {}
    for depth, (key, sentence) in enumerate(candidates.items()):
        numbers, length = set(_NUMBER.findall(sentence)), len(sentence.split())
        if length <= _LONGEST and (not numbers or numbers - known):
            overlap = len(matter & _stems([sentence])) / (8 + length) ** 0.5
            promise[key] = overlap - _COST_OF_DEPTH * depth
    best = sorted(promise, key=lambda key: -promise[key])[:most]
    return [key for key in best if promise[key] >= _LEAST_PROMISE]
