"""The two steps that each article goes through on its own: parsing, then reading."""

import logging
from collections.abc import Sequence
from pathlib import Path

from discovery.cleaning.lead import LeadSentence, lead
from discovery.entities.document import Document
from discovery.entities.pronouns import Resolver
from discovery.parsing.parse import Parse, ParsedSentence
from discovery.reader.reading import Reader
from discovery.reader.skimming import Skimmer
from discovery.reading.read import reading_of
from discovery.reading.records import Reading
from discovery.records import Article
from discovery.settings import DiscoverySettings

log = logging.getLogger(__name__)

# After the lead, so many sentences may be read for the numbers in them.
LATER_SENTENCES = 2


class Parser:
    def __init__(self, model: Path, settings: DiscoverySettings) -> None:
        # Imported here, so that reading stored parses never pays for loading spaCy.
        from discovery.entities.trained import Coreferee
        from discovery.parsing.parser import SentenceParser

        self._sentences = SentenceParser(model)
        self._lead_words = settings.lead_words
        # The rules are cheap enough to run at each reading; a trained resolver's links are stored.
        self._resolve: Resolver | None = (
            Coreferee(model) if settings.coreference == "coreferee" else None
        )

    def parse(self, articles: Sequence[Article], skimmer: Skimmer | None = None) -> list[Parse]:
        leads = [lead(article, self._lead_words, LATER_SENTENCES) for article in articles]
        if skimmer:
            leads = list(map(skimmer, leads))
        parsed = self._sentences.parse(sentence for sentences in leads for sentence in sentences)
        parses = [Parse([parsed[sentence] for sentence in sentences]) for sentences in leads]
        return [self._with_links(*pair) for pair in zip(articles, parses, strict=True)]

    def parse_passages(
        self, passages: Sequence[Sequence[LeadSentence]]
    ) -> list[list[ParsedSentence]]:
        parsed = self._sentences.parse(sentence for own in passages for sentence in own)
        return [[parsed[sentence] for sentence in own] for own in passages]

    def _with_links(self, article: Article, parse: Parse) -> Parse:
        if self._resolve is None:
            return parse
        try:
            return Parse(parse.sentences, self._resolve(Document(parse)))
        except Exception as error:
            name = article.url or article.external_id or article.title[:80]
            log.warning("coreferee failed on %r, so the rules resolve it: %r", name, error)
            return parse


def read(article: Article, parse: Parse, reader: Reader, settings: DiscoverySettings) -> Reading:
    if settings.tuples == "weighted":
        return reading_of(article, parse, (), with_paths=True)
    return reading_of(article, parse, reader.read(parse.sentences, settings.skims))
