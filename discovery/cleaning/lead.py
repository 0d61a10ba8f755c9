"""The part of an article that is parsed (3.2.3): the headline and the first sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from discovery.cleaning.casing import CaseModel, needs_recasing
from discovery.cleaning.headline import headline_span
from discovery.cleaning.markup import without_asides, without_markup
from discovery.cleaning.sentences import prose_spans, unwrapped
from discovery.records import Article

_TITLE_CHARACTERS = 400
# Room for menus and markup ahead of and within the lead.
_CHARACTERS_PER_WORD = 30
_LATER_SENTENCES = 3
_NAME = r"[A-Z][a-z]+(?: [A-Z]\.)? [A-Z][\w'-]+(?: [JS]r\.)?"
_INTRODUCTION = re.compile(rf"{_NAME}, (?:aged? )?\d\d?[,.]|-old,? {_NAME}|identified\b.*\bas {_NAME}")


@dataclass(frozen=True, slots=True)
class LeadSentence:
    """`verbatim` is cut from the article; `readable`, of the same length, is for the parser."""

    verbatim: str
    readable: str
    is_headline: bool = False


def _body(text: str, headline: str) -> Iterator[tuple[str, str]]:
    plain = unwrapped(without_markup(text))
    # A repeated headline tends to run straight into the first sentence.
    if headline and (at := plain.find(headline)) >= 0:
        end = at + len(headline)
        if re.match(r"\s+[^a-z\s]", plain[end : end + 40]):
            plain = plain[:at] + "\n" * len(headline) + plain[end:]
    for start, end in prose_spans(plain):
        yield text[start:end], without_asides(plain[start:end])


def lead(article: Article, words: int) -> list[LeadSentence]:
    """Read whole sentences up to about `words` words, then only those that introduce a person."""
    title = article.title[:_TITLE_CHARACTERS]
    span = slice(*headline_span(without_markup(title)) or (0, 0))
    headline = without_markup(title)[span]
    body: dict[str, str] = {}
    words_read = later = 0
    for verbatim, readable in _body(article.text[: words * _CHARACTERS_PER_WORD], headline.strip()):
        if verbatim in body:
            continue
        if words_read < words:
            body[verbatim] = readable
            words_read += len(readable.split())
        elif later < _LATER_SENTENCES and _INTRODUCTION.search(readable):
            body[verbatim] = readable
            later += 1

    headline = without_asides(headline)
    shouted = {verbatim for verbatim, readable in body.items() if readable.isupper()}
    if shouted or needs_recasing(headline):
        case = CaseModel(readable for verbatim, readable in body.items() if verbatim not in shouted)
        body.update({verbatim: case.restore(body[verbatim]) for verbatim in shouted})
        headline = case.restore(headline) if needs_recasing(headline) else headline
    sentences = [LeadSentence(title[span], headline, is_headline=True)] if headline.strip() else []
    return sentences + [LeadSentence(verbatim, readable) for verbatim, readable in body.items()]
