"""Restore ordinary letter case to Title Case and UPPER CASE text, which a parser reads badly."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from discovery.english.lexicon import base_verb, is_common_word, lexicon, singular
from discovery.english.words import FUNCTION_WORDS, HONORIFICS, MONTHS, WEEKDAYS, word_set

_WORD = re.compile(r"[^\W\d_]+")
_ALWAYS_CAPITAL = frozenset([*MONTHS, *WEEKDAYS]) - {"may", "march"}
# Three letters that make no syllable, or more without a vowel: "FBI" and "FMLN", but not "SAN".
_ACRONYM = re.compile(r"(?![^aeiou][aeiou][^aeiou]$|(?:el|la|de|al)$).{1,3}|[^aeiouy]+")
_RARE_USES = 1
# Everyday words that the lexicon lacks, or knows as the name of a place.
_NEVER_CAPITAL = word_set(
    "cannot else other others former latter media ourselves myself yourself ours yours theirs "
    "whoever whatever whichever whenever whereas anybody everybody oneself northwest northeast "
    "southwest southeast"
)
_AFFIXES = re.compile(r"^(?:anti|counter|non|pro|ultra|un)(?=.{4})|(?<=.{4})(?:est|st|ly)$")


def needs_recasing(sentence: str) -> bool:
    words = [w for w in _WORD.findall(sentence) if len(w) > 3 and w.lower() not in FUNCTION_WORDS]
    return len(words) > 1 and sum(word[0].isupper() for word in words) >= 0.85 * len(words)


def _is_derived(word: str) -> bool:
    """A common word with an affix: "ANTIDRUG", "LARGEST"."""
    stem = _AFFIXES.sub("", word, count=1)
    is_plain = stem != word and word not in _ALWAYS_CAPITAL and word.title() not in lexicon().places
    return is_plain and (is_common_word(stem) or is_common_word(f"{stem}e"))


def _is_ordinary(word: str) -> bool:
    return (
        word in FUNCTION_WORDS
        or word in _NEVER_CAPITAL
        or is_common_word(word)
        or _is_derived(word)
    )


def _is_surname(word: str, before: str) -> bool:
    """A rare noun after an unknown word: "INOCENCIO ARIAS"."""
    entry = lexicon().nouns.get(singular(word))
    return (
        entry is not None
        and not entry.uses
        and entry.people_share < 0.5
        and base_verb(word) not in lexicon().verbs
        and not (_is_ordinary(before) or _ACRONYM.fullmatch(before or "x"))
        and before.title() not in lexicon().places
        and before.title() not in lexicon().demonyms
    )


def _is_given_name(word: str, following: str) -> bool:
    """A rare noun in front of an unknown word: "VICTOR OKORO"."""
    entry = lexicon().nouns.get(word)
    is_rare = entry is not None and entry.uses <= _RARE_USES and word not in lexicon().verbs
    return is_rare and len(word) > 1 and len(following) > 3 and not _is_ordinary(following)


class CaseModel:
    """How one article spells its words in mid-sentence."""

    def __init__(self, ordinary_sentences: Iterable[str]) -> None:
        self._spellings: dict[str, Counter[str]] = defaultdict(Counter)
        self._name_pairs: set[tuple[str, str]] = set()
        self._unread = list(ordinary_sentences)

    def _learn(self) -> None:
        """Most articles need no recasing, so their sentences are read only on demand."""
        while self._unread:
            sentence = self._unread.pop()
            words = _WORD.findall(sentence)
            for word in words[1:]:
                self._spellings[word.lower()][word] += 1
            for first, second in pairwise(words):
                if first[0].isupper() and second[0].isupper():
                    self._name_pairs.add((first.lower(), second.lower()))

    def restore(self, sentence: str) -> str:
        """The sentence in ordinary case, with every character where it was."""
        self._learn()
        matches = list(_WORD.finditer(sentence))
        lowered = ["", *(match[0].lower() for match in matches), ""]
        shouting = sentence.isupper()
        characters = list(sentence)
        for i, match in enumerate(matches):
            before, word, after = lowered[i : i + 3]
            in_name = any(
                pair in self._name_pairs or " ".join(pair).title() in lexicon().places
                for pair in ((before, word), (word, after))
            )
            in_name = in_name or (
                shouting and (_is_given_name(word, after) or _is_surname(word, before))
            )
            spelling = self._spelling(match[0], shouting, in_name and word not in FUNCTION_WORDS)
            if word == "i" or (len(word) == 1 and sentence.startswith(".", match.end())):
                spelling = match[0]
            if i == 0:
                spelling = spelling[0].upper() + spelling[1:]
            if len(spelling) == len(match[0]):
                characters[match.start() : match.end()] = spelling
        return "".join(characters)

    def _spelling(self, given: str, shouting: bool, in_name: bool) -> str:
        word = given.lower()
        if not shouting and not given.istitle():
            return given
        seen = self._spellings[word]
        if in_name:
            return next((s for s, _ in seen.most_common() if s != word), word.title())
        if word in seen or word in FUNCTION_WORDS or word == "s":
            return word
        if seen:
            return seen.most_common(1)[0][0]
        if shouting and word in HONORIFICS and not is_common_word(word):
            return word.title()
        if shouting and (word in _NEVER_CAPITAL or _is_derived(word)):
            return word
        is_name = word.title() in lexicon().places or word.title() in lexicon().demonyms
        if is_common_word(word) and word not in _ALWAYS_CAPITAL:
            entry = lexicon().nouns.get(word)
            if not is_name or word in lexicon().verbs or (entry and entry.uses > 5):
                return word
        return given if _ACRONYM.fullmatch(word) else word.title()
