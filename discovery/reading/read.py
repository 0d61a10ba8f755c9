"""An article's parse and the reader's reports become its reading."""

from collections.abc import Iterator, Sequence
from datetime import date

from discovery.english.words import FUNCTION_WORDS
from discovery.entities.coreference import Chains
from discovery.entities.document import Document
from discovery.entities.pronouns import rule_links
from discovery.parsing.parse import Parse
from discovery.parsing.tree import Token, top_of
from discovery.reader import reports
from discovery.reader.reports import Report, Span
from discovery.reading.participants import Participants
from discovery.reading.records import Argument, Reading, Statement
from discovery.reading.timing import timing
from discovery.reading.wordings import SLOT, paths, predicate, wording
from discovery.records import Article
from discovery.vectors import packed

# Less likely reports and arguments are not kept, as no agreement would make up for it.
_LEAST_LIKELY = 0.25


def _head(document: Document, span: Span) -> Token:
    return top_of(document.sentences[span.sentence].between(span.start, span.end))


def _statement(
    document: Document, participants: Participants, report: Report, today: date | None
) -> Statement:
    triggers = [_head(document, span) for span in report.triggers]

    def argument(found: reports.Argument) -> Argument:
        span = found.span
        number, is_resolved = participants.of_span(span, found.probability)
        heads = [_head(document, each) for each in (span, *found.others)]
        linked = (
            wording(t, head) for t in triggers for head in heads if t.sentence is head.sentence
        )
        wordings = tuple(dict.fromkeys(filter(None, linked))) or (
            f"{predicate(triggers[0])}: {SLOT}",
        )
        place = span.sentence, span.start, span.end
        role, probability = packed(found.role), round(found.probability, 3)
        return Argument(number, *place, wordings, role, probability, is_resolved)

    in_text = min(triggers, key=lambda trigger: trigger.sentence.is_headline)
    when = timing(document, report, triggers, today)
    return Statement(
        trigger=predicate(triggers[0]),
        sentence=in_text.sentence.index,
        kind=packed(report.kind),
        probability=round(report.probability, 3),
        status=when.status,
        date=when.date,
        arguments=tuple(map(argument, report.arguments)),
        kind_clarity=round(report.kind_clarity, 3),
        status_probability=round(report.status_probability, 3),
        is_recalled=when.is_recalled,
    )


def _mentions(chains: Chains, participants: Participants) -> Iterator[Argument]:
    for chain in (chain for chain in chains.all() if chain.is_named):
        for mention in chain.mentions:
            place = mention.head.sentence.index, mention.start, mention.end
            yield Argument(participants.of_chain(chain), *place, tuple(paths(mention.head)))


def _topic_words(document: Document) -> tuple[str, ...]:
    """The global features (3.5.2): nouns, verbs and adjectives outside names."""
    words = (
        token.lemma
        for sentence in document.sentences
        for token in sentence.tokens
        if token.tag[:2] in ("NN", "VB", "JJ") and token.word.islower() and token.word.isalpha()
    )
    return tuple(word for word in dict.fromkeys(words) if word not in FUNCTION_WORDS)


def reading_of(
    article: Article, parse: Parse, found: Sequence[Report], with_paths: bool = False
) -> Reading:
    """An old event that the article only recalls is left out, unless it has a date of its own."""
    today = article.published_at.date() if article.published_at else None
    document = Document(parse)
    chains = Chains(document, rule_links(document) if parse.links is None else parse.links)
    participants = Participants(document, chains, article)
    likely = reports.above(_LEAST_LIKELY, list(found))
    told = (_statement(document, participants, report, today) for report in likely)
    statements = tuple(each for each in told if each.date or not each.is_recalled)
    mentions = tuple(_mentions(chains, participants)) if with_paths else ()
    return Reading(
        published_at=article.published_at,
        sentences=tuple(sentence.verbatim for sentence in parse.sentences),
        headline_clauses=sum(sentence.is_headline for sentence in parse.sentences),
        participants=participants.found,
        statements=statements,
        topic_words=_topic_words(document),
        mentions=mentions,
        day=today,
    )
