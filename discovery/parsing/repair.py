"""Mend the parser's systematic errors on news text."""

from discovery.parsing.tree import Sentence


def repair(sentence: Sentence) -> None:
    pass
