"""The stored form of an article's parse."""

from msgspec import Struct


class ParsedSentence(Struct, frozen=True, array_like=True, gc=False):
    """One entry a token in each list; strings are joined by spaces, which no token holds.

    `words` have their case restored, and `starts` point into `verbatim`. `names` are the
    recogniser's spans: first token, end token and label.
    """

    verbatim: str
    is_headline: bool
    words: str
    tags: str
    deps: str
    heads: list[int]
    starts: list[int]
    names: list[tuple[int, int, str]]


class Link(Struct, frozen=True, array_like=True, gc=False):
    """An anaphor and its antecedent, each as sentence and token."""

    anaphor: tuple[int, int]
    antecedent: tuple[int, int]


class Parse(Struct, frozen=True, array_like=True, gc=False):
    """`links` is None unless a trained resolver ran with the parser."""

    sentences: list[ParsedSentence]
    links: list[Link] | None = None
