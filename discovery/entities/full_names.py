"""Finds in the rest of an article the full name of somebody whom its lead calls by one word."""

import re

from discovery.english.lexicon import NounClass, is_common_word, lexicon, noun_class
from discovery.english.words import FUNCTION_WORDS, HONORIFICS, MONTHS, WEEKDAYS
from discovery.entities.shapes import is_known_place

_SEARCHED = 10_000
_WORD = r"[A-ZÀ-Þ][a-zß-ž]+(?:[-']?[A-ZÀ-Þ][a-zß-ž]+)?"
_BEFORE = re.compile(rf"(?<![\w'’-])({_WORD}) (?:[A-Z]\. )?$")
_AFTER = re.compile(rf" ({_WORD})(?![\w-])(?! [A-Z])")
_NO_NAMES = FUNCTION_WORDS | HONORIFICS | {*WEEKDAYS, *MONTHS}
_REACH = 40


def _may_be_name(word: str) -> bool:
    """Whether it is no title, nor any other word that stands beside names."""
    lower = word.lower()
    is_title = noun_class(lower) is NounClass.PERSON and lexicon().nouns.get(lower) is not None
    return lower not in _NO_NAMES and word not in lexicon().demonyms and not is_title


def _beside(text: str, use: re.Match[str]) -> str | None:
    before = _BEFORE.search(text, max(0, use.start() - _REACH), use.start())
    if before and _may_be_name(before[1]):
        return before[0] + use[0]
    after = _AFTER.match(text, use.end())
    return use[0] + after[0] if after and _may_be_name(after[1]) else None


def full_name(word: str, title: str, text: str) -> str | None:
    """A name is given in full at its first use. In "Lee's son, Bo Lee" it is another's."""
    text = text[:_SEARCHED].replace(title, "\n") if title else text[:_SEARCHED]
    uses = re.finditer(rf"(?<![\w-]){re.escape(word)}(?![\w-])", text)
    forms = [_beside(text, use) for use in uses]
    if not forms or not forms[0] or set(forms) - {forms[0], None}:
        return None
    added = forms[0].removeprefix(f"{word} ").split()[0]
    return None if is_common_word(added.lower()) or is_known_place(added) else forms[0]
