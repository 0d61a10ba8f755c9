"""Articles in, reports out: cleaning, parsing and reading."""

from collections.abc import Sequence

from msgspec import Struct

from discovery.cleaning.lead import lead
from discovery.parsing.parse import ParsedSentence
from discovery.parsing.parser import SentenceParser
from discovery.reader.reading import Reader
from discovery.reader.reports import Report, Span
from discovery.records import Article

LATER_SENTENCES = 2


class ReadArticle(Struct, frozen=True):
    sentences: list[ParsedSentence]
    reports: list[Report]

    def sentence(self, span: Span) -> str:
        return self.sentences[span.sentence].verbatim


def read_articles(
    parser: SentenceParser, reader: Reader, articles: Sequence[Article], lead_words: int
) -> list[ReadArticle]:
    leads = [lead(article, lead_words, LATER_SENTENCES) for article in articles]
    parsed = parser.parse(sentence for sentences in leads for sentence in sentences)
    parses = [[parsed[sentence] for sentence in sentences] for sentences in leads]
    return [ReadArticle(sentences, reader.read(sentences)) for sentences in parses]
