"""The part of an article that is parsed (3.2.3): the headline and the first sentences."""

import re
from dataclasses import dataclass, field, replace

from discovery.cleaning.casing import CaseModel, needs_recasing
from discovery.cleaning.furniture import is_prose, prose_start
from discovery.cleaning.headline import headline_spans
from discovery.cleaning.later import QUANTITY, likeliest
from discovery.cleaning.markup import without_asides, without_markup
from discovery.cleaning.sentences import sentence_spans, unwrapped
from discovery.records import Article

_TITLE_CHARACTERS = 400
# Room for menus and markup ahead of and within the lead.
_CHARACTERS_PER_WORD = 30
_INTRODUCTIONS = 3
_NAME = r"[A-Z][a-z]+(?: [A-Z]\.)? [A-Z][\w'-]+(?: [JS]r\.)?"
_INTRODUCTION = re.compile(
    rf"\b{_NAME}, (?:aged? )?\d\d?[,.;]|old,? {_NAME}|identified\b.{{0,80}}\bas {_NAME}"
)


@dataclass(frozen=True, slots=True)
class LeadSentence:
    """`verbatim` is cut from the article; `readable`, of the same length, is for the parser."""

    verbatim: str
    readable: str
    is_headline: bool = False
    # It was picked from further down, and need not follow on from the one before.
    is_later: bool = field(default=False, compare=False)


def _without_headline(plain: str, headline: str) -> str:
    """A repeated headline tends to run straight into the first sentence."""
    lowered = plain.lower()
    if headline and len(lowered) == len(plain) and (at := lowered.find(headline.lower())) >= 0:
        end = at + len(headline)
        if re.match(r"\s+[^a-z\s]", plain[end : end + 200]):
            return plain[:at] + "\n" * len(headline) + plain[end:]
    return plain


def _body(text: str, headline: str, words: int, quantities: int) -> list[LeadSentence]:
    """Whole sentences up to about `words` words; then those that introduce a person or may pay."""
    plain = _without_headline(unwrapped(without_markup(text)), headline)
    found: dict[str, LeadSentence] = {}
    candidates: dict[str, str] = {}
    introductions = 0
    for start, end in sentence_spans(plain):
        is_later = words <= 0
        introduces = (
            is_later and introductions < _INTRODUCTIONS and _INTRODUCTION.search(plain, start, end)
        )
        if is_later and not introduces and not (quantities and QUANTITY.search(plain, start, end)):
            continue
        start += prose_start(plain[start:end])
        verbatim = text[start:end]
        if verbatim not in found and is_prose(plain[start:end]):
            readable = without_asides(plain[start:end])
            found[verbatim] = LeadSentence(verbatim, readable, is_later=is_later)
            words -= len(readable.split())
            introductions += bool(introduces)
            if is_later and not introduces:
                candidates[verbatim] = readable
    certain = [each.readable for verbatim, each in found.items() if verbatim not in candidates]
    passed_over = candidates.keys() - likeliest([headline, *certain], candidates, quantities)
    return [each for verbatim, each in found.items() if verbatim not in passed_over]


def lead(article: Article, words: int, quantities: int = 0) -> list[LeadSentence]:
    """`quantities` is how many later sentences may be added for the numbers in them."""
    title = without_markup(article.title[:_TITLE_CHARACTERS])
    spans = headline_spans(title)
    headline = title[spans[0][0] : spans[-1][1]].strip() if spans else ""
    body = _body(article.text[: words * _CHARACTERS_PER_WORD], headline, words, quantities)
    case = CaseModel([each.readable for each in body if not each.readable.isupper()])
    title = without_asides(title)
    restore = case.restore if needs_recasing(headline) else str
    sentences = [LeadSentence(article.title[a:b], restore(title[a:b]), True) for a, b in spans]
    sentences += [
        replace(each, readable=case.restore(each.readable)) if each.readable.isupper() else each
        for each in body
    ]
    return [sentence for sentence in sentences if sentence.readable.strip()]
