"""Tells from an article's plain words how much of its lead is worth parsing and reading."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy.special import expit

from discovery.cleaning.lead import LeadSentence
from discovery.reader.cues import Cues
from discovery.reader.opinions import weighted

# A sentence pays if its chance of telling of an event is this much for each of its words.
_PRICE_OF_A_WORD = 0.0018
_TOKEN = re.compile(r"\w+|[^\w\s]")
_DIGIT = re.compile(r"\d")
_STEM = 5
_MOST_COUNTED = 7


def _wording(words: list[str], is_headline: bool) -> set[str]:
    """Names and digits are masked, as they say nothing of other news."""
    plain = [
        "Name" if at and word[0].isupper() and not is_headline else _DIGIT.sub("0", word.lower())
        for at, word in enumerate(words)
    ]
    pairs = map(" ".join, zip(["^", *plain], plain, strict=False))
    return {*plain, *pairs, *(f"{word[:_STEM]}~" for word in plain if len(word) > _STEM)}


def _stems(words: list[str]) -> set[str]:
    return {word[:_STEM].lower() for word in words if len(word) > 3}


def _opening(sentences: Sequence[LeadSentence]) -> int:
    """How many of them are the headline and the first sentence."""
    return sum(each.is_headline for each in sentences) + 1


def cues_of(sentences: Sequence[LeadSentence]) -> Iterator[Cues]:
    """For each sentence: its words, the opening's, and what it adds to those before it."""
    tokens = [_TOKEN.findall(each.verbatim) for each in sentences]
    wordings = [_wording(own, s.is_headline) for own, s in zip(tokens, sentences, strict=True)]
    opening = _opening(sentences)
    context = {f"opens {cue}" for own in wordings[:opening] for cue in own if " " not in cue}
    headline = _stems([word for own in tokens[: opening - 1] for word in own])
    seen, depth = set[str](), 0
    for at, (words, wording) in enumerate(zip(tokens, wordings, strict=True)):
        names = {word for word in words[1:] if word[0].isupper()}
        numbers = {word for word in words if word[0].isdigit()}
        counts = {
            "place": max(0, at - opening + 2),
            "depth": depth // 28,
            "length": len(words) // 8,
            "echoes": len(_stems(words) & headline),
            "new names": len(names - seen),
            "old names": len(names & seen),
            "new numbers": len(numbers - seen),
            "old numbers": len(numbers & seen),
        }
        yield [wording, context, {f"{name}: {min(n, _MOST_COUNTED)}" for name, n in counts.items()}]
        if at >= opening - 1:
            seen |= names | numbers
            depth += len(words)


class Skimmer:
    """A logistic regression, fitted to where the reader found events in leads read whole."""

    def __init__(self, file: Path) -> None:
        with np.load(file) as stored:
            self._rows = {id_: row for row, id_ in enumerate(stored["cues"].tolist())}
            self._weights = stored["weights"].astype(np.float32)
            self._bias = float(stored["bias"])

    def _gain(self, sentence: LeadSentence, cues: Cues) -> float:
        rows, weights = weighted(cues, self._rows)
        chance = expit(self._bias + weights @ self._weights[rows])
        return float(chance - _PRICE_OF_A_WORD * len(sentence.verbatim.split()))

    def __call__(self, sentences: Sequence[LeadSentence]) -> list[LeadSentence]:
        """The lead is cut short and never thinned, so that each "he" keeps what went before."""
        gains = list(map(self._gain, sentences, cues_of(sentences)))
        unbroken = sum(not each.is_later for each in sentences)
        later = [s for s, gain in zip(sentences, gains, strict=True) if s.is_later and gain > 0]
        # The opening is always read, since its words may be of a kind that was never seen.
        start = _opening(sentences)
        end = start + int(np.cumsum([0, *gains[start:unbroken]]).argmax())
        return [*sentences[:end], *later]
