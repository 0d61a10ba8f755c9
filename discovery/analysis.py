"""The two steps that each article goes through on its own: parsing, then reading."""

from collections.abc import Sequence
from pathlib import Path

from discovery.cleaning.lead import lead
from discovery.features.reader import read_parse
from discovery.features.reading import Reading
from discovery.parsing.parse import Parse
from discovery.records import Article
from discovery.settings import DiscoverySettings

__all__ = ["Parse", "Parser", "Reading", "read"]


class Parser:
    def __init__(self, model: Path, settings: DiscoverySettings) -> None:
        # Imported here, so that reading stored parses never pays for loading spaCy.
        from discovery.parsing.parser import SentenceParser

        self._sentences = SentenceParser(model)
        self._lead_words = settings.lead_words

    def parse(self, articles: Sequence[Article]) -> list[Parse]:
        leads = [lead(article, self._lead_words) for article in articles]
        parsed = self._sentences.parse(sentence for sentences in leads for sentence in sentences)
        return [Parse([parsed[sentence] for sentence in sentences]) for sentences in leads]


def read(article: Article, parse: Parse, settings: DiscoverySettings) -> Reading:
    return read_parse(article, parse)
