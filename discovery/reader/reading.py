"""Reads an article's parse, from the words to judged reports."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from discovery.errors import DiscoveryError
from discovery.parsing.parse import ParsedSentence
from discovery.reader import evidence
from discovery.reader.events import Event, find_events
from discovery.reader.merging import merged
from discovery.reader.network import Network
from discovery.reader.pairing import Party, split
from discovery.reader.passage import WordSpan, passages
from discovery.reader.reports import Argument, Report, Span
from discovery.reader.skimming import Skimmer
from discovery.reader.weights import SHIPPED, SKIMMER, read_manifest


class Reader:
    def __init__(self, folder: Path = SHIPPED) -> None:
        self.manifest = read_manifest(folder)
        try:
            self.network = Network(folder)
            self.skimmer = Skimmer(folder / SKIMMER) if (folder / SKIMMER).exists() else None
        except Exception as error:  # The tokenisers' library raises nothing more precise.
            raise DiscoveryError(f"The reader in {folder} cannot be loaded: {error}") from error
        self.kinds, self.roles = self.network.kinds, self.network.roles

    def read(self, sentences: Sequence[ParsedSentence], skim: bool = False) -> list[Report]:
        """Every report that is at all likely or, with `skim`, likely to give a row.

        Spans point into `sentences`.
        """
        return merged(list(self._reports(sentences, skim)))

    def _reports(self, sentences: Sequence[ParsedSentence], skim: bool) -> Iterator[Report]:
        numbers = {id(sentence): number for number, sentence in enumerate(sentences)}
        for passage in passages(sentences):
            in_article = [numbers[id(sentence)] for sentence in passage.sentences]
            for event in find_events(self.network, passage, skim):
                for entities in split(event):
                    yield self._report(event, entities, in_article)

    def weigh(self, event: Event, entities: Party) -> list[float]:
        """The probability that each entity is right in its role, if the report is."""
        return [
            self.manifest.argument_judge(evidence.for_argument(event, entities, entity))
            for entity in entities
        ]

    def probability(self, event: Event, entities: Party, weights: list[float]) -> float:
        """That the report is right, given the `weights` of its entities."""
        return self.manifest.report_judge(evidence.for_report(event, entities, weights))

    def _report(self, event: Event, entities: Party, in_article: list[int]) -> Report:
        passage = event.passage

        def span(words: WordSpan) -> Span:
            sentence = in_article[passage.sentence_of[words[0]]]
            return Span(sentence, *passage.characters(words), passage.text(words))

        probabilities = self.weigh(event, entities)
        arguments, dates = [], []
        for entity, probability in zip(entities, probabilities, strict=True):
            shown, *others = (span(event.spans[mention]) for mention in entity.mentions)
            if not event.is_date(entity):
                arguments.append(Argument(shown, others, entity.role, probability))
            elif probability >= self.manifest.threshold:
                dates.append((probability, shown))
        return Report(
            triggers=[span((word, word)) for word in event.triggers],
            probability=self.probability(event, entities, probabilities),
            kind=event.kind,
            status=event.status,
            date=max(dates)[1] if dates else None,
            arguments=sorted(arguments, key=lambda argument: argument.span),
            kind_clarity=event.kind_support,
            status_probability=float(event.standing.max()),
        )
