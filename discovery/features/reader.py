"""Turn an article's parse into its reading."""

from collections.abc import Iterator
from datetime import date

from discovery.english.lexicon import lexicon
from discovery.english.words import FUNCTION_WORDS
from discovery.entities.coreference import Chains
from discovery.entities.document import Document
from discovery.entities.mentions import Form
from discovery.entities.pronouns import rule_links
from discovery.features.accusations import with_accusations
from discovery.features.clause import Clause
from discovery.features.cues import cues
from discovery.features.modality import has_doubtful_label
from discovery.features.nouns import event_noun_clause
from discovery.features.participants import CORE_RELATIONS, Participants
from discovery.features.reading import Argument, Cue, Frame, Reading
from discovery.features.status import status
from discovery.features.timing import SentenceTimes
from discovery.features.verbs import verb_clause
from discovery.parsing.parse import Parse
from discovery.parsing.tree import Sentence
from discovery.records import Article, DateBasis, DatePrecision, EventDate, Status

_MOST_FILLERS = 24
_NOT_A_MAIN_VERB = ("aux", "auxpass", "amod", "prep", "compound")


def _clauses(document: Document, sentence: Sentence) -> Iterator[Clause]:
    absorbed = set()
    for token in sentence.tokens:
        is_verb = token.is_verb and token.lemma != "be" and token.lemma in lexicon().verbs
        if (
            is_verb
            and token.dep not in _NOT_A_MAIN_VERB
            and (clause := verb_clause(document, token))
        ):
            if clause.predicate.complement:
                absorbed.add(token.child("dobj", "nsubjpass"))
            yield clause
    for token in sentence.tokens:
        is_free_noun = (
            token.is_noun and token.dep not in ("compound", "nmod") and token not in absorbed
        )
        if is_free_noun and (clause := event_noun_clause(document, token)):
            yield clause


def _arguments(
    clause: Clause, chains: Chains, participants: Participants
) -> tuple[list[Argument], int]:
    """One participant never fills two relations; the subject and object have first claim."""
    found: list[Argument] = []
    flags = clause.cues
    seen: set[object] = set()
    fillers = sorted(clause.fillers, key=lambda filler: filler[0] not in CORE_RELATIONS)
    for relation, mention in fillers[:_MOST_FILLERS]:
        chain, span = chains.of(mention), (mention.start, mention.end)
        if span in seen or (chain in seen and relation != "as"):
            continue
        seen |= {chain, span}
        own = participants.arguments(relation, mention)
        found += own
        if mention.form is Form.PRONOUN:
            flags |= Cue.PRONOUN if own else Cue.INCOMPLETE
    return found, flags


def _frames(
    document: Document, chains: Chains, participants: Participants, today: date | None, title: str
) -> Iterator[Frame]:
    first = next((sentence for sentence in document.sentences if not sentence.is_headline), None)
    for sentence in document.sentences:
        place = Cue.HEADLINE if sentence.is_headline else Cue.FIRST_SENTENCE * (sentence is first)
        times = SentenceTimes(sentence, today)
        is_rumour = sentence.is_headline and has_doubtful_label(title)
        for clause in _clauses(document, sentence):
            arguments, flags = _arguments(clause, chains, participants)
            if arguments:
                timing = times.of(clause, Status.UNCERTAIN if is_rumour else status(clause.token))
                flags |= Cue.EARLIER.value * timing.is_earlier
                yield Frame(
                    predicate=clause.predicate,
                    arguments=tuple(arguments),
                    sentence=sentence.index,
                    start=clause.token.start,
                    status=timing.status,
                    date=timing.date,
                    cues=int(place) | int(flags) | cues(clause.token),
                )


def _topic_words(document: Document) -> tuple[str, ...]:
    """The global features (3.5.2): nouns, verbs and adjectives outside names."""
    words = (
        token.lemma
        for sentence in document.sentences
        for token in sentence.tokens
        if token.tag[:2] in ("NN", "VB", "JJ") and token.word.islower() and token.word.isalpha()
    )
    return tuple(word for word in dict.fromkeys(words) if word not in FUNCTION_WORDS)


def read(article: Article, parse: Parse) -> Reading:
    today = article.published_at.date() if article.published_at else None
    document = Document(parse)
    chains = Chains(document, rule_links(document) if parse.links is None else parse.links)
    participants = Participants(document, chains)
    frames = list(_frames(document, chains, participants, today, article.title))
    setting = participants.setting()
    return Reading(
        published_at=article.published_at,
        publication=EventDate(today, DatePrecision.DAY, DateBasis.PUBLICATION) if today else None,
        sentences=tuple(sentence.verbatim for sentence in parse.sentences),
        participants=tuple(participants.found),
        frames=tuple(with_accusations(frames, participants.found)),
        setting=setting,
        topic_words=_topic_words(document),
    )
