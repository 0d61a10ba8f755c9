"""A stored parse as linked tokens, for rules to walk."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right, insort
from collections.abc import Container, Iterator
from functools import lru_cache
from operator import attrgetter

from discovery.english.lexicon import WORDS_CACHED, base_verb, singular
from discovery.parsing.parse import ParsedSentence

SUBJECT_DEPS = ("nsubj", "nsubjpass")
# In tokens. Beyond this the recogniser has run a whole list together.
_LONGEST_SPAN = 30
_CLITICS = {"'s": "be", "'re": "be", "'m": "be", "'ve": "have", "'ll": "will", "wo": "will"}
_FURNITURE = re.compile(r"[|•@]| - |^(?:[A-Z]\S* ){6}|[a-z][.,][A-Z]|[a-z]{3}[A-Z][a-z]+ [a-z]")


def _lemma(lower: str, tag: str) -> str:
    if tag in ("NNS", "NNPS"):
        return singular(lower)
    if lower in _CLITICS and tag != "POS":
        return _CLITICS[lower]
    return base_verb(lower) if tag in ("VBD", "VBG", "VBN", "VBZ") or lower == "are" else lower


@lru_cache(WORDS_CACHED)
def _word_class(lower: str, tag: str) -> tuple[str, bool, bool]:
    return _lemma(lower, tag), tag.startswith("VB"), tag.startswith("NN")


class Token:
    __slots__ = (
        "children", "dep", "end", "head", "i", "is_noun", "is_verb", "lemma", "lower", "sentence",
        "start", "tag", "word",
    )  # fmt: skip

    def __init__(self, sentence: Sentence, i: int, word: str, tag: str, dep: str, start: int):
        self.sentence = sentence
        self.i = i
        self.word = word
        self.lower = word.lower()
        self.retag(tag)
        self.dep = dep
        self.start = start
        self.end = start + len(word)
        self.head = self
        self.children: list[Token] = []

    def retag(self, tag: str) -> None:
        self.tag = tag
        self.lemma, self.is_verb, self.is_noun = _word_class(self.lower, tag)

    @property
    def position(self) -> tuple[int, int]:
        return self.sentence.index, self.i

    def child(self, *deps: str) -> Token | None:
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def children_by(self, *deps: str) -> list[Token]:
        return [child for child in self.children if child.dep in deps] if self.children else []

    def has_word(self, words: Container[str], *deps: str) -> bool:
        """Whether a child in one of these relations is one of these words."""
        return any(child.dep in deps and child.lemma in words for child in self.children)

    def object_of(self, *prepositions: str) -> Token | None:
        """The noun after the first of these prepositions that hangs on this token."""
        for child in self.children:
            if child.dep in ("prep", "agent") and child.lower in prepositions:
                return child.child("pobj")
        return None

    def neighbour(self, step: int) -> str:
        """The lower-case word so many places on, or nothing beyond the sentence."""
        tokens = self.sentence.tokens
        return tokens[self.i + step].lower if 0 <= self.i + step < len(tokens) else ""

    def ancestors(self) -> Iterator[Token]:
        token = self
        while token.head is not token:
            token = token.head
            yield token

    def verb_above(self) -> Token | None:
        return next((token for token in self.ancestors() if token.is_verb), None)

    def conjuncts(self) -> list[Token]:
        """This token and those coordinated after it."""
        found = [self]
        for token in found:
            found += token.children_by("conj")
        return found

    def attach(self, head: Token, dep: str) -> None:
        if self.head is not self:
            self.head.children.remove(self)
        self.head, self.dep = head, dep
        if head is not self:
            insort(head.children, self, key=attrgetter("i"))


def top_of(words: list[Token]) -> Token:
    """The last of these adjacent words that ties them into the sentence."""
    first, last = words[0].i, words[-1].i
    return next(w for w in reversed(words) if w.head is w or not first <= w.head.i <= last)


class Sentence:
    """`text` is the parsed words at their places in `verbatim`, with blanks between them."""

    __slots__ = ("index", "is_headline", "is_run_on", "names", "text", "tokens", "verbatim")

    def __init__(self, index: int, parsed: ParsedSentence) -> None:
        self.index = index
        self.verbatim = parsed.verbatim
        self.is_headline = parsed.is_headline
        columns = parsed.words.split(), parsed.tags.split(), parsed.deps.split(), parsed.starts
        self.tokens = [Token(self, i, *row) for i, row in enumerate(zip(*columns, strict=True))]
        pieces, end = [], 0
        for token, head in zip(self.tokens, parsed.heads, strict=True):
            if head != token.i:
                token.head = self.tokens[head]
                token.head.children.append(token)
            pieces.append(" " * (token.start - end) + token.word)
            end = token.end
        self.text = "".join(pieces)
        roots = sum(token.head is token for token in self.tokens)
        unfinished = not self.is_headline and not self.text.rstrip("\"')").endswith((".", "!"))
        self.is_run_on = roots > 1 or unfinished or _FURNITURE.search(self.text) is not None
        names = (name for name in parsed.names if name[1] - name[0] <= _LONGEST_SPAN)
        self.names = {i: name for name in names for i in range(name[0], name[1])}

    def label(self, token: Token) -> str:
        """The recogniser's label for the span that holds the token, if any."""
        return self.names[token.i][2] if token.i in self.names else ""

    def between(self, start: int, end: int) -> list[Token]:
        """The tokens that overlap a span of characters."""
        first = bisect_right(self.tokens, start, key=attrgetter("end"))
        return self.tokens[first : bisect_left(self.tokens, end, key=attrgetter("start"))]

    def phrase(self, start: int, end: int) -> str:
        return " ".join(self.text[start:end].split())
