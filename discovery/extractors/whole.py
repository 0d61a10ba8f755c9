"""Parse all of an article, where discovery parses its lead."""

import re
from collections.abc import Sequence
from pathlib import Path

from discovery.cleaning.casing import CaseModel
from discovery.cleaning.lead import LeadSentence, lead
from discovery.cleaning.markup import without_markup
from discovery.cleaning.sentences import sentence_spans, unwrapped
from discovery.parsing.parse import Parse
from discovery.records import Article

MOST_CHARACTERS = 50_000
_LONGEST_SENTENCE = 2_000
# An editor's insertion, as opposed to the label of a link.
_INSERTION = re.compile(r"\[[^\[\]\n]{1,120}\](?!\()")


def _plain(text: str) -> str:
    """The parser knows round brackets best."""
    return without_markup(_INSERTION.sub(lambda found: f"({found[0][1:-1]})", text))


def whole_sentences(article: Article) -> list[LeadSentence]:
    """Asides and stray lines stay in: they may hold an answer, and a model learns to skip them."""
    headline = lead(Article(title=article.title, text=""), 0)
    text = article.text[:MOST_CHARACTERS]
    plain = unwrapped(_plain(text))
    spans = [
        (start, min(end, start + _LONGEST_SENTENCE))
        for start, end in sentence_spans(plain)
        if any(map(str.isalnum, plain[start:end][:_LONGEST_SENTENCE]))
    ]
    runs = [plain[start:end] for start, end in spans]
    case = CaseModel(run for run in runs if not run.isupper())
    return headline + [
        LeadSentence(text[start:end], case.restore(run) if run.isupper() else run)
        for (start, end), run in zip(spans, runs, strict=True)
    ]


class WholeParser:
    def __init__(self, model: Path) -> None:
        # Imported here, so that applying a model to stored parses never loads spaCy.
        from discovery.parsing.parser import SentenceParser

        self._sentences = SentenceParser(model)

    def parse(self, articles: Sequence[Article]) -> list[Parse]:
        texts = [whole_sentences(article) for article in articles]
        parsed = self._sentences.parse(sentence for text in texts for sentence in text)
        return [Parse([parsed[sentence] for sentence in text]) for text in texts]
