"""When a predicate's event takes place, by the dates and tenses of its sentence."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from discovery.english.words import word_set
from discovery.features.clause import Clause, is_present
from discovery.features.dates import find_dates, resolve
from discovery.parsing.tree import Sentence, Token, top_of
from discovery.records import DatePrecision, EventDate, Status

_NOT_WHEN = word_set("since until by before from through for to till than")
_OF_ANOTHER_EVENT = word_set("after since following despite behind than")
_TIMES_OF_DAY = word_set("night morning afternoon evening hours")
_LONG_SPANS = word_set("week month year decade")
_LONG_AGO = re.compile(r"ago|\d\d(?:\d\d)?(?<=0)s")
_SEASONS = word_set("spring summer autumn fall winter season")


class Timing(NamedTuple):
    status: Status
    date: EventDate | None
    # Undated, but told as background.
    is_earlier: bool = False


def _governors(word: Token, is_weekday: bool) -> Iterator[Token]:
    """The nouns that a date may belong to, nearest first, and then the first verb."""
    if word.dep in ("nummod", "compound", "poss", "nmod", "amod") and (
        word.head.lower not in _TIMES_OF_DAY
    ):
        yield word.head
        return
    for token in word.ancestors():
        if token.lower in _NOT_WHEN and token in (word.head, word.head.head):
            return
        yield token
        link = token.head.lower if token.dep == "pobj" else ""
        is_inside = link in ("of", "for", "over", "after", "since") and token.i > word.i
        if token.is_verb or is_inside or (link in _OF_ANOTHER_EVENT and not is_weekday):
            return


def _continues(token: Token) -> bool:
    """Whether a predicate with no date of its own shares that of the word above it."""
    if token.dep == "conj":
        return not token.has_word(("have", "later", "since"), "aux", "advmod")
    return token.dep in ("nsubj", "dobj") or (token.dep == "advcl" and token.tag == "VBG")


def _is_long_ago(word: Token) -> bool:
    """As in "years ago", "in the 1990s", "last summer"."""
    word = word.child("pobj") or word
    is_last_season = word.lower in _SEASONS and word.neighbour(-1) == "last"
    return is_last_season or _LONG_AGO.fullmatch(word.lower) is not None


def _is_background(verb: Token) -> bool:
    link = verb.child("mark") or (verb.head if verb.dep == "pcomp" else verb)
    gap = verb.sentence.tokens[max(0, link.i - 1)].lemma
    is_aside = (
        verb.dep == "relcl"
        and verb.head.neighbour(1) == ","
        and verb.head.neighbour(2) in ("who", "which")
    )
    return (
        link.lower == "since"
        or (link.lower == "after" and gap in _LONG_SPANS)
        or (is_aside and (verb.child("aux", "auxpass") or verb).tag == "VBD")
        or any(map(_is_long_ago, verb.children_by("advmod", "npadvmod", "prep")))
    )


def _is_ahead(match: re.Match[str], found: EventDate, today: date) -> bool:
    # The outlet's calendar may be a day ahead of the stated time of publication.
    grace = 0 if match["weekday"] or match["near"] else 1
    return match[0].lower().startswith(("next", "later")) or (found.day - today).days > grace


class SentenceTimes:
    def __init__(self, sentence: Sentence, today: date | None) -> None:
        self._today = today
        self._dates: dict[Token, re.Match[str]] = {}
        for match in find_dates(sentence.text):
            words = sentence.between(*match.span())
            top = top_of(words)
            for governor in _governors(top, bool(match["weekday"] or match["near"])):
                self._dates.setdefault(governor, match)
            # "The flood of 1970, when the dam broke"
            after = (t for t in sentence.tokens[words[-1].i + 1 : words[-1].i + 3] if t.word != ",")
            if (link := next(after, None)) and link.lower == "when":
                self._dates.setdefault(link.head, match)

    def _old_date(self, token: Token) -> EventDate | None:
        """A past month or year. A day, as in "said on Monday", dates only its own clause."""
        match = self._dates.get(token)
        found = resolve(match, self._today, ahead=False) if match else None
        is_past = token.tag in ("VBD", "VBN") and not is_present(token)
        if found and found.precision is not DatePrecision.DAY and is_past:
            return None if self._today and found.day > self._today else found
        return None

    def _undated(self, token: Token, status: Status) -> Timing:
        # "In 2019 it was forced to close"
        if token.dep == "xcomp" and (old := self._old_date(token.head)):
            return Timing(status, old)
        is_past = status is Status.HAPPENED and token.tag in ("VBD", "VBN", "VBG")
        is_earlier = is_past and (
            _is_background(token) or any(map(self._old_date, token.ancestors()))
        )
        return Timing(status, None, is_earlier)

    def of(self, clause: Clause, status: Status) -> Timing:
        token = clause.token
        while token not in self._dates and _continues(token):
            token = token.head
        if not (match := self._dates.get(token)):
            return self._undated(clause.token, status)
        found = resolve(match, self._today, ahead=status is Status.PLANNED)
        if status is not Status.HAPPENED or not (found and self._today):
            return Timing(status, found)
        if is_present(token) and not token.sentence.is_headline:
            # "Lee speaks on Friday" is a plan or a caption, whichever Friday is nearer.
            today, coming = self._today, resolve(match, self._today, ahead=True) or found
            found = min(found, coming, key=lambda candidate: abs(candidate.day - today))
        if not _is_ahead(match, found, self._today):
            return Timing(status, found)
        if clause.predicate.verb and token.tag in ("VBD", "VBN") and not is_present(token):
            # In "named Lee to start next year" the date is not that of the naming.
            return Timing(status, None)
        return Timing(Status.PLANNED, found)
