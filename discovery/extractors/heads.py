"""The head word, by which a filler is compared with an answer (6.3)."""

import re
from functools import lru_cache

from discovery.english.lexicon import WORDS_CACHED
from discovery.english.words import without_accents

_AFTER_THE_HEAD = re.compile(
    r"\s(?:at|for|from|in|near|of|on|that|to|which|who|with)\s|[(\[,](?!\s?\d)"
)
_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+")
_POSSESSIVE = re.compile(r"['’]s\b")
_ARTICLES = ("a", "an", "the")


def plain_words(text: str) -> list[str]:
    """Without case, accents, punctuation, possessive endings and articles."""
    words = _WORD.findall(_POSSESSIVE.sub("", without_accents(text).casefold()))
    return [word for word in words if word not in _ARTICLES]


@lru_cache(WORDS_CACHED)
def head_word(phrase: str) -> str:
    """The last word before a preposition, relative pronoun, comma or bracket."""
    core = _AFTER_THE_HEAD.split(phrase.lower(), maxsplit=1)[0]
    words = plain_words(core) or plain_words(phrase)
    return words[-1] if words else ""
